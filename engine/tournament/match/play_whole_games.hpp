// The match of an entry that plays a game at a time: a console program, or a plugin's loop.
#pragma once

#include "players/match_state.hpp"
#include "tournament/match/match.hpp"

namespace bullpen::tournament {

/// Plays the secrets, and lets the referee judge the games. The result has no report yet.
Match trees_of_games(players::MatchState& state, players::PlayMethod method,
                     const std::vector<CodeId>& secrets,
                     const referee::GamesEnded& games_ended = {});

Match play_whole_games(const players::PlayerSetup& setup, players::PlayMethod method,
                       const MatchPlan& plan);

} // namespace bullpen::tournament
