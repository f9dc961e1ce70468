#include "course/leaderboard/class_ranking.hpp"

#include "report/columns.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace bullpen::course {
namespace {

void add_trial(ClassStanding& total, standings::Standing standing, const config::Settings& trial) {
    const Score& score = standing.score;
    const bool played = standing.rank.has_value();
    const int unsolved_guesses = trial.limits.guesses + 1;
    total.unsolved_share += played ? double(score.unsolved()) / double(score.games()) : 1;
    total.mean += played ? score.mean() : unsolved_guesses;
    total.worst += played ? score.worst() : unsolved_guesses;
    total.duel_score += standing.duel_score;
    total.trials.push_back(std::move(standing));
}

} // namespace

std::vector<ClassStanding> rank_class(const Assignment& assignment,
                                      const std::vector<Grade>& grades,
                                      const std::vector<std::size_t>& trials) {
    std::map<std::string, ClassStanding> by_alias;
    for (const std::size_t trial : trials) {
        std::vector<EntryRecord> records;
        for (const Grade& grade : grades) {
            records.push_back(grade.trial_results[trial].record);
            records.back().name = grade.alias;
        }
        for (standings::Standing& standing :
             standings::rank_records(std::move(records), assignment.trials[trial])) {
            ClassStanding& total = by_alias[standing.record.name];
            total.alias = standing.record.name;
            add_trial(total, std::move(standing), assignment.trials[trial]);
        }
    }
    std::vector<ClassStanding> ranked;
    for (auto& [alias, total] : by_alias) {
        if (std::ranges::any_of(total.trials,
                                [](const auto& trial) { return trial.rank.has_value(); })) {
            ranked.push_back(std::move(total));
        }
    }
    const auto key = [rank_by = assignment.config.settings.rank_by](const ClassStanding& total) {
        return std::tuple(rank_by == config::RankBy::duel ? -total.duel_score : 0,
                          total.unsolved_share, rank_by == config::RankBy::worst ? total.worst : 0,
                          total.mean, total.worst);
    };
    std::ranges::stable_sort(ranked, {}, key);
    for (std::size_t place = 0; place < ranked.size(); ++place) {
        const bool is_tied = place > 0 && key(ranked[place - 1]) == key(ranked[place]);
        ranked[place].rank = is_tied ? ranked[place - 1].rank : int(place) + 1;
    }
    return ranked;
}

std::string_view describe_order(config::RankBy rank_by) {
    constexpr std::array<const char*, config::rank_by_names.size()> orders{
        "the lowest share of unsolved games, then mean guesses, then the worst game",
        "the lowest share of unsolved games, then the worst game, then mean guesses",
        "duels against the rest of the class"};
    return orders.at(std::size_t(rank_by));
}

std::vector<std::string> figure_headings(std::size_t trials) {
    if (trials == 1) {
        return {"Mean", "95% interval", "Worst", "Unsolved"};
    }
    std::vector<std::string> headings;
    for (std::size_t trial = 1; trial <= trials; ++trial) {
        headings.push_back(fmt::format("Mean in trial {}", trial));
    }
    headings.insert(headings.end(), {"Sum of means", "Sum of worst", "Unsolved"});
    return headings;
}

std::vector<std::string> figure_cells(const ClassStanding& total) {
    if (total.trials.size() == 1) {
        const auto cells = report::cells_of(total.trials.front());
        return {cells.at("mean"), cells.at("interval"), cells.at("worst"), cells.at("unsolved")};
    }
    std::vector<std::string> cells;
    cells.reserve(total.trials.size());
    for (const standings::Standing& trial : total.trials) {
        const bool is_disqualified = trial.record.status == PlayerStatus::disqualified;
        cells.push_back(trial.rank        ? report::cells_of(trial).at("mean")
                        : is_disqualified ? "disqualified"
                                          : "not played");
    }
    const double percent = 100 * total.unsolved_share / double(total.trials.size());
    cells.insert(cells.end(), {fmt::format("{:.4f}", total.mean), std::to_string(total.worst),
                               fmt::format("{:.3g}%", percent)});
    return cells;
}

} // namespace bullpen::course
