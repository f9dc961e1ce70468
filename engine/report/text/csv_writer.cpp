#include "report/text/csv_writer.hpp"

#include "support/text.hpp"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <array>
#include <iomanip>
#include <sstream>

namespace bullpen::report {
namespace {

/// Some spreadsheets skip leading spaces, and some also accept the full-width signs. We don't need
/// to check for a tab or a line break, because printable text has none.
bool looks_like_formula(std::string_view text) {
    constexpr std::array<std::string_view, 8> signs{"=", "+", "-", "@", "＝", "＋", "－", "＠"};
    text.remove_prefix(std::min(text.find_first_not_of(' '), text.size()));
    return std::ranges::any_of(signs, [&](auto sign) { return text.starts_with(sign); });
}

} // namespace

std::string_view without_text_mark(std::string_view cell) {
    return cell.substr(cell.starts_with('\'') && looks_like_formula(cell.substr(1)) ? 1 : 0);
}

CsvWriter& CsvWriter::text(std::string_view value) {
    std::string shown = printable(value);
    if (looks_like_formula(shown)) {
        shown.insert(0, 1, '\'');
    }
    return cell((std::ostringstream() << std::quoted(shown, '"', '"')).str());
}

CsvWriter& CsvWriter::text_or_number(std::string_view value) {
    const bool is_bare = value.find_first_not_of("+-.0123456789eE") == std::string_view::npos;
    return is_bare && nlohmann::json::accept(value) ? cell(value) : text(value);
}

void CsvWriter::end_row() {
    content_ += '\n';
    row_begun_ = false;
}

CsvWriter& CsvWriter::cell(std::string_view encoded) {
    content_.append(row_begun_ ? "," : "").append(encoded);
    row_begun_ = true;
    return *this;
}

} // namespace bullpen::report
