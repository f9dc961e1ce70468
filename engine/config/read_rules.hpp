// Reads rules and secrets, both those of a whole tournament and those of one criterion.
#pragma once

#include "config/config.hpp"

namespace bullpen::config {

/// Reads a table with the keys of "[rules]". A missing key keeps its value from `rules`.
GameRules read_rules(const ConfigValue& table, const GameRules& inherited = {});

Secrets read_secrets(const ConfigValue& value, const GameRules& rules);

} // namespace bullpen::config
