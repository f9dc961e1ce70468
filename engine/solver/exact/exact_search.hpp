// Branch and bound for the least cost of a set of candidates.
//
//     cost(set) = the price of one guess in each game + the least sum of cost(part), over all
//     guesses
//
// A guess is dropped as soon as the lower bounds of its parts add up to the best cost so far. The
// bounds are raised in three stages, each slower than the one before: by size (size_costs.hpp), by
// looking one guess ahead (lookahead.hpp), and by this same search. Only one of each group of
// equivalent guesses is tried. The Lookahead supplies all that depends on the kind of game.
#pragma once

#include "solver/exact/lookahead.hpp"

#include <deque>
#include <functional>

namespace bullpen::solver {

/// One thread's search. If a set takes long, idle cores try some of its guesses. In each function,
/// `candidates` are the secrets that fit `history`.
class ExactSearch {
public:
    explicit ExactSearch(SharedSearchState& shared);

    /// Returns the exact cost if it is below `ceiling`, and otherwise a bound of at least
    /// `ceiling`, unless the search was stopped.
    CostBound solve(const PackedHistory& history, CandidateSet candidates, Cost ceiling);

    /// Returns what is known without a search.
    CostBound quick_bound(const PackedHistory& history, CandidateSet candidates);

    /// Like solve(), but as if only some of the next guesses were allowed. It stores what it
    /// learns about their parts, and nothing about this set.
    CostBound solve_among(const PackedHistory& history, CandidateSet candidates, Cost ceiling,
                          const std::function<bool(CodeId)>& is_allowed);

    /// Returns the first guess that achieves the set's exact cost, in an order that depends only on
    /// the position. Returns nothing if the search is stopped, or if the cost is impossible.
    std::optional<CodeId> first_best(const PackedHistory& history, CandidateSet candidates);

    /// The guesses that are worth trying. They are valid until this search is next used.
    struct Guesses {
        std::span<const CodeId> candidates;
        std::span<const CodeId> all; ///< It is empty if only candidates are allowed.
    };
    /// With `likely`, it may leave out those that can't be among so many of the best.
    Guesses guesses_for(const PackedHistory& history, CandidateSet candidates,
                        std::optional<std::size_t> likely = {});

private:
    struct Set {
        CandidateSet candidates;
        std::size_t turns;
        /// If the set is small, and each of the next three guesses costs the same in each of its
        /// games, this is that cost. Otherwise it is 0, and merits can't rate the guesses.
        Cost merit_unit = 0;
        SetHash key{};
        std::optional<SetHash> image_key{};
        CostBound known{};
        std::optional<CodeId> promising{}; ///< the guess that gave the estimate
        bool estimated = false;
        PackedTurn turn{}; ///< the last one
        /// In a hard mode, the hash of the guesses that were legal before that turn, and after it.
        std::uint64_t legal_before = 0;
        std::uint64_t legal = 0;
    };
    /// The working memory of one level of the recursion.
    struct Frame {
        std::vector<RatedGuess> options;
        std::vector<CodeId> split;
        std::vector<Set> parts;
    };

    Set begin(const PackedHistory& history, CandidateSet candidates);
    void bound_by_size(Set& set);
    void read_table(Set& set);
    void read_image(Set& set);
    void remember(const Set& set);
    std::uint64_t salt_of(const Set& set) const;
    void estimate(Set& set, Cost ceiling);
    void use_bound(Set& set, const std::optional<RatedGuess>& best);
    void try_candidates(Set& set);
    std::optional<RatedGuess> best_by_merit(const Set& set);
    std::optional<RatedGuess> best_by_lookahead(const Set& set);
    void search(Set& set, Cost ceiling);
    std::vector<RatedGuess>& options_below(const Set& set, Cost ceiling);
    std::vector<RatedGuess>& options_by_merit(const Set& set, Cost ceiling);
    CostBound try_all(const Set& set, std::span<RatedGuess> options, CostBound best);
    CostBound try_guess(const Set& set, CodeId guess, Cost ceiling);
    Cost raise_parts(std::span<Set> parts, Cost total, Cost ceiling, std::size_t size);
    Frame& frame();

    SharedSearchState& shared_;
    search::Splitter splitter_;
    std::unique_ptr<Lookahead> lookahead_;
    PackedHistory history_;
    std::deque<Frame> frames_; ///< by the length of the history
    std::vector<CodeId> candidate_guesses_;
    std::vector<RatedGuess> rated_;
    std::vector<search::Merit> merits_;
};

} // namespace bullpen::solver
