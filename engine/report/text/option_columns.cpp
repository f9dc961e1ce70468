#include "report/text/option_columns.hpp"

#include "report/sweeps.hpp"

#include <algorithm>
#include <set>

namespace bullpen::report {

std::vector<OptionColumn> option_columns(const standings::Results& results,
                                         std::span<const Column> others) {
    std::vector<OptionColumn> columns;
    std::set<std::string> taken;
    for (const SweepResult& sweep : sweeps_of(results)) {
        for (const std::string& option : sweep.label.options) {
            if (taken.insert(option).second) {
                columns.push_back({option, option});
            }
        }
    }
    for (OptionColumn& column : columns) {
        if (std::ranges::count(others, column.option, &Column::name) > 0) {
            while (!taken.insert(column.name).second) {
                column.name.insert(0, "option_");
            }
        }
    }
    return columns;
}

} // namespace bullpen::report
