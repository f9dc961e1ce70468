// The standings as an aligned table for a terminal, as Markdown, and as CSV.
#include "report/columns.hpp"
#include "report/formats.hpp"
#include "report/text/csv_writer.hpp"
#include "report/text/option_columns.hpp"
#include "report/wording.hpp"
#include "support/text.hpp"

#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include <algorithm>

namespace bullpen::report {
namespace {

using Cells = std::vector<std::string>;

/// Returns the headings, and then a line for each entry. If an entry didn't play, its line has only
/// the rank and the name.
std::vector<Cells> table_cells(const standings::Results& results, std::span<const Column> columns) {
    std::vector<Cells> lines(1 + results.standings.size());
    for (const Column& column : columns) {
        lines[0].emplace_back(column.heading);
    }
    for (std::size_t place = 0; place < results.standings.size(); ++place) {
        for (const Column& column : results.standings[place].rank ? columns : columns.first(2)) {
            lines[1 + place].push_back(column.text_of({results, place}));
        }
    }
    return lines;
}

void align(std::vector<Cells>& lines, std::size_t column, bool to_the_left) {
    // A wider cell moves only its own line out of place, so the other lines stay readable.
    constexpr std::size_t widest_aligned = 100;
    std::size_t width = 0;
    for (const Cells& cells : lines) {
        if (column < cells.size() && display_width(cells[column]) <= widest_aligned) {
            width = std::max(width, display_width(cells[column]));
        }
    }
    for (Cells& cells : lines) {
        if (column < cells.size()) {
            std::string& cell = cells[column];
            const std::size_t padding = width - std::min(width, display_width(cell));
            cell.insert(to_the_left ? cell.size() : 0, padding, ' ');
        }
    }
}

/// Returns Markdown that GitHub shows as exactly this printable text. A user's text never starts a
/// line, so only the markup inside a line needs escapes.
std::string escaped(std::string_view text) {
    constexpr std::string_view markup = "\\`*_~[]|$";
    std::string result;
    for (std::size_t i = 0; i < text.size(); ++i) {
        const char c = text[i];
        // GitHub turns "https://" and "www." into links, and ":name:" into an emoji.
        const bool links = (c == ':' && !text.substr(i).starts_with(": ")) ||
                           (c == '.' && text.substr(0, i).ends_with("www"));
        if (c == '&') {
            result += "&amp;";
        } else if (c == '<' || c == '>') {
            result += c == '<' ? "&lt;" : "&gt;";
        } else if (links || markup.find(c) != std::string_view::npos) {
            result += {'\\', c};
        } else {
            result += c;
        }
    }
    return result;
}

void write_cell(CsvWriter& csv, const Json& value) {
    if (value.is_null()) {
        csv.blank();
    } else if (value.is_number_float()) {
        csv.number(value.get<double>());
    } else if (value.is_number()) {
        csv.number(value.get<std::int64_t>());
    } else {
        csv.text(value.is_string() ? value.get<std::string>() : value.dump());
    }
}

} // namespace

std::string as_table(const standings::Results& results) {
    const std::vector<Column> columns = columns_for(in_text, results);
    std::vector<Cells> lines = table_cells(results, columns);
    for (std::size_t column = 0; column < columns.size(); ++column) {
        align(lines, column, columns[column].align_left);
    }
    std::string text;
    for (std::size_t line = 0; line < lines.size(); ++line) {
        if (line > 0 && !results.standings[line - 1].rank) {
            lines[line].push_back(why_not_played(results.standings[line - 1].record));
        }
        text += fmt::to_string(fmt::join(lines[line], "  "));
        text.erase(text.find_last_not_of(' ') + 1) += '\n';
    }
    if (const std::vector<std::string> remarks = remarks_on(results); !remarks.empty()) {
        text += fmt::format("\n{}\n", fmt::join(remarks, "\n"));
    }
    for (const standings::Standing& standing : results.ranked()) {
        text += standing.score.unsolved() > 0 ? '\n' + unsolved_summary(standing) + '\n' : "";
        for (const auto& [description, command] : first_faults(standing, results.settings.rules)) {
            text += "  " + description + '\n';
            text += command.empty() ? "" : "    " + command + '\n';
        }
    }
    return text;
}

std::string as_markdown(const standings::Results& results) {
    const std::vector<Column> columns = columns_for(in_text, results);
    std::vector<Cells> lines = table_cells(results, columns);
    std::string text = fmt::format("| {} |\n|", fmt::join(lines[0], " | "));
    for (const Column& column : columns) {
        text += column.align_left ? " :--- |" : " ---: |";
    }
    text += '\n';
    std::string reasons; // They go below the table, because they would make a column too wide.
    for (std::size_t place = 0; place < results.standings.size(); ++place) {
        Cells& cells = lines[1 + place];
        if (const standings::Standing& standing = results.standings[place]; !standing.rank) {
            reasons += fmt::format("\nNot ranked: {} is {}\n", escaped(cells[1]),
                                   escaped(why_not_played(standing.record)));
            cells.emplace_back(name_of(standing.record.status));
            cells.resize(columns.size());
        }
        std::ranges::transform(cells, cells.begin(), escaped);
        text += fmt::format("| {} |\n", fmt::join(cells, " | "));
    }
    for (const std::string& remark : remarks_on(results)) {
        text += '\n' + escaped(remark) + '\n';
    }
    text += reasons;
    for (const standings::Standing& standing : results.ranked()) {
        if (standing.score.unsolved() > 0) {
            text += '\n' + escaped(unsolved_summary(standing)) + '\n';
        }
        for (const auto& [description, command] : first_faults(standing, results.settings.rules)) {
            text += "\n- " + escaped(description) + '\n';
            // The indent makes a block of code, in which nothing needs an escape.
            text += command.empty() ? "" : "\n      " + command + '\n';
        }
    }
    return text;
}

std::string as_csv(const standings::Results& results) {
    const std::vector<Column> columns = columns_for(in_csv, results);
    const std::vector<OptionColumn> swept = option_columns(results, columns);
    CsvWriter csv;
    for (const Column& column : columns) {
        csv.text(column.name);
    }
    for (const OptionColumn& column : swept) {
        csv.text(column.name);
    }
    csv.end_row();
    for (std::size_t place = 0; place < results.standings.size(); ++place) {
        for (const Column& column : columns) {
            write_cell(csv, column.value_of({results, place}));
        }
        const auto& options = results.standings[place].record.options;
        for (const OptionColumn& column : swept) {
            const auto found = options.find(column.option);
            found == options.end() ? csv.blank() : csv.text_or_number(found->second);
        }
        csv.end_row();
    }
    return csv.content();
}

} // namespace bullpen::report
