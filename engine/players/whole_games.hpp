// Playing all the games of an entry that remembers its earlier turns. A process sees one game only,
// so it has no earlier game to remember.
//
// The process is copied for each answer that some secret gives, so each position is computed once,
// and there is no current secret. Where it can't be copied, each of the games that reach that
// position gets a process of its own: a copy from one turn earlier, or at the first turn a new one.
// So no answer is ever taken back, and an entry can't learn a secret and then start again.
#pragma once

#include "players/game_groups.hpp"
#include "players/match_state.hpp"
#include "referee/walk.hpp"

namespace bullpen::players {

/// `method` is `copies` or `process_per_game`. The report says the latter if any game was played in
/// that way. A random entry's games may then form many groups. The secrets are ascending.
std::vector<GameGroup> play_games(MatchState& match, PlayMethod method, std::vector<CodeId> secrets,
                                  const referee::GamesEnded& games_ended = {});

} // namespace bullpen::players
