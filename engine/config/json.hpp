#pragma once

#include "config/config.hpp"
#include "game/json.hpp"

namespace bullpen::config {

/// The fields are the keys of a tournament file, except the title, which affects no result.
void to_json(Json& json, const Settings& settings);

/// The JSON only names the word lists, so a folder of results keeps them as lists/FINGERPRINT.txt.
void store_word_lists(const GameRules& rules, const fs::path& folder);

/// Throws Malformed, or an exception of nlohmann, if the settings could not have been written.
Settings settings_from(const Json& json, const fs::path& folder);

} // namespace bullpen::config
