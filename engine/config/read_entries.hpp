// The [[strategy]] tables of a tournament file.
#pragma once

#include "config/config.hpp"
#include "config/value.hpp"

namespace bullpen::config {

StrategyTable read_strategy_table(const ConfigValue& table, const Config& config);

} // namespace bullpen::config
