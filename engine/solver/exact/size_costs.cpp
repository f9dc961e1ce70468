#include "solver/exact/size_costs.hpp"

#include <algorithm>
#include <cmath>

namespace bullpen::solver {
namespace {

/// For one rank, the chance that its game needs each further guess. The first `certain` are needed.
std::vector<double> chances_of_guesses(std::size_t rank, int certain, int branches) {
    std::vector<double> chances(certain, 1.0);
    // In solved games, a good guess divides the candidates by about half the number of answers.
    const double usual = 1 + ((std::log(double(rank) + 0.5) + 1) / std::log(2 + (0.55 * branches)));
    constexpr double spread = 0.25;
    while (rank > 1 && chances.back() > 0.001) {
        chances.push_back(1 / (1 + std::exp((double(chances.size()) + 0.5 - usual) / spread)));
    }
    return chances;
}

Cost expected_price(const Objective& objective, int turns, const std::vector<double>& chances,
                    double unit) {
    constexpr double price_past_limit = 2000;
    double sum = 0;
    for (const double chance : chances) {
        const Cost price = objective.price(turns++);
        if (price == impossible && chance == 1) {
            return impossible;
        }
        sum += chance * (price == impossible ? price_past_limit : double(price) / unit);
    }
    return std::llround(sum);
}

Cost price_of_guesses(const Objective& objective, int turns, std::size_t guesses) {
    Cost sum = 0;
    for (; guesses > 0; --guesses) {
        sum = std::min(impossible, sum + objective.price(turns++));
    }
    return sum;
}

} // namespace

SizeCosts::SizeCosts(int branches, std::size_t codes, const Objective& objective, Kind kind)
    : stages_(
          std::max<std::size_t>(objective.prices.size(), objective.max_guesses.value_or(0) + 1)) {
    // Larger sets are rare. Their further candidates get the cost of the last one in the table.
    constexpr std::size_t largest_set = 65'536;
    constexpr std::size_t largest_late_set = 256;
    constexpr std::size_t early_turns = 12;
    constexpr std::size_t largest_trivial_set = 32;
    const double unit = std::max<double>(1, double(std::ranges::max(objective.prices))) / 256;
    std::size_t capacity = 1;
    int guesses = 1;
    for (std::size_t rank = 0; rank < std::clamp<std::size_t>(codes, 2, largest_set); ++rank) {
        if (rank == capacity) {
            capacity = 1 + (branches * capacity);
            ++guesses;
        }
        const std::vector<double> chances = kind == Kind::estimates
                                                ? chances_of_guesses(rank, guesses, branches)
                                                : std::vector<double>();
        const int stages =
            int(std::min(stages_.size(), rank < largest_late_set ? SIZE_MAX : early_turns));
        for (int turns = 0; turns < stages; ++turns) {
            Stage& stage = stages_[turns];
            const Cost cost = kind == Kind::estimates
                                  ? expected_price(objective, turns, chances, unit)
                                  : price_of_guesses(objective, turns, guesses);
            stage.sums_.push_back(std::min(impossible, stage.sums_.back() + cost));
            if (stage.trivial_size_ == rank && rank < largest_trivial_set && cost < impossible &&
                cost == price_of_guesses(objective, turns, rank + 1)) {
                ++stage.trivial_size_;
            }
        }
    }
}

} // namespace bullpen::solver
