// The cost of a set of candidates, judged only by its size and by the number of turns so far.
//
// If no guess has more than b answers that don't win, then at most one candidate is found by the
// next guess, b by the one after it, b * b by the third, and so on. At best, the candidates with
// the highest counts are found first. So each candidate's cost depends on its rank by count.
#pragma once

#include "solver/objective.hpp"

namespace bullpen::solver {

class SizeCosts {
public:
    enum class Kind : std::uint8_t {
        lower_bounds,
        /// What good play usually costs. These have a unit of their own, and only rank guesses.
        estimates,
    };

    /// No guess has more answers that don't win than `branches`.
    SizeCosts(int branches, std::size_t codes, const Objective& objective, Kind kind);

    /// The costs after some number of turns.
    class Stage {
    public:
        /// For candidates that each count once.
        Cost of(std::size_t size) const {
            const std::size_t last = sums_.size() - 1;
            return size <= last ? sums_[size]
                                : std::min(impossible, sums_[last] + times(Cost(size - last),
                                                                           of_rank(last - 1)));
        }
        /// What each count of the candidate with this rank costs. The first rank is 0.
        Cost of_rank(std::size_t rank) const {
            rank = std::min(rank, sums_.size() - 2);
            return sums_[rank + 1] >= impossible ? impossible : sums_[rank + 1] - sums_[rank];
        }
        /// The price of the next guess.
        Cost price() const { return sums_[1]; }
        /// Up to this size, guessing the candidates one by one reaches the lower bound.
        std::size_t trivial_size() const { return trivial_size_; }

    private:
        friend SizeCosts;
        std::vector<Cost> sums_{0};
        std::size_t trivial_size_ = 0;
    };

    const Stage& after(std::size_t turns) const {
        return stages_[std::min(turns, stages_.size() - 1)];
    }

private:
    std::vector<Stage> stages_;
};

} // namespace bullpen::solver
