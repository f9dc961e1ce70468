#include "config/tables/sum_row.hpp"

#include "config/syntax.hpp"
#include "config/tables/sheet.hpp"
#include "game/rules.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

namespace bullpen::config {
namespace {

bool is_label_of_sum(std::string_view label) {
    constexpr auto labels = std::to_array<std::string_view>(
        {"total", "totals", "sum",   "totaal", "totale", "totalt", "gesamt", "summe",
         "summa", "suma",   "soma",  "somme",  "razem",  "celkem", "toplam", "итог",
         "итого", "всего",  "сумма", "разом",  "合计",   "合計"});
    return std::ranges::find(labels, typed_code(label).text()) != labels.end();
}

} // namespace

std::optional<std::string> SumRowFinder::add(std::string_view label, std::string_view figure) {
    const std::optional<double> number = number_in(figure.substr(0, figure.find('%')));
    if (!number) {
        return std::nullopt;
    }
    constexpr double rounding = 0.001;
    if (figures_ > 1 && std::abs(*number - sum_) < rounding * sum_ && is_label_of_sum(label)) {
        return fmt::format("the row {} adds up the rows above it; remove it, or move it to the top "
                           "if it is a word",
                           excerpt(label));
    }
    sum_ += *number;
    ++figures_;
    return std::nullopt;
}

} // namespace bullpen::config
