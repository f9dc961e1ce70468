#include "search/best_guess_so_far.hpp"

#include <algorithm>
#include <bit>
#include <limits>

namespace bullpen::search {
namespace {

constexpr double epsilon = std::numeric_limits<double>::epsilon();

/// Sums of up to this many parts are all treated alike.
constexpr std::size_t usual_parts = 64;

constexpr int full_weight = std::numeric_limits<std::uint8_t>::max();

double finite(double cost) {
    if (!std::isfinite(cost)) {
        throw std::domain_error("the cost returned a number that isn't finite");
    }
    return cost;
}

/// The slope at `size` of the greatest convex function that is nowhere above `costs`.
double slope_below(std::span<const double> costs, double size, std::vector<std::uint32_t>& hull) {
    const auto bends_up = [&](std::uint32_t a, std::uint32_t b, std::uint32_t c) {
        return (costs[b] - costs[a]) * (c - b) < (costs[c] - costs[b]) * (b - a);
    };
    hull.clear();
    for (std::uint32_t next = 0; next < costs.size(); ++next) {
        while (hull.size() > 1 && !bends_up(hull.end()[-2], hull.back(), next)) {
            hull.pop_back();
        }
        hull.push_back(next);
    }
    const auto right = std::lower_bound(hull.begin() + 1, hull.end() - 1, size);
    return (costs[*right] - costs[right[-1]]) / (*right - right[-1]);
}

} // namespace

BestGuessSoFar::BestGuessSoFar(int slots, std::size_t max_tabulated)
    : slots_(slots), max_tabulated_(max_tabulated),
      cost_scale_(1.0 / double(std::bit_ceil(std::max<std::size_t>(usual_parts, slots + 1)))) {}

void BestGuessSoFar::start(const bullpen_cost& cost, std::size_t candidates) {
    cost_ = &cost;
    is_sum_ = cost.kind == BULLPEN_COST_SUM;
    candidates_ = std::uint32_t(candidates);
    least_ = {.value = INFINITY};
    table_.clear();
    if (cost.kind != BULLPEN_COST_WHOLE && candidates <= max_tabulated_) {
        table_.resize(candidates + 1);
        table_[0] = is_sum_ ? 0 : -double(INFINITY);
        for (std::uint32_t size = 1; size <= candidates_; ++size) {
            table_[size] = of_part(size);
        }
    }
    find_lower_bound(slots_ + 1);
}

/// A quick first test, which ignores rounding and needs no branch for empty parts.
template <class Size>
bool BestGuessSoFar::is_cheaper(const BlockSizes<Size>& sizes, std::size_t lane) const {
    double cost = table_[0];
    std::uint32_t wins = candidates_;
    for (int slot = 0; slot < slots_; ++slot) {
        cost = combine(cost, table_[sizes.slots[slot][lane]]);
        wins -= sizes.slots[slot][lane];
    }
    return combine(cost, table_[wins]) < cost_to_beat();
}

template <class Size>
void BestGuessSoFar::consider(PackedCode guess, const BlockSizes<Size>& sizes, std::size_t lane) {
    if (tabulated() && !is_cheaper(sizes, lane)) {
        return;
    }
    std::array<std::int32_t, slot_count(max_packed_length) + 2> parts;
    std::size_t count = 0;
    auto wins = std::int32_t(candidates_);
    for (int slot = 0; slot < slots_; ++slot) {
        const auto size = std::int32_t(sizes.slots[slot][lane]);
        parts[count] = size;
        count += std::size_t(size != 0);
        wins -= size;
    }
    parts[count] = wins;
    consider_parts(guess, std::span(parts).first(count + wins));
}

void BestGuessSoFar::consider_parts(PackedCode guess, std::span<std::int32_t> sizes) {
    const Cost cost = of_parts(sizes);
    if (cost.value < least_.value - std::max(cost.rounding, least_.rounding)) {
        least_ = cost;
        guess_ = guess;
        find_slack();
    }
}

template void BestGuessSoFar::consider(PackedCode, const BlockSizes<std::uint8_t>&, std::size_t);
template void BestGuessSoFar::consider(PackedCode, const BlockSizes<std::uint32_t>&, std::size_t);

void BestGuessSoFar::tabulate_splits(std::size_t rows, std::vector<double>& splits) const {
    const std::size_t row = table_.size();
    splits.assign(table_.begin(), table_.end());
    splits.resize(rows * row, INFINITY);
    for (std::size_t parts = 2; parts <= rows; ++parts) {
        double* costs = &splits[(parts - 1) * row];
        const double* fewer = costs - row;
        for (std::size_t smallest = 0; smallest * parts < row; ++smallest) {
            for (std::size_t size = smallest * parts; size < row; ++size) {
                costs[size] =
                    std::min(costs[size], combine(table_[smallest], fewer[size - smallest]));
            }
        }
    }
}

double BestGuessSoFar::of_part(std::uint32_t size) const {
    return finite(cost_->of_part(cost_->context, std::int32_t(size))) * cost_scale_;
}

BestGuessSoFar::Cost BestGuessSoFar::of_parts(std::span<std::int32_t> sizes) const {
    // A bound on the rounding error of a sum over all parts, relative to the size of its terms.
    const double tolerance = double(std::max(usual_parts, sizes.size())) * epsilon;
    if (cost_->kind == BULLPEN_COST_WHOLE) {
        std::ranges::sort(sizes, std::greater());
        const double value = finite(cost_->of_parts(cost_->context, sizes.data(), sizes.size()));
        return {value, tolerance * std::abs(value)};
    }
    double sum = 0;
    double magnitude = 0;
    double greatest = -double(INFINITY);
    for (const std::int32_t size : sizes) {
        const double cost = table_.empty() ? of_part(size) : table_[size];
        sum += cost;
        magnitude += std::abs(cost);
        greatest = std::max(greatest, cost);
    }
    return is_sum_ ? Cost{sum, tolerance * magnitude}
                   : Cost{greatest, tolerance * std::abs(greatest)};
}

void BestGuessSoFar::find_lower_bound(int parts) {
    if (table_.empty()) {
        lower_bound_ = {.value = -double(INFINITY)};
    } else if (cost_->kind == BULLPEN_COST_MAX) {
        // Some part is at least as large as the mean.
        const auto mean = (candidates_ + parts - 1) / parts;
        lower_bound_ = {.value = *std::min_element(table_.begin() + mean, table_.end())};
    } else {
        // The sizes have a known sum, so any line below the table gives a lower bound. The best
        // line touches the table's convex hull at the mean size (Jensen's inequality).
        slope_ = slope_below(table_, double(candidates_) / parts, hull_);
        double intercept = 0;
        for (std::uint32_t size = 1; size <= candidates_; ++size) {
            intercept = std::min(intercept, table_[size] - (slope_ * size));
        }
        intercept_ = intercept;
        const double linear = slope_ * candidates_;
        const double constant = intercept_ * parts;
        lower_bound_ = {linear + constant, 8 * epsilon * (std::abs(linear) + std::abs(constant))};
    }
    find_slack();
}

void BestGuessSoFar::find_slack() {
    const double slack = cost_to_beat() - (lower_bound_.value - lower_bound_.rounding);
    slack_ = std::isfinite(slack) ? slack : INFINITY;
    filter_is_stale_ = true;
}

const Filter& BestGuessSoFar::filter() {
    if (!filter_is_stale_) {
        return filter_;
    }
    filter_is_stale_ = false;
    filter_.limit = 1;
    filter_.last_size = 0;
    filter_.weights[0] = 0;
    if (std::isinf(slack_)) {
        return filter_;
    }
    if (is_sum_) {
        weigh_excess();
    } else {
        for (std::uint32_t size = 1; size <= candidates_; ++size) {
            filter_.weights[size] = table_[size] >= cost_to_beat() ? 1 : 0;
        }
    }
    std::uint32_t last = candidates_;
    while (last > 0 && filter_.weights[last - 1] == filter_.weights[last]) {
        --last;
    }
    filter_.last_size = std::uint8_t(last);
    return filter_;
}

/// A guess costs the lower bound, plus how far each part's cost lies above the line (its excess). A
/// weight is that excess, rounded down, and scaled so that the filter's limit equals the slack.
void BestGuessSoFar::weigh_excess() {
    const auto excess = [&](std::uint32_t size) {
        return std::max(0.0, table_[size] - (slope_ * size) - intercept_);
    };
    // For most whole-number costs, the slack is a multiple of the least excess. If the limit is
    // such a multiple too, rounding loses nothing, and the filter also rejects guesses that only
    // tie.
    double least = slack_;
    for (std::uint32_t size = 0; size <= candidates_; ++size) {
        if (excess(size) * full_weight >= slack_) {
            least = std::min(least, excess(size));
        }
    }
    filter_.limit = std::uint8_t(full_weight - (full_weight % std::lround(slack_ / least)));
    for (std::uint32_t size = 0; size <= candidates_; ++size) {
        filter_.weights[size] = std::uint8_t(std::min(1.0, excess(size) / slack_) * filter_.limit);
    }
}

} // namespace bullpen::search
