// The games that have been solved, so that nobody has to solve them again.
#pragma once

#include "game/rules.hpp"

namespace bullpen::solver {

struct ProvedOptimum {
    std::uint64_t total; ///< over all the secrets
    /// The mean if the codemaker also plays as well as possible, where that is known.
    std::optional<double> value;
    bool is_quick; ///< whether its proof takes only a few seconds
};

std::optional<ProvedOptimum> proved_optimum(const GameRules& rules);

} // namespace bullpen::solver
