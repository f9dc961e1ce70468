// The columns of the standings. Every format takes them from the table in columns.cpp.
#pragma once

#include "standings/results.hpp"
#include "support/json.hpp"

#include <functional>

namespace bullpen::report {

/// A column can be in several formats, as in `in_csv | in_json`.
enum Formats : std::uint8_t {
    in_text = 1, ///< This covers both the terminal's table and Markdown.
    in_html = 2,
    in_csv = 4,
    in_json = 8,
    in_tables = in_text | in_html,
    in_data = in_csv | in_json,
};

/// One entry in the standings. `place` is its index there.
struct Row {
    const standings::Results& results;
    std::size_t place;
    const standings::Standing& standing = results.standings[place];
    const Score& score = standing.score;
};

struct Column {
    std::string_view name{};    ///< This is the CSV column and the JSON field.
    std::string_view heading{}; ///< This is shown in the tables: text, Markdown and HTML.
    int formats = in_tables | in_data;
    /// It applies to the tables, and to a column that only CSV has.
    bool (*shown_if)(const standings::Results&) = nullptr;

    /// Set one of these two. `value` is called only for an entry that played, and the other entries
    /// get null, or an empty list. `from_record` is called for every entry.
    std::function<Json(Row)> value{};
    bool is_list = false;
    std::function<Json(const tournament::EntryRecord&)> from_record{};

    std::string_view decimals = "{:.4f}"; ///< The tables write a `double` with this fmt format.
    std::string (*text)(Row) = nullptr; ///< If it is set, the tables show it instead of the value.
    bool align_left = false;
    std::string_view html_cell = "plain_cell"; ///< This section of layout.mustache shows the cell.
    bool highest_first = false;                ///< The page first sorts the column this way.

    Json value_of(Row row) const;
    /// Returns what the tables show. It is printable.
    std::string text_of(Row row) const;
};

/// Returns the columns that one format shows for these results, in that format's order.
std::vector<Column> columns_for(Formats format, const standings::Results& results);

/// Returns the text of each cell of one ranked entry, by the name of its column.
std::map<std::string_view, std::string> cells_of(const standings::Standing& standing);

} // namespace bullpen::report
