#include "tournament/match/play_whole_games.hpp"

#include "players/whole_games.hpp"
#include "support/text.hpp"
#include "tournament/match/rounds.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>

namespace bullpen::tournament {
namespace {

using players::GameGroup;
using players::PlayMethod;

/// Tells the user early if a process for each game will take long.
class TimeEstimate {
public:
    TimeEstimate(const MatchPlan& plan, const players::PlayerReport& report, std::size_t games)
        : plan_(plan), report_(report), games_(games) {}

    void operator()(std::size_t more) {
        constexpr std::size_t games_timed = 5;
        constexpr double long_seconds = 20;
        const std::chrono::duration<double> taken = std::chrono::steady_clock::now() - began_;
        const double seconds = taken.count() * double(games_) / games_timed;
        ended_ += more;
        if (ended_ == games_timed && seconds > long_seconds && plan_.round == 1 &&
            report_.method == PlayMethod::process_per_game) {
            plan_.warn(
                fmt::format("{} needs a new process for each game, so a round of {} will take "
                            "about {}. To play a sample "
                            "instead, put a line such as \"secrets = 100\" at the top of a config",
                            plan_.entry.name, counted(games_, "game"),
                            seconds < 120 ? counted(std::size_t(seconds), "second")
                                          : counted(std::size_t(seconds / 60), "minute")));
        }
        if (plan_.games_ended) {
            plan_.games_ended(more);
        }
    }

private:
    const MatchPlan& plan_;
    const players::PlayerReport& report_;
    std::size_t games_;
    std::size_t ended_ = 0;
    std::chrono::steady_clock::time_point began_ = std::chrono::steady_clock::now();
};

/// Keeps the first few faults of each verdict, the shortest games first.
void keep_first_faults(std::vector<Fault>& faults) {
    std::ranges::stable_sort(faults, {}, [](const Fault& fault) { return fault.history.size(); });
    std::map<Verdict, std::size_t> counts;
    std::erase_if(faults,
                  [&](const Fault& fault) { return counts[fault.verdict]++ >= faults_kept; });
}

} // namespace

Match trees_of_games(players::MatchState& state, PlayMethod method,
                     const std::vector<CodeId>& secrets, const referee::GamesEnded& games_ended) {
    const players::PlayerSetup& setup = state.setup();
    std::vector<GameGroup> groups = play_games(state, method, secrets, games_ended);
    Match match;
    match.tree_of_secret.resize(groups.size() > 1 ? secrets.size() : 0);
    for (GameGroup& group : groups) {
        for (std::size_t i = 0; !match.trees.empty() && i < group.secrets.size(); ++i) {
            match.tree_of_secret[std::ranges::lower_bound(secrets, group.secrets[i],
                                                          setup.setup.rules.code_order()) -
                                 secrets.begin()] = match.trees.size();
        }
        referee::Walk judged =
            walk(setup.setup.rules, group.secrets, setup.limits.guesses, group.replies);
        std::ranges::move(judged.faults, std::back_inserter(match.faults));
        match.trees.push_back(std::move(judged.tree));
    }
    keep_first_faults(match.faults);
    return match;
}

Match play_whole_games(const players::PlayerSetup& setup, PlayMethod method,
                       const MatchPlan& plan) {
    const std::vector<CodeId> secrets = secrets_of(plan.settings, plan.round);
    players::MatchState state(setup);
    Match match =
        trees_of_games(state, method, secrets, TimeEstimate(plan, state.report(), secrets.size()));
    match.player_report = state.finish();
    if (match.player_report.has_doubtful_guess() && plan.round == 1 && plan.warn) {
        plan.warn(fmt::format("a guess in the output of {} was unclear, so its score may be wrong; "
                              "\"bullpen check\" shows that output",
                              plan.entry.name));
    }
    return match;
}

} // namespace bullpen::tournament
