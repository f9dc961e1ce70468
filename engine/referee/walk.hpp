// The referee. It asks for the first guess once, splits the secrets by the answer that each gives,
// and asks once for each history that some secret reaches. That gives the scores of playing every
// game, and there is never a current secret that a strategy could steal.
#pragma once

#include "game/fault.hpp"
#include "game/tree.hpp"
#include "referee/player.hpp"

#include <functional>

namespace bullpen::referee {

struct Walk {
    Tree tree{};
    std::vector<Fault> faults{}; ///< the first `faults_kept` of each verdict
};

/// These limit the referee's own memory and time. If every guess gives information, a strategy
/// needs fewer than two positions for each secret. A strategy that tries every classic code in turn
/// needs 13 million positions and 21 billion steps.
struct WalkLimits {
    std::size_t positions = 16'000'000;
    std::size_t positions_per_secret = 4; ///< used if it allows more than `positions`
    /// A step is one turn in the history of a position that is asked, or one secret that is scored.
    std::uint64_t steps = 25'000'000'000;
};

/// Called from time to time with the number of games that ended since the last call.
using GamesEnded = std::function<void(std::size_t)>;

/// `secrets` must be legal, ascending and distinct. Positions are asked in the tree's order. If the
/// walk passes one of the `limits`, all unfinished games are abandoned.
Walk walk(const GameRules& rules, std::vector<CodeId> secrets, int guess_limit, Player& player,
          const GamesEnded& games_ended = {}, const WalkLimits& limits = {});

} // namespace bullpen::referee
