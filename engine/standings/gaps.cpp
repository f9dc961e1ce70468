// All entries play the same secrets in a round, so the tests are paired. If either strategy is
// random, its games are not independent, and we compare rounds. Otherwise we compare games.
#include "standings/analyse.hpp"
#include "standings/uncertainty.hpp"
#include "tournament/match/rounds.hpp"

#include <algorithm>
#include <cmath>

namespace bullpen::standings {
namespace {

ValueCounts differences_by_round(const tournament::EntryRecord& upper,
                                 const tournament::EntryRecord& lower) {
    const auto total = [](const tournament::EntryRecord& record, std::size_t round) {
        return double(record.rounds[std::min(round, record.rounds.size() - 1)].total());
    };
    ValueCounts counts;
    for (std::size_t round = 0; round < std::max(upper.rounds.size(), lower.rounds.size());
         ++round) {
        ++counts[(total(lower, round) - total(upper, round)) /
                 double(upper.rounds.front().games())];
    }
    return counts;
}

/// Compares each entry with the next. A result is empty unless both are fixed and play a sample.
std::vector<ValueCounts> differences_by_game(const Results& results,
                                             const tournament::MatchStore& store) {
    const std::span<const Standing> entries = results.ranked();
    std::vector<ValueCounts> counts(entries.size());
    if (!std::holds_alternative<config::Sample>(results.settings.secrets)) {
        return counts;
    }
    for (int round = 1; round <= results.settings.rounds; ++round) {
        const std::vector<CodeId> secrets = tournament::secrets_of(results.settings, round);
        std::vector<int> upper;
        for (std::size_t place = 0; place < entries.size(); ++place) {
            std::vector<int> lower;
            if (!entries[place].record.varies()) {
                lower = guesses_by_secret(entries[place], round, secrets, results.settings.rules,
                                          store);
            }
            for (std::size_t game = 0; game < std::min(upper.size(), lower.size()); ++game) {
                ++counts[place - 1][lower[game] - upper[game]];
            }
            upper = std::move(lower);
        }
    }
    return counts;
}

Gap test_gap(const std::optional<Estimate>& estimate, double difference, int rounds) {
    Gap gap{.significance = Significance::unknown, .difference = difference};
    if (estimate) {
        gap.p_value = p_value(*estimate);
        gap.significance =
            *gap.p_value < 0.05 ? Significance::significant : Significance::insignificant;
    }
    if (gap.significance == Significance::insignificant && difference != 0) {
        constexpr double most = 1e15; // JSON readers can still hold this number exactly.
        gap.rounds_needed = std::uint64_t(std::clamp(
            std::ceil(rounds * observations_needed_factor(*estimate)), rounds + 1.0, most));
    }
    return gap;
}

} // namespace

std::vector<Gap> gaps_of(const Results& results, const tournament::MatchStore& store) {
    const std::span<const Standing> entries = results.ranked();
    const std::vector<ValueCounts> by_game = differences_by_game(results, store);
    const double share_sampled = double(tournament::games_per_round(results.settings)) /
                                 double(results.settings.rules.count_secrets());
    std::vector<Gap> gaps;
    for (std::size_t place = 0; place + 1 < entries.size(); ++place) {
        const Standing& upper = entries[place];
        const Standing& lower = entries[place + 1];
        const double difference = lower.score.mean() - upper.score.mean();
        if (upper.precision == Precision::exact && lower.precision == Precision::exact) {
            gaps.push_back({.difference = difference});
            continue;
        }
        const auto estimate = by_game[place].empty()
                                  ? estimate_of(differences_by_round(upper.record, lower.record))
                                  : estimate_of(by_game[place], share_sampled);
        gaps.push_back(test_gap(estimate, difference, results.settings.rounds));
    }
    return gaps;
}

} // namespace bullpen::standings
