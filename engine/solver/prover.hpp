// Branch and bound for the least cost of a set of candidates.
//
//     cost(set) = |set| + the least, over all guesses, of the sum of cost(part)
//
// A guess is dropped as soon as the lower bounds of its parts add up to the best cost so far. Those
// bounds are raised in three stages, each dearer than the last: by size alone (floors.hpp), by
// looking one guess ahead (lookahead.hpp), and by this same search. Of guesses that are alike under
// the symmetries of the history, only one is tried.
#pragma once

#include "search/answer_table.hpp"
#include "search/split.hpp"
#include "search/symmetry.hpp"
#include "solver/crew.hpp"
#include "solver/lookahead.hpp"
#include "solver/table.hpp"

#include <deque>
#include <memory>
#include <mutex>

namespace bullpen {

class Prover;

/// What the threads of one search share.
struct Problem {
    Problem(const Rules& own_rules, std::size_t table_slots, int jobs = 1);
    ~Problem();

    Rules rules;
    std::vector<Packed> codes;
    Floors floors;
    Table table;
    std::optional<AnswerTable> answers;
    /// Once set, every search returns at once with what it has proved.
    std::atomic<bool> stopped = false;
    std::atomic<std::uint64_t> sets_searched = 0;
    IdleCores idle_cores;

    /// A helper borrows a prover, since a new one would have to list its guesses again.
    std::unique_ptr<Prover> borrow_prover();
    void give_back(std::unique_ptr<Prover> prover);

private:
    std::mutex mutex_;
    std::vector<std::unique_ptr<Prover>> spare_provers_;
};

/// One thread's search. It shares the guesses of a slow set with any cores that are idle.
class Prover {
public:
    explicit Prover(Problem& problem);

    /// Exact if the cost is below `ceiling`, and otherwise a bound of at least that, unless the
    /// search was stopped. `candidates` are those of `history`.
    Knowledge solve(std::vector<Turn> history, std::span<const Packed> candidates, Depth depth,
                    Cost ceiling);

    /// The first guess, in an order that depends on the position alone, that achieves the set's
    /// exact cost. None if the search is stopped.
    std::optional<Packed> first_best(std::vector<Turn> history, std::span<const Packed> candidates,
                                     Depth depth, Cost cost);

private:
    struct Set {
        std::span<const Packed> candidates;
        Depth depth;
        Key key{};
        Knowledge known{};
        std::optional<Packed> promising{}; ///< the guess that gave the estimate
        bool estimated = false;
        AnswerId answer = 0;
    };
    /// The scratch memory of one level of the recursion.
    struct Frame {
        std::vector<Option> options;
        std::vector<Packed> split;
        std::vector<Set> parts;
    };

    void glance(Set& set);
    void recall(Set& set);
    void estimate(Set& set, Cost ceiling);
    void learn(Set& set, const std::optional<Option>& best);
    bool has_merits(const Set& set) const;
    void try_candidates(Set& set) const;
    std::optional<Option> best_by_merit(const Set& set) const;
    std::optional<Option> best_by_floors(const Set& set);
    void search(Set& set, Cost ceiling);
    std::span<const Option> options_below(const Set& set, Cost ceiling);
    Knowledge try_all(const Set& set, std::span<const Option> options, Knowledge best);
    Knowledge try_guess(const Set& set, Packed guess, Cost ceiling);
    Frame& frame();

    Problem& problem_;
    Symmetry symmetry_;
    Splitter splitter_;
    Lookahead lookahead_;
    std::vector<Turn> history_;
    std::deque<Frame> frames_; ///< by the length of the history
    std::vector<Packed> own_guesses_;
};

} // namespace bullpen
