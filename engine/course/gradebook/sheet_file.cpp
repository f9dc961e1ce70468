#include "course/gradebook/sheet_file.hpp"

#include "support/errors.hpp"
#include "support/text.hpp"
#include <algorithm>
#include <fmt/format.h>

namespace bullpen::course {
namespace {

constexpr std::size_t max_columns = 5000;

/// Returns the header and the rows below it, or no rows if there is no header.
std::span<const Row> table_in(const Sheet& sheet, const TableKind& kind) {
    constexpr std::size_t most_rows_above = 20;
    const std::span<const Row> rows = sheet.rows();
    for (std::size_t top = 0; top < std::min(rows.size(), most_rows_above + 1); ++top) {
        if (kind.is_header(rows[top], top + 1 < rows.size() ? &rows[top + 1] : nullptr)) {
            return rows.subspan(top);
        }
    }
    return {};
}

/// Uses a separator that gives a header, and the comma if it is one of several.
Sheet read_sheet(const fs::path& file, std::string_view bytes, const TableKind& kind) {
    Sheet best = config::sheet_that_fits_best(file, bytes, [&](const Sheet& sheet) {
        return config::SheetFit(!table_in(sheet, kind).empty(), sheet.separator() == ',');
    });
    if (table_in(best, kind).empty()) {
        throw UsageError(fmt::format(
            "{} {}; it must be CSV, with commas, semicolons or tabs{}", printable(file.string()),
            kind.if_absent,
            best.line_of_misplaced_quote() ? ", and its quotation marks in pairs" : ""));
    }
    best.refuse_misplaced_quote();
    return best;
}

/// In a row that is wider than the header, the cells may be under the wrong headings.
void check_widths(const Sheet& sheet, std::span<const Row> rows) {
    const std::size_t width = rows.front().cells.size();
    if (width > max_columns) {
        sheet.refuse(rows.front().line,
                     fmt::format("there are more columns than the limit of {}", max_columns));
    }
    if (width * rows.size() > Sheet::max_cells) { // Short rows count in full: they get padded.
        sheet.refuse(rows.back().line,
                     fmt::format("there are more cells than the limit of {}", Sheet::max_cells));
    }
    for (const Row& row : rows) {
        for (std::size_t column = width; column < row.cells.size(); ++column) {
            if (!row[column].empty()) {
                sheet.refuse(row.line, fmt::format("this row has {} cells, but the header has {}; "
                                                   "a cell with a separator in it needs quotes",
                                                   row.cells.size(), width));
            }
        }
    }
}

} // namespace

SheetFile::SheetFile(const fs::path& file, const TableKind& kind)
    : bytes_(config::read_sheet_text(file)), sheet_(read_sheet(file, bytes_, kind)),
      rows_(table_in(sheet_, kind)) {
    check_widths(sheet_, rows_);
}

} // namespace bullpen::course
