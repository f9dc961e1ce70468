#pragma once

#include "players/entry_player.hpp"
#include "players/player_setup.hpp"

#include <memory>

namespace bullpen::players {

/// For any entry. Ask it the positions of one game, one at a time.
std::unique_ptr<EntryPlayer> start_single_game(PlayerSetup setup);

} // namespace bullpen::players
