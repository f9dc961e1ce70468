// The best guess found so far under one cost, and the bounds that later guesses must beat.
#pragma once

#include "search/kernel.hpp"

#include <algorithm>
#include <cmath>

namespace bullpen::search {

/// An earlier guess wins a tie, so a later one must be cheaper by more than the rounding error. Any
/// function that calls the cost throws std::domain_error if the result isn't finite.
class BestGuessSoFar {
public:
    /// A guess has up to `slots` answers besides a win. With more candidates than `max_tabulated`,
    /// the cost is called for each part of each guess, and not once for each size.
    BestGuessSoFar(int slots, std::size_t max_tabulated);

    /// Starts a new search. `cost` must stay alive until the next start.
    void start(const bullpen_cost& cost, std::size_t candidates);

    /// Call this after the last candidate. Other guesses can't win, so they have one part fewer.
    void end_candidates() { find_lower_bound(slots_); }

    /// Keeps the guess in this lane of a block if it is the best. `Size` has 8 or 32 bits.
    template <class Size>
    void consider(PackedCode guess, const BlockSizes<Size>& sizes, std::size_t lane);

    /// The same for a guess with these non-empty parts, which it may reorder.
    void consider_parts(PackedCode guess, std::span<std::int32_t> sizes);

    /// Whether it is proven that no later guess can be better.
    bool is_final() const { return slack_ <= 0; }

    /// Accepts every guess that could be better, and few others. The candidates must fit one batch.
    const Filter& filter();

    PackedCode guess() const { return guess_; }

    double cost_to_beat() const { return least_.value - least_.rounding; }

    /// Whether the cost of each part size is in the table. The next three functions need that.
    bool tabulated() const { return !table_.empty(); }

    /// The cost of the size 0 changes no sum or maximum.
    std::span<const double> costs_by_size() const { return table_; }
    bool is_sum() const { return is_sum_; }

    /// The cost of two groups of parts together.
    double combine(double a, double b) const { return is_sum_ ? a + b : std::max(a, b); }

    /// Sets row r, column n to the least cost of splitting n candidates into at most r + 1 parts.
    void tabulate_splits(std::size_t rows, std::vector<double>& splits) const;

private:
    struct Cost {
        double value = 0;
        double rounding = 0;
    };

    template <class Size> bool is_cheaper(const BlockSizes<Size>& sizes, std::size_t lane) const;
    double of_part(std::uint32_t size) const;
    Cost of_parts(std::span<std::int32_t> sizes) const;
    void find_lower_bound(int parts);
    void find_slack();
    void weigh_excess();

    int slots_;
    std::size_t max_tabulated_;
    /// Costs are scaled down so that their sum can't overflow. Scaling by a power of two is exact.
    double cost_scale_;
    const bullpen_cost* cost_ = nullptr;
    bool is_sum_ = false;
    std::uint32_t candidates_ = 0;
    /// The cost of a part, by size. It is empty for BULLPEN_COST_WHOLE, or for many candidates.
    std::vector<double> table_;

    PackedCode guess_ = 0;
    Cost least_;

    /// No guess costs less than this. A guess that costs `slack_` more can't be the best.
    Cost lower_bound_;
    double slack_ = INFINITY;
    /// For a sum: no part, not even an empty one, costs less than intercept + slope * size.
    double slope_ = 0;
    double intercept_ = 0;
    std::vector<std::uint32_t> hull_;

    Filter filter_;
    bool filter_is_stale_ = false;
};

} // namespace bullpen::search
