// The row in which a spreadsheet adds up a column. Its label, such as "Total", can look like a
// word.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace bullpen::config {

class SumRowFinder {
public:
    /// Takes each row in turn. Returns a message if it has a label for a sum, and its figure is the
    /// sum of those above.
    std::optional<std::string> add(std::string_view label, std::string_view figure);

private:
    double sum_ = 0;
    std::size_t figures_ = 0;
};

} // namespace bullpen::config
