// A program whose first line is such as "bullpen 2", as one process. See docs/position-servers.md.
#pragma once

#include "players/match_state.hpp"
#include "players/position_process.hpp"

namespace bullpen::players {

/// Starts the program, and reads no more than its first line.
bool is_position_server(const PlayerSetup& setup);

std::unique_ptr<PositionProcess> start_position_server(MatchState& match);

} // namespace bullpen::players
