#include "tournament/match/match.hpp"

#include "players/choose_method.hpp"
#include "sandbox/hidden_state.hpp"
#include "support/random.hpp"
#include "support/text.hpp"
#include "tournament/match/machine_check.hpp"
#include "tournament/match/play_whole_games.hpp"
#include "tournament/match/repeat_check.hpp"
#include "tournament/match/rounds.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

namespace bullpen::tournament {
namespace {

/// How much further each round's clock is ahead, so that no two rounds see the same second.
constexpr std::int64_t seconds_between_rounds = 1009;

/// Asks another player each batch in a random order.
class ReorderingPlayer : public referee::Player {
public:
    ReorderingPlayer(referee::Player& player, const Digest& key)
        : player_(player), stream_(key, "order") {}

    std::vector<referee::Reply> ask(std::span<const PackedHistory> positions) override {
        std::vector<std::size_t> order(positions.size());
        std::iota(order.begin(), order.end(), 0);
        std::vector<PackedHistory> shuffled;
        for (std::size_t i = 0; i < order.size(); ++i) {
            std::swap(order[i], order[i + stream_.below(order.size() - i)]);
            shuffled.push_back(positions[order[i]]);
        }
        std::vector<referee::Reply> given = player_.ask(shuffled);
        std::vector<referee::Reply> replies(order.size());
        for (std::size_t i = 0; i < order.size(); ++i) {
            replies[order[i]] = std::move(given[i]);
        }
        return replies;
    }

private:
    referee::Player& player_;
    RandomStream stream_;
};

/// Asks each position once, as for any plugin or position server.
Match play_positions(players::PositionPlayer& player, const players::PlayerSetup& setup,
                     const MatchPlan& plan) {
    Match match;
    if (player.report().status == players::PlayerStatus::played) {
        // If its play doesn't repeat, an order of its own makes each round an independent
        // observation.
        const bool reorders = plan.first_round != nullptr && !plan.first_round->repeats;
        ReorderingPlayer reordered(player, setup.setup.key);
        referee::Walk walked =
            walk(setup.setup.rules, secrets_of(plan.settings, plan.round), setup.limits.guesses,
                 reorders ? static_cast<referee::Player&>(reordered) : player, plan.games_ended);
        match.trees.push_back(std::move(walked.tree));
        match.faults = std::move(walked.faults);
    }
    match.player_report = player.finish();
    return match;
}

/// An illegal guess, or too many, can only be the strategy's own doing.
bool could_be_the_machines_fault(const Match& match) {
    return match.player_report.status == players::PlayerStatus::broken ||
           std::ranges::any_of(match.faults, [](const Fault& fault) {
               return fault.verdict != Verdict::out_of_guesses &&
                      fault.verdict != Verdict::illegal_guess;
           });
}

} // namespace

Score Match::score(int guess_limit) const {
    Score sum{.guess_limit = guess_limit};
    for (const Tree& tree : trees) {
        sum += score_tree(tree, guess_limit);
    }
    return sum;
}

std::vector<HardSecret> Match::hardest_secrets(std::size_t count, const GameRules& rules) const {
    std::vector<HardSecret> hardest;
    for (const Tree& tree : trees) {
        std::ranges::copy(game::hardest_secrets(tree, count, rules.code_order()),
                          std::back_inserter(hardest));
    }
    std::ranges::sort(hardest, {}, [&](const HardSecret& hard) {
        return std::pair(-hard.guesses, rules.code(hard.secret));
    });
    hardest.resize(std::min(count, hardest.size()));
    return hardest;
}

Match play_match(const MatchPlan& plan, languages::Builder& builder) {
    const entries::ResolvedEntry resolved =
        entries::resolve(plan.entry, plan.settings.rules, builder);
    players::PlayerSetup player_setup =
        make_player_setup(resolved, plan.settings, plan.round, builder);
    player_setup.stop_at_timeout = plan.stop_at_timeout;
    player_setup.setup.clock_ahead_seconds = (plan.round - 1) * seconds_between_rounds;
    player_setup.may_copy_loop = !plan.entry.bundled;
    const std::size_t games = games_per_round(plan.settings);
    // A plugin answers for all its games at once, so only private secrets are worth remembering.
    if (!player_setup.program && !plan.entry.bundled &&
        games < plan.settings.rules.count_secrets()) {
        sandbox::refresh_access_times(player_setup.setup.policy);
    }
    const auto [method, player] = players::choose_method(
        player_setup, games,
        plan.first_round != nullptr ? std::optional(plan.first_round->method) : std::nullopt);
    Match match = player ? play_positions(*player, player_setup, plan)
                         : play_whole_games(player_setup, method, plan);
    // In a later round this is only a fault, or an entry could drop the rounds that go badly.
    if (players::PlayerReport& report = match.player_report;
        report.needs_list && plan.first_round == nullptr) {
        report.status = players::PlayerStatus::unsupported;
        report.reason = players::too_large_to_list;
        return {std::move(report)};
    }
    if (plan.round == 1 && !plan.entry.bundled) {
        check_repeatability(match, player_setup, method);
    }
    if (!player_setup.broken && (match.inconsistent_guess || could_be_the_machines_fault(match))) {
        require_working_machine(resolved, plan.settings, builder);
    }
    return match;
}

int rounds_to_play(const config::Settings& settings, const players::PlayerReport& first) {
    const bool varies = first.drew_random || !first.repeats ||
                        std::holds_alternative<config::Sample>(settings.secrets);
    return first.status == players::PlayerStatus::played && varies ? settings.rounds : 1;
}

void require_played(const std::string& name, const players::PlayerReport& player_report) {
    if (player_report.status != players::PlayerStatus::played) {
        throw std::runtime_error(fmt::format("{} is {}: {}", printable(name),
                                             name_of(player_report.status),
                                             printable_lines(player_report.reason)));
    }
}

} // namespace bullpen::tournament
