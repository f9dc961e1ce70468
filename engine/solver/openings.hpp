// The top of the search: the likeliest first guesses, with both bounds for each of their parts.
//
// These are what improves the best tree bit by bit, what raises the lower bound, and what a search
// shares among machines. The proof itself is ExactSearch's alone, which finds their work in the
// table.
#pragma once

#include "solver/build_tree.hpp"
#include "solver/improver.hpp"
#include "support/parallel.hpp"

namespace bullpen::solver {

class Openings {
public:
    Openings(SharedSearchState& shared, int jobs);

    // Other threads may call these three.
    /// It is empty until there is a tree.
    std::shared_ptr<const Tree> best_tree() const;
    Cost best_cost() const { return best_cost_; }
    Cost lower_bound() const { return lower_bound_; }

    /// Keeps the tree if it is the best so far.
    void offer(Tree tree);
    void offer_greedy_trees();
    /// Call this once, before the functions below.
    void list();

    /// Plays out the best openings at this level of the Improver, and the others at lower levels.
    void improve(int level);
    /// Proves that each opening costs at least `target`, or else finds its exact cost.
    void raise_bounds(Cost target);
    /// Does the part of that work that begins with one share of the second guesses, or of the
    /// first ones if they are too many to be openings.
    void raise_bounds_in_part(Cost target, Shard shard);
    /// Finds the exact cost, and the first tree that has it. Returns false if it was stopped.
    bool finish_proof();

private:
    struct Part {
        SetAfterTurn set;
        Cost lower = 0;
        Cost upper = impossible;
        /// The strategy with the upper cost is in this tree, or else is the Improver's at `level`.
        std::shared_ptr<const Tree> tree{};
        int level = 0;
    };
    struct Opening {
        CodeId guess;
        std::vector<Part> parts; ///< The smallest is first.
    };
    using SolvePart = std::function<void(Part&, Cost ceiling)>;

    Cost sum(const Opening& opening, Cost Part::* bound) const;
    void take_costs_of_best_tree(Opening& opening) const;
    void improve_first(std::size_t count, int level);
    void offer_strategy(Opening& opening, Part& part, Cost cost, int level);
    void raise_bound(Opening& opening, const std::function<Cost()>& target, const SolvePart& solve);
    void update_lower_bound();
    using PartOf = std::function<const Part*(const PackedHistory&)>;
    Tree tree_of(std::optional<CodeId> first_guess, const PartOf& part_of, int jobs);
    void keep(Tree tree, Cost cost);

    SharedSearchState& shared_;
    int jobs_;
    SizeCosts estimates_;
    GreedyChooser greedy_;
    std::vector<Opening> openings_; ///< The best is first.
    bool has_all_first_guesses_ = false;
    std::mutex parts_mutex_;

    mutable std::mutex tree_mutex_;
    std::shared_ptr<const Tree> best_tree_ = std::make_shared<Tree>();
    std::atomic<Cost> best_cost_ = impossible;
    std::atomic<Cost> lower_bound_ = 0;
};

} // namespace bullpen::solver
