#pragma once

#include "game/rules.hpp"
#include "support/files.hpp"

#include <bullpen/plugin.h>

namespace bullpen::players {

/// Loads a library for the rest of the process's life, which runs its constructors. Throws
/// std::runtime_error, with a reason for its author, if it isn't a plugin that we can play.
const bullpen_plugin& load_plugin(const fs::path& library);

/// How many symbols the plugin's codes have room for.
int room_in_codes(const bullpen_plugin& plugin, const GameRules& rules);

/// Returns nothing if the plugin declares that it understands the game.
std::optional<std::string> why_unsupported(const bullpen_plugin& plugin, const GameRules& rules);

} // namespace bullpen::players
