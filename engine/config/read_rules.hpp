// Reads rules and secrets, both those of a whole tournament and those of one criterion.
#pragma once

#include "config/config.hpp"

namespace bullpen::config {

/// Reads a table with the keys of "[rules]". A missing key is read from the `inherited` table.
GameRules read_rules(const ConfigValue& table, const std::optional<ConfigValue>& inherited = {});

/// Fails at `place` if the game is too large for all its secrets to be played.
void require_playable_secrets(const ConfigValue& place, const Settings& settings);

/// The most secrets that `secrets = N` may ask for.
std::uint64_t largest_sample(const GameRules& rules);

/// For secrets that were read under `earlier` rules, which have the same possible secrets.
Secrets with_ids_of(const GameRules& rules, Secrets secrets, const GameRules& earlier);

/// A file may use the `symbols` of the config's [console]. The rules must not have given out ids
/// yet, so that those of the secrets are ascending.
Secrets read_secrets(const ConfigValue& value, const GameRules& rules,
                     const std::vector<std::string>& symbols);

} // namespace bullpen::config
