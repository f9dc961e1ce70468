#include "players/choose_method.hpp"

#include "game/rules.hpp"
#include "players/program/position_server.hpp"
#include "players/running_game.hpp"
#include "referee/walk.hpp"

#include <algorithm>

namespace bullpen::players {
namespace {

/// So few games are copied in a moment, whatever the loop does.
constexpr std::size_t few_games = 100;
constexpr std::size_t most_practice_games = 10'000;

bool can_be_traced(const PlayerSetup& setup) {
    try {
        MatchState match(setup);
        start_game(match, false);
        return true;
    } catch (const sandbox::CannotTrace&) {
        return false;
    }
}

/// The CPU time of one copy, if the loop can be copied after its first guess.
std::optional<double> cost_of_a_copy(const PlayerSetup& setup) {
    constexpr int tries = 10;
    // A copy that plays also pays for the pages that it changes, and for its end.
    constexpr double whole_cost = 3;
    MatchState match(setup);
    std::unique_ptr<RunningGame> process = start_game(match, false);
    if (!std::holds_alternative<Code>(process->guess({}))) {
        return std::nullopt;
    }
    const double before = match.budget().cpu_seconds();
    {
        const sandbox::Budget::EngineWork counted(match.budget());
        for (int copy = 0; copy < tries; ++copy) {
            process->copy();
        }
    }
    process.reset();
    return whole_cost * (match.budget().cpu_seconds() - before) / tries;
}

/// The CPU time of running the loop again up to the end of a game, where there is little left to
/// work out.
double cost_of_a_replay(PositionPlayer& player, const GameRules& rules) {
    constexpr std::size_t most_turns = 8;
    constexpr std::size_t tries = 5;
    const CodeId secret = practice_secrets(rules, 2).back();
    PackedHistory position;
    while (position.size() < most_turns) {
        const std::optional<CodeId> guess =
            legal_guess(player.ask({&position, 1}).front(), position, rules);
        if (!guess || *guess == secret) {
            break;
        }
        position.push_back({*guess, rules.answer(*guess, secret)});
    }
    const double before = player.cpu_seconds();
    player.ask(std::vector(tries, position));
    return (player.cpu_seconds() - before) / tries;
}

/// A loop that can be replayed makes the same guesses when it is copied, so only the cost differs.
/// Both costs are measured here, so a slower machine makes the same choice.
bool should_replay(PlayerSetup setup, std::size_t games) {
    setup.stop_at_timeout = true;
    const GameRules& rules = setup.setup.rules;
    const std::optional<double> copy_seconds = cost_of_a_copy(setup);
    PositionPlayer player(setup);
    if (!copy_seconds || player.report().status != PlayerStatus::played) {
        return true; // Copying would gain nothing.
    }
    if (cost_of_a_replay(player, rules) > *copy_seconds) {
        return false;
    }
    // One that keeps state, or catches the exception that stops it, fails when it is replayed.
    const referee::Walk practice =
        referee::walk(rules, practice_secrets(rules, std::min(games, most_practice_games)),
                      setup.limits.guesses, player);
    return std::ranges::all_of(practice.faults, [](const Fault& fault) {
        return fault.verdict == Verdict::illegal_guess || fault.verdict == Verdict::out_of_guesses;
    });
}

} // namespace

ChosenMethod choose_method(const PlayerSetup& setup, std::size_t games,
                           std::optional<PlayMethod> earlier) {
    if (setup.program) {
        if (earlier ? earlier == PlayMethod::position_server : is_position_server(setup)) {
            return {PlayMethod::position_server, std::make_unique<PositionPlayer>(setup)};
        }
        return {setup.program->console.copy && !setup.program->has_threads
                    ? PlayMethod::copies
                    : PlayMethod::process_per_game};
    }
    if (earlier && earlier != PlayMethod::plugin) {
        return {PlayMethod::copies};
    }
    // A copy can't start a thread or a process, as a plugin may with the sandbox off.
    const bool is_quick_to_copy = games <= (setup.worker.inherit ? 1 : few_games);
    auto player = std::make_unique<PositionPlayer>(setup);
    if (!earlier && setup.may_copy_loop && player->is_loop() && can_be_traced(setup) &&
        (is_quick_to_copy || !should_replay(setup, games))) {
        return {PlayMethod::copies};
    }
    return {PlayMethod::plugin, std::move(player)};
}

std::vector<CodeId> practice_secrets(const GameRules& rules, std::size_t count) {
    if (!rules.can_be_listed()) {
        return rules.sample(std::min(count, rules.count_secrets()),
                            RandomStream(hash_fields({"practice"}), ""));
    }
    const std::vector<CodeId> codes = rules.secrets();
    count = std::min(count, codes.size());
    std::vector<CodeId> some;
    some.reserve(count);
    for (std::size_t i = 0; i < count; ++i) {
        some.push_back(codes[((2 * i) + 1) * codes.size() / (2 * count)]);
    }
    return some;
}

} // namespace bullpen::players
