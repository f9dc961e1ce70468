// A plugin's loop in one game. The loop waits inside game.ask for its answer, so the worker can be
// copied there, just as a console program is.
#pragma once

#include "players/running_game.hpp"

namespace bullpen::players {

/// Throws sandbox::CannotTrace.
std::unique_ptr<RunningGame> start_loop_game(MatchState& match);

} // namespace bullpen::players
