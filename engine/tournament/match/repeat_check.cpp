#include "tournament/match/repeat_check.hpp"

#include "players/choose_method.hpp"
#include "players/position_player.hpp"
#include "tournament/match/play_whole_games.hpp"

#include <algorithm>
#include <chrono>

namespace bullpen::tournament {
namespace {

/// The toss of a coin at start-up goes unseen in so many processes once in a billion times.
constexpr std::size_t starts_to_find_a_coin = 30;

/// The clocks are set ahead by a day, an hour, a minute and a second, since time(0) stays the same
/// for a second.
constexpr std::int64_t repeat_clock_seconds = 86'400 + 3600 + 60 + 1;

using Indices = std::vector<std::uint32_t>;

struct Difference {
    std::uint32_t node;
    std::optional<CodeId> guess;
};

/// The other verdicts come from a limit, and say nothing of what it would have guessed.
bool is_own_reply(std::optional<Verdict> verdict) {
    return !verdict || verdict == Verdict::illegal_guess || verdict == Verdict::error ||
           verdict == Verdict::crash || verdict == Verdict::forbidden;
}

std::optional<CodeId> guess_in(const Node& node) {
    return node.verdict ? std::nullopt : std::optional(node.guess);
}

InconsistentGuess evidence_of(const Tree& tree, Difference difference,
                              InconsistentGuess::Cause cause) {
    InconsistentGuess found{cause, {}, guess_in(tree[difference.node]), difference.guess};
    history_of_node(tree, difference.node, found.history);
    return found;
}

std::size_t positions_to_repeat(const Tree& tree) {
    PackedHistory longest;
    history_of_node(tree, tree.size() - 1, longest);
    return std::min(max_positions_repeated, max_turns_repeated / (longest.size() + 1));
}

Indices last_first(const Tree& tree) {
    Indices replied;
    for (std::uint32_t index = 0; index < tree.size(); ++index) {
        if (is_own_reply(tree[index].verdict)) {
            replied.push_back(index);
        }
    }
    const std::size_t count = std::min(replied.size(), positions_to_repeat(tree));
    Indices spread;
    for (std::size_t i = count; i-- > 0;) {
        spread.push_back(replied[i * replied.size() / count]);
    }
    return spread;
}

/// Stops where a limit struck, as what the worker remembered after that can't be had again.
Indices as_played(const Tree& tree) {
    Indices order;
    const std::size_t count = std::min(tree.size(), positions_to_repeat(tree));
    while (order.size() < count && is_own_reply(tree[order.size()].verdict)) {
        order.push_back(order.size());
    }
    return order;
}

/// The difference nearest the root, when a new worker is asked these nodes in this order.
std::optional<Difference> ask_again(const players::PlayerSetup& player_setup, const Tree& tree,
                                    const Indices& order) {
    constexpr std::size_t batch_size = 1024;
    const GameRules& rules = player_setup.setup.rules;
    players::PositionPlayer player(player_setup);
    if (player.report().status != players::PlayerStatus::played) {
        return player.met_limit_while_loading() ? std::nullopt
                                                : std::optional(Difference{0, std::nullopt});
    }
    std::optional<Difference> nearest;
    std::vector<PackedHistory> batch;
    for (std::size_t first = 0; first < order.size(); first += batch_size) {
        batch.resize(std::min(batch_size, order.size() - first));
        for (std::size_t i = 0; i < batch.size(); ++i) {
            history_of_node(tree, order[first + i], batch[i]);
        }
        const std::vector<referee::Reply> replies = player.ask(batch);
        for (std::size_t i = 0; i < batch.size(); ++i) {
            const std::uint32_t node = order[first + i];
            const auto* failure = std::get_if<referee::Failure>(&replies[i]);
            const std::optional<CodeId> guess = legal_guess(replies[i], batch[i], rules);
            if ((failure == nullptr || is_own_reply(failure->verdict)) &&
                guess != guess_in(tree[node]) && (!nearest || node < nearest->node)) {
                nearest = {node, guess};
            }
        }
    }
    return nearest;
}

/// A choice that is made once, while loading, is often the same in two workers. So many more are
/// asked the first positions, unless that takes long.
std::optional<Difference> ask_many_workers(players::PlayerSetup player_setup, const Tree& tree) {
    constexpr std::size_t most_positions = 1000;
    constexpr std::chrono::seconds longest(2);
    Indices order = as_played(tree);
    order.resize(std::min(order.size(), most_positions));
    double& seconds = player_setup.limits.match_seconds;
    seconds = std::min(seconds, double(longest.count()));
    const auto end = std::chrono::steady_clock::now() + longest;
    for (std::size_t worker = 1;
         worker < starts_to_find_a_coin && std::chrono::steady_clock::now() < end; ++worker) {
        player_setup.setup.clock_ahead_seconds += repeat_clock_seconds;
        if (const auto difference = ask_again(player_setup, tree, order)) {
            return difference;
        }
    }
    return std::nullopt;
}

/// Asks a new worker the tree's positions, last first. If that differs, the order may be the cause.
std::optional<InconsistentGuess> difference_in_positions(const players::PlayerSetup& setup,
                                                         const Tree& tree) {
    const Indices order = last_first(tree);
    if (order.empty()) {
        return std::nullopt;
    }
    const std::optional<Difference> in_other_order = ask_again(setup, tree, order);
    std::optional<Difference> in_same_order =
        in_other_order ? ask_again(setup, tree, as_played(tree)) : std::nullopt;
    if (!in_same_order && setup.mentions_chance) {
        in_same_order = ask_many_workers(setup, tree);
    }
    if (!in_other_order && !in_same_order) {
        return std::nullopt;
    }
    return evidence_of(tree, in_other_order ? *in_other_order : *in_same_order,
                       in_same_order ? InconsistentGuess::Cause::chance
                                     : InconsistentGuess::Cause::order);
}

/// Whether a position server guesses otherwise when its positions have other random seeds.
bool uses_its_seeds(players::PlayerSetup setup, const Tree& tree) {
    setup.setup.key = hash_fields({"other seeds", hex(setup.setup.key)});
    return ask_again(setup, tree, last_first(tree)).has_value();
}

/// The position nearest the root at which one of `others` has another guess than `tree`.
std::optional<InconsistentGuess> difference_between(const Tree& tree,
                                                    const std::vector<Tree>& others) {
    for (const Tree& other : others) {
        std::vector<std::pair<std::uint32_t, std::uint32_t>> shared{{0, 0}};
        for (std::size_t next = 0; next < shared.size(); ++next) {
            const auto [own, theirs] = shared[next];
            if (!tree[own].verdict && !other[theirs].verdict &&
                tree[own].guess != other[theirs].guess) {
                return evidence_of(tree, {own, other[theirs].guess},
                                   InconsistentGuess::Cause::chance);
            }
            for (const Node& child : children_of(other, theirs)) {
                if (const std::optional<std::uint32_t> same =
                        child_after(tree, own, child.answer)) {
                    shared.emplace_back(*same, &child - other.data());
                }
            }
        }
    }
    return std::nullopt;
}

/// Compares the trees with each other, and with some more games in new processes, because copies
/// share every choice that was made before them. Those games are not against the match's own
/// secrets, unless every code is one.
std::optional<InconsistentGuess> difference_in_games(const players::PlayerSetup& setup,
                                                     players::PlayMethod method,
                                                     const Match& match) {
    const Tree& largest = *std::ranges::max_element(match.trees, {}, &Tree::size);
    if (auto found =
            match.trees.size() > 1 ? difference_between(largest, match.trees) : std::nullopt) {
        return found;
    }
    const bool is_copied = match.player_report.method == players::PlayMethod::copies;
    const std::size_t games = match.score(setup.limits.guesses).games();
    const std::size_t wanted = setup.mentions_chance ? starts_to_find_a_coin : 6;
    const std::size_t starts = std::max<std::size_t>(
        4, wanted - std::min(wanted, method == players::PlayMethod::copies ? 0 : games));
    // More games reach more of the positions at which a choice may matter. So each start plays
    // several, for as long as that is cheap.
    constexpr double cheap_seconds = 1;
    const std::size_t games_each = setup.mentions_chance && is_copied ? 16 : 1;
    // The match may never have reached their later positions, so they must meet each other there.
    const GameRules& rules = setup.setup.rules;
    const std::vector<CodeId> practice = players::practice_secrets(
        rules, games_each * (games == rules.count_secrets() ? starts : 2));
    std::vector<std::vector<CodeId>> batches((practice.size() + games_each - 1) / games_each);
    for (std::size_t index = 0; index < practice.size(); ++index) {
        batches[index % batches.size()].push_back(practice[index]);
    }
    players::MatchState state(setup);
    std::vector<Tree> first_trees;
    std::optional<InconsistentGuess> found;
    for (std::size_t start = 0; start < starts && !found && !state.reason_to_abandon(); ++start) {
        const std::size_t batch = start % batches.size();
        if (state.budget().cpu_seconds() > cheap_seconds) {
            batches[batch].resize(1);
        }
        const std::vector<Tree> again = trees_of_games(state, method, batches[batch]).trees;
        found = difference_between(largest, again);
        if (start == batch) {
            first_trees.push_back(again.front());
        } else if (!found) {
            found = difference_between(first_trees[batch], again);
        }
    }
    return found;
}

} // namespace

void check_repeatability(Match& match, players::PlayerSetup setup, players::PlayMethod method) {
    if (match.trees.empty()) {
        return;
    }
    players::PlayerReport& report = match.player_report;
    double& seconds = setup.limits.match_seconds;
    seconds = std::max(seconds - report.cpu_seconds, seconds / 4);
    setup.stop_at_timeout = true;
    setup.mentions_chance &= !report.drew_random; // It is known to be random already.
    setup.setup.clock_ahead_seconds += repeat_clock_seconds;
    setup.setup.policy.traces_date |= setup.mentions_chance;

    const bool plays_games =
        method == players::PlayMethod::copies || method == players::PlayMethod::process_per_game;
    const std::optional<InconsistentGuess> found =
        plays_games ? difference_in_games(setup, method, match)
                    : difference_in_positions(setup, match.trees.front());
    report.repeats = !found;
    if (setup.program && plays_games) {
        // A console program has no other source of random numbers, so this is no fault.
        report.drew_random |= found.has_value();
        return;
    }
    match.inconsistent_guess = found;
    report.drew_random |= setup.program && !found && uses_its_seeds(setup, match.trees.front());
}

} // namespace bullpen::tournament
