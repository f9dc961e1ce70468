// Games that were played in processes of their own need not agree, and then form several trees.
#pragma once

#include "referee/recorded_replies.hpp"

namespace bullpen::players {

/// Games that agree wherever they reach the same position, and so form one tree.
struct GameGroup {
    referee::RecordedReplies replies{};
    std::vector<CodeId> secrets{}; ///< ascending
};

/// One game's replies, and the answer to each but the last.
struct PlayedGame {
    CodeId secret = 0;
    std::vector<referee::Reply> replies{};
    PackedHistory history{};
};

/// `first` has all the secrets, and the replies of every game but these. A game that disagrees
/// with it moves to another group.
std::vector<GameGroup> group_games(GameGroup first, std::vector<PlayedGame> games,
                                   const GameRules& rules);

} // namespace bullpen::players
