#include "standings/duel.hpp"

#include <algorithm>
#include <cmath>

namespace bullpen::standings {
namespace {

/// Returns the fractions of games solved in 1 to `longest` guesses, and then the fraction unsolved.
std::vector<double> distribution(const Score& score, std::size_t longest) {
    std::vector<double> shares(longest + 1);
    const auto share = [all = double(score.games())](auto games) { return double(games) / all; };
    std::ranges::transform(score.histogram, shares.begin(), share);
    shares.back() = share(score.unsolved());
    return shares;
}

Duel duel_of(const std::vector<double>& own, const std::vector<double>& other) {
    Duel result;
    double own_sooner = 0;
    double other_sooner = 0;
    for (std::size_t k = 0; k < own.size(); ++k) {
        result.win += own_sooner * other[k];
        result.draw += own[k] * other[k];
        result.loss += own[k] * other_sooner;
        own_sooner += own[k];
        other_sooner += other[k];
    }
    return result;
}

} // namespace

Duel duel(const Score& own, const Score& other) {
    const std::size_t longest = std::max(own.histogram.size(), other.histogram.size());
    return duel_of(distribution(own, longest), distribution(other, longest));
}

std::vector<double> round_robin(std::span<const Score> scores) {
    std::size_t longest = 0;
    for (const Score& score : scores) {
        longest = std::max(longest, score.histogram.size());
    }
    // One duel against the sum of all distributions gives the sum of all the duels. That includes
    // the entry's duel with itself, but its wins and losses cancel out.
    std::vector<std::vector<double>> all;
    all.reserve(scores.size());
    for (const Score& score : scores) {
        all.push_back(distribution(score, longest));
    }
    std::ranges::sort(all); // Otherwise the entries' order would change how the sums round.
    std::vector<double> everyone(longest + 1);
    for (const std::vector<double>& shares : all) {
        std::ranges::transform(everyone, shares, everyone.begin(), std::plus());
    }
    const double opponents = std::max(1.0, double(scores.size()) - 1);
    std::vector<double> averages;
    for (const Score& score : scores) {
        const Duel sum = duel_of(distribution(score, longest), everyone);
        const double lead = std::clamp((sum.win - sum.loss) / opponents, -1.0, 1.0);
        averages.push_back(std::round((1 + lead) / 2 * 1e12) / 1e12);
    }
    return averages;
}

} // namespace bullpen::standings
