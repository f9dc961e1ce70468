#include "tournament/match/play_whole_games.hpp"

#include "players/choose_method.hpp"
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
using Secrets = std::vector<PackedCode>;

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

/// The first position of a game of `group` at which `other` made another guess.
std::optional<InconsistentGuess> difference_between(const GameGroup& group, const GameGroup& other,
                                                    const Rules& rules) {
    for (const PackedCode secret : group.secrets) {
        std::vector<Turn> history;
        std::optional<referee::RecordedReplies::Place> place = 0;
        std::optional<referee::RecordedReplies::Place> others_place = 0;
        while (place && others_place && group.replies.at(*place) &&
               other.replies.at(*others_place)) {
            const Code* guess = std::get_if<Code>(&*group.replies.at(*place));
            const Code* others_guess = std::get_if<Code>(&*other.replies.at(*others_place));
            if (guess == nullptr || others_guess == nullptr) {
                break;
            }
            if (*guess != *others_guess) {
                return InconsistentGuess{InconsistentGuess::Cause::chance, history, *others_guess,
                                         *guess};
            }
            history.push_back({*guess, score(*guess, unpack(secret, rules.length))});
            place = group.replies.find_next(*place, answer_id(history.back().answer));
            others_place = other.replies.find_next(*others_place, answer_id(history.back().answer));
        }
    }
    return std::nullopt;
}

std::optional<InconsistentGuess> difference_from(const std::vector<GameGroup>& known,
                                                 const std::vector<GameGroup>& groups,
                                                 const Rules& rules) {
    const auto largest = std::ranges::max_element(
        known, {}, [](const GameGroup& one) { return one.replies.size(); });
    for (const GameGroup& group : groups) {
        if (auto found = difference_between(group, *largest, rules)) {
            return found;
        }
    }
    return std::nullopt;
}

/// Compares the groups with each other, and with some more games in new processes, because copies
/// share every choice that was made before them. Those games are not against the match's own
/// secrets, unless every code is one.
std::optional<InconsistentGuess> find_difference(const players::PlayerSetup& setup,
                                                 PlayMethod method,
                                                 const std::vector<GameGroup>& played,
                                                 std::size_t games, bool has_every_code) {
    const Rules& rules = setup.setup.rules;
    if (auto found = difference_from(played, played, rules)) {
        return found;
    }
    const std::size_t wanted = setup.mentions_chance ? starts_to_find_a_coin : 6;
    const std::size_t started = method == PlayMethod::process_per_game ? games : 0;
    const std::size_t starts = std::max<std::size_t>(4, wanted - std::min(wanted, started));
    // More games reach more of the positions at which a choice may matter.
    const std::size_t games_each = setup.mentions_chance && method == PlayMethod::copies ? 16 : 1;
    // The match may never have reached their later positions, so they must meet each other there.
    const Secrets practice =
        players::practice_secrets(rules, games_each * (has_every_code ? starts : 2));
    std::vector<Secrets> batches((practice.size() + games_each - 1) / games_each);
    for (std::size_t index = 0; index < practice.size(); ++index) {
        batches[index % batches.size()].push_back(practice[index]);
    }
    players::MatchState state(setup);
    std::vector<std::vector<GameGroup>> first_games;
    std::optional<InconsistentGuess> found;
    for (std::size_t start = 0; start < starts && !found && !state.reason_to_abandon(); ++start) {
        const std::size_t batch = start % batches.size();
        const std::vector<GameGroup> again = play_games(state, method, batches[batch]);
        found = difference_from(played, again, rules);
        if (start == batch) {
            first_games.push_back(again);
        } else if (!found) {
            found = difference_from(first_games[batch], again, rules);
        }
    }
    return found;
}

/// Keeps the first few faults of each verdict, the shortest games first.
void keep_first_faults(std::vector<Fault>& faults) {
    std::ranges::stable_sort(faults, {}, [](const Fault& fault) { return fault.history.size(); });
    std::map<Verdict, std::size_t> counts;
    std::erase_if(faults,
                  [&](const Fault& fault) { return counts[fault.verdict]++ >= faults_kept; });
}

} // namespace

Match play_whole_games(const players::PlayerSetup& setup, PlayMethod method,
                       const MatchPlan& plan) {
    const Secrets secrets = secrets_of(plan.settings, plan.round, plan.codes);
    players::MatchState state(setup);
    std::vector<GameGroup> groups =
        play_games(state, method, secrets, TimeEstimate(plan, state.report(), secrets.size()));
    Match match{.player_report = state.finish()};
    match.tree_of_secret.resize(groups.size() > 1 ? secrets.size() : 0);
    for (std::size_t index = 0; index < groups.size(); ++index) {
        GameGroup& group = groups[index];
        referee::Walk judged =
            walk(setup.setup.rules, group.secrets, setup.limits.guesses, group.replies);
        std::ranges::move(judged.faults, std::back_inserter(match.walk.faults));
        (index == 0 ? match.walk.tree : match.other_trees.emplace_back()) = std::move(judged.tree);
        for (std::size_t i = 0; index > 0 && i < group.secrets.size(); ++i) {
            match.tree_of_secret[std::ranges::lower_bound(secrets, group.secrets[i]) -
                                 secrets.begin()] = index;
        }
    }
    keep_first_faults(match.walk.faults);
    if (plan.round > 1) {
        return match;
    }
    players::PlayerSetup again = setup_for_checks(setup, match.player_report);
    again.setup.clock_ahead_seconds += repeat_clock_seconds;
    if (const auto difference = find_difference(again, method, groups, secrets.size(),
                                                secrets.size() == plan.codes.size())) {
        match.player_report.repeats = false;
        // A program has no other source of random numbers, so this is no fault of a program's.
        if (setup.program) {
            match.player_report.drew_random = true;
        } else {
            match.inconsistent_guess = difference;
        }
    }
    return match;
}

} // namespace bullpen::tournament
