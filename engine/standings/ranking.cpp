#include "standings/impossible_total.hpp"
#include "standings/results.hpp"
#include "standings/uncertainty.hpp"

#include <algorithm>
#include <tuple>

namespace bullpen::standings {
namespace {

/// The better entry has the lower key. Instead of dividing by its own number of games, a key
/// multiplies by the other entry's. So the comparison is exact, and rounding can't affect a tie.
auto key(const Standing& own, const Standing& other, config::RankBy rank_by) {
    const __uint128_t scale = other.score.games();
    const double duel = rank_by == config::RankBy::duel ? own.duel_score : 0;
    const int worst = own.score.worst();
    return std::tuple(-duel, own.score.unsolved() * scale,
                      rank_by == config::RankBy::worst ? worst : 0, own.score.total() * scale,
                      worst);
}

Standing make_standing(tournament::EntryRecord record, const config::Settings& settings) {
    Standing standing{.record = std::move(record)};
    for (const Score& round : standing.record.rounds) {
        standing.score += round;
    }

    std::optional<double> margin;
    if (standing.record.varies()) {
        margin = margin_between_rounds(standing.record.rounds);
    } else if (const auto* sample = std::get_if<config::Sample>(&settings.secrets)) {
        margin = margin_of_samples(standing.score, sample->size, settings.rules.count_secrets());
    } else {
        return standing;
    }
    standing.precision = margin ? Precision::estimated : Precision::unknown;
    if (margin) {
        const double mean = standing.score.mean();
        standing.interval = Interval{.low = mean - *margin, .high = mean + *margin};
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
