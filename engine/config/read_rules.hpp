// Reads rules and secrets, both those of a whole tournament and those of one criterion.
#pragma once

#include "config/config.hpp"

namespace bullpen::config {

/// Reads a table with the keys of "[rules]". A missing key is read from the `inherited` table.
GameRules read_rules(const ConfigValue& table, const std::optional<ConfigValue>& inherited = {});

/// For secrets that were read under `earlier` rules, which have the same possible secrets.
Secrets with_ids_of(const GameRules& rules, Secrets secrets, const GameRules& earlier);

/// A file may use the `symbols` of the config's [console].
Secrets read_secrets(const ConfigValue& value, const GameRules& rules,
                     const std::vector<std::string>& symbols);

} // namespace bullpen::config
