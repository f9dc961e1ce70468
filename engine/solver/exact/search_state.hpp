// What the threads of one search share.
#pragma once

#include "search/list_answer_table.hpp"
#include "solver/exact/helper_threads.hpp"
#include "solver/exact/size_costs.hpp"
#include "solver/exact/transposition_table.hpp"

#include <memory>
#include <mutex>
#include <unordered_map>

namespace bullpen::solver {

class ExactSearch;

/// Its codes are in the order of `SharedSearchState::secrets`.
using CandidateSet = std::span<const CodeId>;

struct SharedSearchState {
    SharedSearchState(GameRules own_rules, Objective own_objective, std::size_t table_slots,
                      int jobs = 1);
    ~SharedSearchState();

    /// Whether a guess may have far more parts than in any game of bulls and cows.
    bool has_many_answers() const { return branches >= 50; }

    Cost count_of(CodeId code) const;
    /// Returns the count that all the candidates have, or 0 if they differ.
    Cost common_count(CandidateSet set) const {
        return !objective.secrets                              ? 1
               : count_of(set.front()) == count_of(set.back()) ? count_of(set.front())
                                                               : 0;
    }
    /// What the next guess costs in all the games of a set.
    Cost price_for(CandidateSet set, std::size_t turns) const;
    /// Returns those of these codes that the search is about, as a CandidateSet.
    std::vector<CodeId> as_set(std::span<const CodeId> candidates) const;

    GameRules rules;
    Objective objective;
    std::vector<CodeId> codes;
    std::vector<CodeId> guesses;
    /// The highest counts are first. A code that is never chosen is here only if it matters
    /// whether it is a candidate.
    std::vector<CodeId> secrets;
    /// Whether secrets that are alike by symmetry have the same count. In a game from a list, that
    /// is all of them.
    bool is_symmetric = true;
    // A game has at most one of these, and none if it is too large.
    std::unique_ptr<const search::AnswerTable> digit_answers;
    std::unique_ptr<const search::ListAnswerTable> list_answers;
    int branches; ///< No guess has more answers that don't win.
    /// Up to this size, the number of a guess's parts bounds a set nearly as well as their sizes
    /// do, and is far quicker to find. It is 0 without a table of answers.
    std::size_t largest_set_for_merits = 0;
    SizeCosts bounds;
    TranspositionTable table;
    /// While this is set, every search returns at once with what it has proved.
    std::atomic<bool> stopped = false;
    std::atomic<std::uint64_t> sets_searched = 0;
    IdleCores idle_cores;

    /// Threads reuse searches, because a new search would have to list its guesses again.
    struct GiveBack {
        SharedSearchState* owner;
        void operator()(ExactSearch* searcher) const;
    };
    std::unique_ptr<ExactSearch, GiveBack> borrow_search();

private:
    std::unordered_map<CodeId, Cost> counts_;
    std::mutex mutex_;
    std::vector<std::unique_ptr<ExactSearch>> spare_searches_;
};

} // namespace bullpen::solver
