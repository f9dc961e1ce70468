// All entries play the same secrets in a round, so the tests are paired. If either strategy is
// random, its games are not independent, and we compare rounds. Otherwise we compare games.
#include "standings/analyse.hpp"
#include "standings/uncertainty.hpp"
#include "tournament/match/rounds.hpp"

#include <algorithm>
#include <cmath>

namespace bullpen::standings {
namespace {

/// Returns null if the gaps are those between the mean numbers of guesses.
const config::GameScore* tested_formula(const config::Settings& settings) {
    return settings.rank_by == config::RankBy::game_score ? &settings.game_score.value() : nullptr;
}

double lead_in_game_score(const Score& upper, const Score& lower,
                          const config::GameScore& formula) {
    return config::without_rounding_errors(formula.mean(upper)) ==
                   config::without_rounding_errors(formula.mean(lower))
               ? 0
               : formula.mean(upper) - formula.mean(lower);
}

ValueCounts differences_by_round(const tournament::EntryRecord& upper,
                                 const tournament::EntryRecord& lower,
                                 const config::GameScore* formula) {
    ValueCounts counts;
    for (std::size_t round = 0; round < std::max(upper.rounds.size(), lower.rounds.size());
         ++round) {
        const Score& own = upper.rounds[std::min(round, upper.rounds.size() - 1)];
        const Score& next = lower.rounds[std::min(round, lower.rounds.size() - 1)];
        ++counts[formula != nullptr
                     ? config::without_rounding_errors(lead_in_game_score(own, next, *formula))
                     : (double(next.total()) - double(own.total())) / double(own.games())];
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
    const config::GameScore* formula = tested_formula(results.settings);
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
                ++counts[place - 1][formula != nullptr ? formula->of_game(upper[game]) -
                                                             formula->of_game(lower[game])
                                                       : lower[game] - upper[game]];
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
    const config::GameScore* formula = tested_formula(results.settings);
    std::vector<Gap> gaps;
    for (std::size_t place = 0; place + 1 < entries.size(); ++place) {
        const Standing& upper = entries[place];
        const Standing& lower = entries[place + 1];
        const double difference = formula != nullptr
                                      ? lead_in_game_score(upper.score, lower.score, *formula)
                                      : lower.score.mean() - upper.score.mean();
        if (upper.precision == Precision::exact && lower.precision == Precision::exact) {
            gaps.push_back({.difference = difference});
            continue;
        }
        const auto estimate =
            by_game[place].empty()
                ? estimate_of(differences_by_round(upper.record, lower.record, formula))
                : estimate_of(by_game[place], share_sampled);
        gaps.push_back(test_gap(estimate, difference, results.settings.rounds));
    }
    return gaps;
}

} // namespace bullpen::standings
