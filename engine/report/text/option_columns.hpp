// The columns that standings.csv has for swept options. They follow those of columns.hpp.
#pragma once

#include "report/columns.hpp"

namespace bullpen::report {

struct OptionColumn {
    std::string option;
    std::string name; ///< It has "option_" in front if another column has the option's name.
};

std::vector<OptionColumn> option_columns(const standings::Results& results,
                                         std::span<const Column> others);

} // namespace bullpen::report
