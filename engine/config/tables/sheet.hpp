// A CSV file whose cells can be changed while every other byte stays as it was.
#pragma once

#include "support/files.hpp"

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace bullpen::config {

struct Cell {
    std::string text{};    ///< without its quotes or the spaces around it
    std::size_t begin = 0; ///< its place in the file, including those
    std::size_t end = 0;
};

struct Row {
    std::size_t line = 0;      ///< from 1
    std::vector<Cell> cells{}; ///< at least one

    /// Returns empty text for a column past the end of the row.
    std::string_view operator[](std::size_t column) const;
    /// How many cells aren't empty.
    std::size_t filled() const;
    /// Finds the first cell with this lower-case text. The letter case of the cell is ignored.
    std::optional<std::size_t> find(std::string_view text) const;
};

class Sheet {
public:
    static constexpr std::size_t max_cells = 2'000'000;

    /// `name` is for messages, and `bytes` must outlive the sheet. Any encoding that extends ASCII
    /// will do. Throws UsageError if there are too many cells.
    Sheet(std::string name, std::string_view bytes, char separator);

    /// Empty rows are left out, and so is everything from the first misplaced quote on.
    const std::vector<Row>& rows() const { return rows_; }
    std::optional<std::size_t> line_of_misplaced_quote() const { return misplaced_quote_; }
    char separator() const { return separator_; }
    bool is_utf8() const;

    /// Throws UsageError, as "FILE:LINE: cause".
    [[noreturn]] void refuse(std::size_t line, std::string_view cause) const;
    /// Does so if there is one.
    void refuse_misplaced_quote() const;

    // These change content(), and not rows().
    /// Setting a cell again replaces the text.
    void set(const Row& row, std::size_t column, std::string_view text);
    void add_row_below(const Row& row, const std::vector<std::string>& texts);
    void drop_all_above(const Row& row);

    std::string content() const;

private:
    struct Edit {
        std::size_t end = 0;
        std::string bytes{};
        std::vector<std::string> added_cells{}; ///< past the end of the row
        std::string added_rows{};
    };

    std::string encoded(std::string_view text, bool quoted) const;

    std::string name_;
    std::string_view bytes_;
    char separator_;
    std::vector<Row> rows_;
    std::optional<std::size_t> misplaced_quote_;
    std::map<std::size_t, Edit> edits_; ///< by where they begin
};

/// Throws UsageError if the file is too large, or is a workbook or UTF-16.
std::string read_sheet_text(const fs::path& file);

/// How well a separator suits a file. More is better, and the second number breaks ties.
using SheetFit = std::pair<std::size_t, std::size_t>;

/// Tries semicolons, tabs and commas as the separator. Of those that fit equally, the first wins.
Sheet sheet_that_fits_best(const fs::path& file, std::string_view bytes,
                           const std::function<SheetFit(const Sheet&)>& fit_of);

/// Reads a number such as "87.5", "87,50" or "1,000.00". Its last . or , is the decimal mark.
std::optional<double> number_in(std::string_view text);
/// Returns a point if the number has no decimal mark.
char decimal_mark_of(std::string_view number);

} // namespace bullpen::config
