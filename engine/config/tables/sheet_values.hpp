// Reads the values in a sheet's cells, as spreadsheets and people write them.
#pragma once

#include "config/tables/sheet.hpp"

namespace bullpen::config {

/// Reads a whole number such as "12", "12.0", "12,00" or "1.2E+01".
std::optional<double> whole_number_in(std::string_view text);

/// Throws UsageError if the text is what a spreadsheet writes for a formula that failed.
void refuse_formula_error(const Sheet& sheet, const Row& row, std::string_view text);

/// Spaces may stand in for the separator.
std::vector<std::string> words_of(const Row& row);

} // namespace bullpen::config
