#include "search/entropy_bound.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>

namespace bullpen::search {
namespace {

constexpr int longest_bounded_code = 8;

double size_times_log(std::size_t size) {
    return size > 1 ? double(size) * std::log(size) : 0;
}

} // namespace

/// Returns whether a part of n costs a * n log n + b * n, with a above 0.
bool EntropyBound::fit_cost(std::span<const double> costs) {
    constexpr double tolerance = 1e-10;
    const double slope = costs[1];
    factor_ = (costs[2] - (2 * slope)) / size_times_log(2);
    const auto magnitude = [&](std::size_t size) {
        return (factor_ * size_times_log(size)) + (std::abs(slope) * double(size));
    };
    for (std::size_t size = 3; factor_ > 0 && size <= candidates_; ++size) {
        const double fitted = (factor_ * size_times_log(size)) + (slope * double(size));
        if (std::abs(costs[size] - fitted) > tolerance * magnitude(size)) {
            return false;
        }
    }
    cost_of_one_part_ = costs[candidates_] - (100 * tolerance * magnitude(candidates_));
    return factor_ > 0;
}

template <class Visit> void EntropyBound::for_each_symbol(CodeId code, Visit visit) const {
    const auto row = list_.row(code);
    for (std::size_t place = 0; place < row.size(); ++place) {
        unsigned places = 0;
        for (std::size_t other = 0; other < row.size(); ++other) {
            places |= unsigned(row[other] == row[place]) << other;
        }
        if (places % (1U << place) == 0) {
            visit(row[place], places);
        }
    }
}

void EntropyBound::start(std::span<const CodeId> candidates, std::span<const double> costs) {
    // With fewer candidates, the bound is weak, and scoring a guess takes hardly any longer.
    constexpr std::size_t fewest_candidates = 256;
    constexpr std::size_t most_symbols = 256;
    candidates_ = candidates.size();
    is_used_ = candidates_ >= fewest_candidates && costs.size() > candidates_ &&
               list_.length() <= longest_bounded_code && list_.alphabet().size() <= most_symbols &&
               fit_cost(costs);
    if (!is_used_) {
        return;
    }
    counts_.assign(cell(list_.alphabet().size(), 0), 0);
    informations_.assign(counts_.size(), -1);
    for (const CodeId code : candidates) {
        for_each_symbol(
            code, [&](std::size_t symbol, unsigned places) { ++counts_[cell(symbol, places)]; });
    }
}

/// The entropy of the marks of a symbol at these places, times the number of candidates.
double EntropyBound::information(std::size_t symbol, unsigned places) const {
    // By the places of the bulls, and the number of cows.
    std::array<std::uint32_t, (longest_bounded_code + 1) << longest_bounded_code> sizes{};
    sizes[0] = candidates_;
    for (unsigned held = 1; held < 1U << list_.length(); ++held) {
        const int cows = std::min(std::popcount(held & ~places), std::popcount(places & ~held));
        sizes[cell(cows, held & places)] += counts_[cell(symbol, held)];
        sizes[0] -= counts_[cell(symbol, held)];
    }
    double sum = size_times_log(candidates_);
    for (const std::uint32_t size : std::span(sizes).first(cell(std::popcount(places) + 1, 0))) {
        sum -= size_times_log(size);
    }
    return std::max(0.0, sum);
}

bool EntropyBound::exceeds(CodeId guess, double cost) {
    if (!is_used_) {
        return false;
    }
    double sum = 0;
    for_each_symbol(guess, [&](std::size_t symbol, unsigned places) {
        double& known = informations_[cell(symbol, places)];
        known = known < 0 ? information(symbol, places) : known;
        sum += known;
    });
    return cost_of_one_part_ - (factor_ * sum) > cost;
}

} // namespace bullpen::search
