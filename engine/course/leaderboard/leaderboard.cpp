#include "course/leaderboard/leaderboard.hpp"

#include "course/leaderboard/leaderboard_page.hpp"
#include "report/html/template.hpp"
#include "support/text.hpp"

#include <fmt/ranges.h>

#include "course/feedback/page_style.hpp"
#include "course/leaderboard/class_ranking.hpp"
#include <algorithm>
#include <nlohmann/json.hpp>
#include <utility>

namespace bullpen::course {
namespace {

/// The scale that all the rows' bars share.
struct Axis {
    std::size_t longest = 1; ///< of the solved games

    std::size_t guesses_per_bar() const {
        constexpr std::size_t most_bars = 40;
        return (longest + most_bars - 1) / most_bars;
    }
    std::size_t bars() const { return (longest + guesses_per_bar() - 1) / guesses_per_bar(); }
};

/// A bar for each length of game or run of lengths, and a last one for the unsolved.
void add_bars(Json& view, const Score& score, const Axis& axis) {
    const std::size_t step = axis.guesses_per_bar();
    std::vector<std::uint64_t> games(axis.bars() + 1);
    for (std::size_t k = 0; k < score.histogram.size(); ++k) {
        games[k / step] += score.histogram[k];
    }
    games.back() = score.unsolved();

    constexpr std::uint64_t full = 100;
    constexpr std::uint64_t least_visible = 4;
    const std::uint64_t most = std::ranges::max(games);
    Json bars = Json::array();
    std::vector<std::string> spread;
    for (std::size_t bar = 0; bar < games.size(); ++bar) {
        if (games[bar] == 0) {
            continue;
        }
        const bool solved = bar < axis.bars();
        const std::uint64_t height = std::max(least_visible, full * games[bar] / most);
        bars.emplace_back(
            Json{{"kind", solved ? "solved" : "unsolved"}, {"x", bar}, {"y", full - height}});
        const std::string from = step > 1 ? fmt::format("{} to ", (bar * step) + 1) : "";
        spread.push_back(solved ? fmt::format("{} in {}{}", games[bar], from, (bar + 1) * step)
                                : fmt::format("{} unsolved", games[bar]));
    }
    view["bars"] = bars;
    view["spread"] = fmt::format("{}", fmt::join(spread, ", "));
}

std::string movement_of(const ClassStanding& total, const RankHistory& history) {
    const auto before = history.previous.find(total.alias);
    if (before == history.previous.end()) {
        return "new";
    }
    const int places = before->second - total.rank;
    return places == 0 ? ""
                       : fmt::format("{} {}", places > 0 ? "▲ up" : "▼ down", std::abs(places));
}

void record_ranks(const std::vector<ClassStanding>& ranked, RankHistory& history) {
    std::map<std::string, int> ranks;
    for (const ClassStanding& total : ranked) {
        ranks[total.alias] = total.rank;
    }
    if (ranks != history.latest) {
        history.previous = std::exchange(history.latest, ranks);
    }
}

} // namespace

std::string leaderboard_html(const Assignment& assignment, const std::vector<Grade>& grades,
                             const std::vector<std::size_t>& trials, RankHistory& history) {
    const std::vector<ClassStanding> ranked = rank_class(assignment, grades, trials);
    record_ranks(ranked, history);
    Axis axis;
    for (const ClassStanding& total : ranked) {
        axis.longest = std::max(axis.longest, total.trials.front().score.histogram.size());
    }
    Json players = Json::array();
    for (const ClassStanding& total : ranked) {
        Json& view = players.emplace_back(Json{{"rank", total.rank},
                                               {"alias", total.alias},
                                               {"cells", figure_cells(total)},
                                               {"moved", movement_of(total, history)}});
        add_bars(view, total.trials.front().score, axis);
    }
    Json descriptions = Json::array();
    for (const std::size_t trial : trials) {
        descriptions.push_back(
            {{"number", descriptions.size() + 1},
             {"description", describe_trial(assignment, assignment.trials[trial])}});
    }
    const config::RankBy rank_by = assignment.config.settings.rank_by;
    const std::size_t absent = grades.size() - ranked.size();
    return report::fill_template(std::string(student_page_start).append(leaderboard_body),
                                 {{"title", printable(assignment.title())},
                                  {"page_title", printable(assignment.title()) + ": leaderboard"},
                                  {"trials", descriptions},
                                  {"several", trials.size() > 1},
                                  {"rank_by", describe_order(rank_by)},
                                  {"headings", figure_headings(trials.size(), rank_by)},
                                  {"has_moves", !history.previous.empty()},
                                  {"players", players},
                                  {"slots", axis.bars() + 1},
                                  {"longest", axis.longest},
                                  {"absent", absent > 0 ? counted(absent, "submission") : ""}});
}

} // namespace bullpen::course
