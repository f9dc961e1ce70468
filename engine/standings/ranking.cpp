#include "standings/impossible_total.hpp"
#include "standings/results.hpp"
#include "standings/uncertainty.hpp"

#include <algorithm>
#include <tuple>

namespace bullpen::standings {
namespace {

/// What comes before all else in a ranking, if anything does. Higher is better.
double leading_figure(const Standing& standing, config::RankBy rank_by) {
    if (rank_by == config::RankBy::game_score) {
        return config::without_rounding_errors(standing.game_score.value());
    }
    return rank_by == config::RankBy::duel ? standing.duel_score : 0;
}

/// The better entry has the lower key. Instead of dividing by its own number of games, a key
/// multiplies by the other entry's. So the comparison is exact, and rounding can't affect a tie.
auto key(const Standing& own, const Standing& other, config::RankBy rank_by) {
    const __uint128_t scale = other.score.games();
    const int worst = own.score.worst();
    return std::tuple(-leading_figure(own, rank_by), own.score.unsolved() * scale,
                      rank_by == config::RankBy::worst ? worst : 0, own.score.total() * scale,
                      worst);
}

/// The standing must be that of a random strategy, or of one that played a sample.
std::optional<Interval> interval_around(double mean, const Standing& standing,
                                        const config::Settings& settings,
                                        const MeanOfGames& mean_of, const ValueOfGame& value_of) {
    const std::optional<double> margin =
        standing.record.varies()
            ? margin_between_rounds(standing.record.rounds, mean_of)
            : margin_of_samples(standing.score, std::get<config::Sample>(settings.secrets).size,
                                settings.rules.count_secrets(), value_of);
    return margin ? std::optional(Interval{mean - *margin, mean + *margin}) : std::nullopt;
}

Standing make_standing(tournament::EntryRecord record, const config::Settings& settings) {
    Standing standing{.record = std::move(record)};
    for (const Score& round : standing.record.rounds) {
        standing.score += round;
    }
    const std::optional<config::GameScore>& formula = settings.game_score;
    if (formula && standing.score.games() > 0) {
        standing.game_score = formula->mean(standing.score);
    }
    if (!standing.record.varies() && !std::holds_alternative<config::Sample>(settings.secrets)) {
        return standing;
    }
    standing.interval = interval_around(standing.score.mean(), standing, settings, &Score::mean,
                                        [](int guesses) { return double(guesses); });
    standing.precision = standing.interval ? Precision::estimated : Precision::unknown;
    if (standing.game_score) {
        standing.game_score_interval = interval_around(
            *standing.game_score, standing, settings,
            [&](const Score& games) {
                return config::without_rounding_errors(formula->mean(games));
            },
            [&](int guesses) { return formula->of_game(guesses); });
    }
    return standing;
}

} // namespace

std::vector<Standing> rank_records(std::vector<tournament::EntryRecord> records,
                                   const config::Settings& settings) {
    std::vector<Standing> standings;
    std::vector<Standing> unranked;
    for (tournament::EntryRecord& record : records) {
        disqualify_if_impossible(record, settings);
        auto& group = record.status == players::PlayerStatus::played ? standings : unranked;
        group.push_back(make_standing(std::move(record), settings));
    }
    std::vector<Score> scores(standings.size());
    std::ranges::transform(standings, scores.begin(), &Standing::score);
    for (std::size_t index = 0; const double average : round_robin(scores)) {
        standings[index++].duel_score = average;
    }
    const auto beats = [&](const Standing& a, const Standing& b) {
        return key(a, b, settings.rank_by) < key(b, a, settings.rank_by);
    };
    std::ranges::stable_sort(standings, beats);
    for (std::size_t place = 0; place < standings.size(); ++place) {
        const bool tied = place > 0 && !beats(standings[place - 1], standings[place]);
        standings[place].rank = tied ? standings[place - 1].rank : int(place) + 1;
    }
    std::ranges::move(unranked, std::back_inserter(standings));
    return standings;
}

std::span<const Standing> Results::ranked(std::size_t most) const {
    const auto has_rank = [](const Standing& standing) { return standing.rank.has_value(); };
    const std::size_t count = std::ranges::partition_point(standings, has_rank) - standings.begin();
    return std::span(standings).first(std::min(count, most));
}

} // namespace bullpen::standings
