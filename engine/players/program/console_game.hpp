// A console program in one game. Bullpen acts as a person at its terminal would: whenever the
// program waits for input, it types one line. When it has no more lines to type, the program's
// guess is in what it has printed since the last one.
#pragma once

#include "players/running_game.hpp"

namespace bullpen::players {

/// The dialogue of the first game becomes the output of the match.
std::unique_ptr<RunningGame> start_console_game(MatchState& match, bool is_first_game);

} // namespace bullpen::players
