#include "config/tables/sheet_values.hpp"

#include "config/syntax.hpp"
#include "support/text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <iterator>
#include <sstream>

namespace bullpen::config {
namespace {

/// What a spreadsheet writes for a formula that failed. Each language has its own names. Nearly all
/// are in capitals and have a mark, as "#N/A", "#WERT!" and "#¿NOMBRE?" do.
bool is_formula_error(std::string_view text) {
    constexpr auto others = std::to_array<std::string_view>(
        {"#n/a", "#nv", "#yok", "#getting_data", "#hiÁnyzik", "#nenÍ_k_dispozici"});
    constexpr std::string_view numbered = "Err:";
    const bool is_capital_name = text.starts_with('#') &&
                                 text.find_first_of("0123456789#/!?", 1) > 1 &&
                                 text.find_first_of(" abcdefghijklmnopqrstuvwxyz") == text.npos;
    return (is_capital_name && text.find_first_of("/!?") != text.npos) ||
           std::ranges::find(others, lower_case(std::string(text))) != others.end() ||
           (text.starts_with(numbered) && is_number(text.substr(numbered.size())));
}

} // namespace

std::optional<double> whole_number_in(std::string_view text) {
    std::string plain(text);
    std::ranges::replace(plain, ',', '.');
    double number = 0;
    const char* const end = plain.data() + plain.size();
    const auto [stop, error] = std::from_chars(plain.data(), end, number);
    const bool is_whole = is_number(text.substr(0, 1)) && error == std::errc() && stop == end &&
                          number == std::floor(number);
    return is_whole ? std::optional(number) : std::nullopt;
}

void refuse_formula_error(const Sheet& sheet, const Row& row, std::string_view text) {
    if (is_formula_error(text)) {
        sheet.refuse(row.line,
                     fmt::format("{} is a spreadsheet's error value; correct its formula, "
                                 "or remove the row",
                                 excerpt(text)));
    }
}

std::vector<std::string> words_of(const Row& row) {
    std::vector<std::string> words;
    for (const Cell& cell : row.cells) {
        std::istringstream text(cell.text);
        std::copy(std::istream_iterator<std::string>(text), {}, std::back_inserter(words));
    }
    return words;
}

} // namespace bullpen::config
