// A strategy with the least cost, and a proof that it has.
#pragma once

#include "game/rules.hpp"
#include "solver/objective.hpp"
#include "support/files.hpp"
#include "support/parallel.hpp"

namespace bullpen::solver {

/// The least cost lies between the two bounds.
struct Bounds {
    Cost lower = 0;          ///< It is `impossible` if no strategy can keep to `max_guesses`.
    Cost upper = impossible; ///< This is the cost of the best tree.
};

struct SolveProgress {
    const Objective& objective;
    Bounds bounds;
    std::uint64_t sets_searched;
};

struct SolveRequest {
    GameRules rules{};
    Objective objective{};
    int jobs = 1;
    /// The default depends on the rules. A smaller table is slower, but gives the same result.
    std::optional<std::size_t> table_slots{};
    /// Most of the time goes into the tree and little into the proof, as it does in any large game.
    bool prefers_improving = false;
    fs::path checkpoint{}; ///< The folder to resume from and to save in, if any.
    /// It does only one share of the proof, for a later search to find in the checkpoint.
    std::optional<Shard> shard{};
    /// Called about ten times a second, from another thread. Returning false stops the search.
    std::function<bool(const SolveProgress&)> should_continue{};
};

struct Solution {
    Objective objective{};
    Tree tree{}; ///< The best that was found, for all the codes. It is empty if none was.
    Bounds bounds{};
    bool was_stopped = false;

    bool optimal() const { return !tree.empty() && bounds.lower == bounds.upper; }
};

/// Unless it is stopped, the result depends on the rules and the objective alone. The longer it
/// runs before it is stopped, the better its tree.
Solution solve(const SolveRequest& request);

/// Minimises the longest game, and then the number of games that are so long. The solution's
/// objective counts those.
Solution solve_fewest_longest(SolveRequest request);

} // namespace bullpen::solver
