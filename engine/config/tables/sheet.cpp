#include "config/tables/sheet.hpp"

#include "config/syntax.hpp"
#include "support/errors.hpp"
#include "support/text.hpp"

#include <fmt/format.h>
#include <utf8proc.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <iomanip>
#include <sstream>
#include <utility>

namespace bullpen::config {
namespace {

std::size_t start_of_text(std::string_view bytes) {
    return bytes.size() - without_byte_order_mark(bytes).size();
}

std::string trimmed(std::string_view text) {
    text.remove_prefix(std::min(text.find_first_not_of(" \t"), text.size()));
    return std::string(text.substr(0, text.find_last_not_of(" \t") + 1));
}

/// The cell that starts at `begin`, or nothing if a quote is misplaced there. `ends` holds the
/// separator and the line breaks. The format is RFC 4180's, but spaces may surround the quotes.
std::optional<Cell> read_cell(std::string_view bytes, std::size_t begin, const std::string& ends) {
    std::size_t at = std::min(bytes.find_first_of(ends + '"', begin), bytes.size());
    std::string text = trimmed(bytes.substr(begin, at - begin));
    if (!bytes.substr(at).starts_with('"')) {
        return Cell{text, begin, at};
    }
    if (!text.empty()) {
        return std::nullopt;
    }
    // Two quotes in a row stand for one, so each quoted part keeps its opening quote but the first.
    while (bytes.substr(at).starts_with('"')) {
        const std::size_t close = bytes.find('"', at + 1);
        if (close == std::string_view::npos) {
            return std::nullopt;
        }
        text += bytes.substr(at, close - at);
        at = close + 1;
    }
    const std::size_t end = std::min(bytes.find_first_of(ends, at), bytes.size());
    const bool ends_well = trimmed(bytes.substr(at, end - at)).empty();
    return ends_well ? std::optional(Cell{trimmed(text.substr(1)), begin, end}) : std::nullopt;
}

} // namespace

std::string read_sheet_text(const fs::path& file) {
    constexpr std::size_t max_bytes = std::size_t(16) << 20;
    std::string bytes = read_input_file(file, max_bytes);
    const bool is_workbook = bytes.starts_with("PK\3\4") || bytes.starts_with("\xd0\xcf\x11\xe0");
    if (is_workbook || bytes.find('\0') != std::string::npos) {
        throw UsageError(fmt::format(
            "{} is {}; use the CSV file as it was downloaded, or save this as \"CSV UTF-8\"",
            printable(file.string()),
            is_workbook ? "a workbook (.xlsx, .xls or .ods) or a zip"
                        : "UTF-16, or holds a NUL byte for another reason"));
    }
    return bytes;
}

std::string_view Row::operator[](std::size_t column) const {
    return column < cells.size() ? cells[column].text : std::string_view();
}

std::size_t Row::filled() const {
    return std::ranges::count_if(cells, [](const Cell& cell) { return !cell.text.empty(); });
}

std::optional<std::size_t> Row::find(std::string_view text) const {
    const auto cell =
        std::ranges::find(cells, text, [](const Cell& each) { return lower_case(each.text); });
    return cell == cells.end() ? std::nullopt : std::optional<std::size_t>(cell - cells.begin());
}

Sheet::Sheet(std::string name, std::string_view bytes, char separator)
    : name_(std::move(name)), bytes_(bytes), separator_(separator) {
    const std::string ends{separator, '\r', '\n'};
    std::size_t line = 1;
    std::size_t cells = 0;
    Row row{.line = line};
    for (std::size_t at = start_of_text(bytes); at <= bytes.size();) {
        const std::optional<Cell> cell = read_cell(bytes, at, ends);
        if (!cell) {
            misplaced_quote_ = row.line;
            return;
        }
        const bool ends_row = !bytes.substr(cell->end).starts_with(separator);
        const bool is_blank_line = ends_row && row.cells.empty() && cell->text.empty();
        if (!is_blank_line && ++cells > max_cells) {
            refuse(line, fmt::format("there are more cells than the limit of {}", max_cells));
        }
        for (; at <= cell->end; ++at) {
            const std::string_view rest = bytes.substr(at);
            if (rest.starts_with('\n') || (rest.starts_with('\r') && !rest.starts_with("\r\n"))) {
                ++line;
            }
        }
        row.cells.push_back(*cell);
        if (ends_row) {
            if (row.filled() > 0) {
                rows_.push_back(std::move(row));
            }
            row = {.line = line};
        }
    }
}

bool Sheet::is_utf8() const {
    return utf8proc_decompose(reinterpret_cast<const utf8proc_uint8_t*>(bytes_.data()),
                              utf8proc_ssize_t(bytes_.size()), nullptr, 0, UTF8PROC_STABLE) >= 0;
}

void Sheet::refuse(std::size_t line, std::string_view cause) const {
    throw UsageError(printable(fmt::format("{}:{}: {}", name_, line, cause)));
}

void Sheet::refuse_misplaced_quote() const {
    if (misplaced_quote_) {
        refuse(*misplaced_quote_, "a quotation mark in this row is misplaced or never closed");
    }
}

std::string Sheet::encoded(std::string_view text, bool quoted) const {
    if (!quoted && text.find_first_of(std::string("\"\r\n") + separator_) == std::string::npos) {
        return std::string(text);
    }
    return (std::ostringstream() << std::quoted(text, '"', '"')).str();
}

void Sheet::set(const Row& row, std::size_t column, std::string_view text) {
    if (column < row.cells.size()) {
        const Cell& cell = row.cells[column];
        const bool quoted = bytes_.substr(cell.begin).starts_with('"');
        Edit& edit = edits_[cell.begin];
        edit.end = cell.end;
        edit.bytes = encoded(text, quoted);
        return;
    }
    const std::size_t end = row.cells.back().end;
    std::vector<std::string>& added =
        edits_.try_emplace(end, Edit{.end = end}).first->second.added_cells;
    added.resize(std::max(added.size(), column + 1 - row.cells.size()));
    added[column - row.cells.size()] = encoded(text, false);
}

void Sheet::add_row_below(const Row& row, const std::vector<std::string>& texts) {
    const std::size_t end = row.cells.back().end;
    const std::string_view rest = bytes_.substr(end);
    std::string bytes(rest.empty() ? "\n" : rest.substr(0, rest.starts_with("\r\n") ? 2 : 1));
    for (const std::string& text : texts) {
        bytes += encoded(text, false) + separator_;
    }
    bytes.pop_back();
    edits_.try_emplace(end, Edit{.end = end}).first->second.added_rows += bytes;
}

void Sheet::drop_all_above(const Row& row) {
    edits_[start_of_text(bytes_)] = {row.cells.front().begin, ""};
}

std::string Sheet::content() const {
    std::string content;
    std::size_t done = 0;
    for (const auto& [begin, edit] : edits_) {
        content.append(bytes_.substr(done, begin - done)).append(edit.bytes);
        for (const std::string& cell : edit.added_cells) {
            content += separator_ + cell;
        }
        content += edit.added_rows;
        done = edit.end;
    }
    return content.append(bytes_.substr(done));
}

Sheet sheet_that_fits_best(const fs::path& file, std::string_view bytes,
                           const std::function<SheetFit(const Sheet&)>& fit_of) {
    Sheet best(file.string(), bytes, ';');
    for (const char separator : {'\t', ','}) {
        Sheet sheet(file.string(), bytes, separator);
        if (fit_of(sheet) > fit_of(best)) {
            best = std::move(sheet);
        }
    }
    return best;
}

std::optional<double> number_in(std::string_view text) {
    const std::size_t mark = std::min(text.find_last_of(".,"), text.size());
    std::string plain(text.substr(0, mark));
    std::erase_if(plain, [](char letter) { return letter == '.' || letter == ','; });
    plain += mark < text.size() ? '.' + std::string(text.substr(mark + 1)) : "";
    double number = 0;
    const char* const end = plain.data() + plain.size();
    const auto [stop, error] = std::from_chars(plain.data(), end, number);
    const bool is_read = error == std::errc() && stop == end && std::isfinite(number);
    return is_read ? std::optional(number) : std::nullopt;
}

char decimal_mark_of(std::string_view number) {
    const std::size_t mark = number.find_last_of(".,");
    return mark == std::string_view::npos ? '.' : number[mark];
}

} // namespace bullpen::config
