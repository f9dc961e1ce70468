// Finds good strategies without a proof, by successive halving (Karnin, Koren and Somekh, 2013).
//
// At level 0 it takes the guess that looks best. At a higher level it takes more guesses, and plays
// each of them out at level 0. It plays out the better ones at level 1, and so on, until one is
// left. Small sets are solved exactly. A higher level is never worse, and takes several times as
// long.
//
// A result depends only on the position and the level, and not on the threads or on the time.
#pragma once

#include "solver/exact/exact_search.hpp"

namespace bullpen::solver {

struct SetAfterTurn {
    PackedTurn turn;
    std::vector<CodeId> candidates;
};

/// Returns the parts that don't win.
std::vector<SetAfterTurn> sets_after(CandidateSet candidates, CodeId guess, const GameRules& rules);

/// It belongs to one thread.
class Improver {
public:
    Improver(SharedSearchState& shared, const SizeCosts& estimates);

    /// At this level, every set is solved exactly.
    static constexpr int exact_level = 1000;

    /// Returns `impossible` if the search is stopped, or if it found no strategy within the limit.
    Cost cost(const PackedHistory& history, CandidateSet candidates, int level);

    /// The first guess of the strategy that has that cost.
    std::optional<CodeId> guess(const PackedHistory& history, CandidateSet candidates, int level);

    /// Returns up to `count` guesses, with the best-looking one first.
    std::vector<CodeId> likely_guesses(const PackedHistory& history, CandidateSet candidates,
                                       std::size_t count);

private:
    struct Choice {
        Cost cost = impossible;
        CodeId guess = 0;
    };

    bool is_solved_exactly(CandidateSet candidates, int level) const;
    Choice choose(const PackedHistory& history, CandidateSet candidates, int level);
    Choice halve(const PackedHistory& history, CandidateSet candidates, int level);
    Cost play_out(PackedHistory history, CandidateSet candidates, CodeId guess, int level);

    SharedSearchState& shared_;
    std::unique_ptr<ExactSearch, SharedSearchState::GiveBack> exact_;
    std::unique_ptr<Lookahead> lookahead_;
};

} // namespace bullpen::solver
