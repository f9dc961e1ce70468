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
    if (trial.rank_by == config::RankBy::game_score) {
        total.game_score = total.game_score.value_or(0) +
                           standing.game_score.value_or(trial.game_score->of_unsolved_game());
    }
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
        return std::tuple(-config::without_rounding_errors(total.game_score.value_or(0)),
                          rank_by == config::RankBy::duel ? -total.duel_score : 0,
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
        "duels against the rest of the class", "the highest game score"};
    return orders.at(std::size_t(rank_by));
}

std::vector<std::string> figure_headings(std::size_t trials, config::RankBy rank_by) {
    const bool is_by_score = rank_by == config::RankBy::game_score;
    if (trials == 1) {
        if (is_by_score) {
            return {"Game score", "95% interval", "Mean", "Worst", "Unsolved"};
        }
        return {"Mean", "95% interval", "Worst", "Unsolved"};
    }
    std::vector<std::string> headings;
    for (std::size_t trial = 1; trial <= trials; ++trial) {
        headings.push_back(
            fmt::format("{} in trial {}", is_by_score ? "Game score" : "Mean", trial));
    }
    if (is_by_score) {
        headings.emplace_back("Sum of game scores");
    }
    headings.insert(headings.end(), {"Sum of means", "Sum of worst", "Unsolved"});
    return headings;
}

std::vector<std::string> figure_cells(const ClassStanding& total) {
    if (total.trials.size() == 1) {
        const auto cells = report::cells_of(total.trials.front());
        if (total.game_score) {
            return {cells.at("game_score"), cells.at("game_score_interval"), cells.at("mean"),
                    cells.at("worst"), cells.at("unsolved")};
        }
        return {cells.at("mean"), cells.at("interval"), cells.at("worst"), cells.at("unsolved")};
    }
    const std::string_view figure = total.game_score ? "game_score" : "mean";
    std::vector<std::string> cells;
    cells.reserve(total.trials.size());
    for (const standings::Standing& trial : total.trials) {
        const bool is_disqualified = trial.record.status == PlayerStatus::disqualified;
        cells.push_back(trial.rank        ? report::cells_of(trial).at(figure)
                        : is_disqualified ? "disqualified"
                                          : "not played");
    }
    if (total.game_score) {
        cells.push_back(fmt::format("{:.4f}", *total.game_score));
    }
    const double percent = 100 * total.unsolved_share / double(total.trials.size());
    cells.insert(cells.end(), {fmt::format("{:.4f}", total.mean), std::to_string(total.worst),
                               fmt::format("{:.3g}%", percent)});
    return cells;
}

} // namespace bullpen::course
