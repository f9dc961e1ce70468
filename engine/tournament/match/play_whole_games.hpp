// The match of an entry that plays a game at a time: a console program, or a plugin's loop.
#pragma once

#include "tournament/match/match.hpp"

namespace bullpen::tournament {

Match play_whole_games(const players::PlayerSetup& setup, players::PlayMethod method,
                       const MatchPlan& plan);

} // namespace bullpen::tournament
