#include "tournament/match/repeat_check.hpp"

#include "players/position_player.hpp"

#include <algorithm>
#include <chrono>

namespace bullpen::tournament {
namespace {

using Indices = std::vector<std::uint32_t>;

struct Difference {
    std::uint32_t node;
    std::optional<Code> guess;
};

/// The other verdicts come from a limit, and say nothing of what it would have guessed.
bool is_own_reply(std::optional<Verdict> verdict) {
    return !verdict || verdict == Verdict::illegal_guess || verdict == Verdict::error ||
           verdict == Verdict::crash || verdict == Verdict::forbidden;
}

std::optional<Code> guess_in(const Node& node, const Rules& rules) {
    return node.verdict ? std::nullopt : std::optional(unpack(node.guess, rules.length));
}

std::optional<Code> guess_in(const referee::Reply& reply, const Rules& rules) {
    const Code* guess = std::get_if<Code>(&reply);
    return guess != nullptr && rules.allows_guess(*guess) ? std::optional(*guess) : std::nullopt;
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
    const Rules& rules = player_setup.setup.rules;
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
            const std::optional<Code> guess = guess_in(replies[i], rules);
            if ((failure == nullptr || is_own_reply(failure->verdict)) &&
                guess != guess_in(tree[node], rules) && (!nearest || node < nearest->node)) {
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

} // namespace

players::PlayerSetup setup_for_checks(players::PlayerSetup setup,
                                      const players::PlayerReport& match) {
    double& seconds = setup.limits.match_seconds;
    seconds = std::max(seconds - match.cpu_seconds, seconds / 4);
    setup.stop_at_timeout = true;
    setup.mentions_chance &= !match.drew_random; // It is known to be random already.
    // A program may take its seed from the date, which stays the same for a second.
    setup.setup.policy.traces_date |= setup.mentions_chance;
    return setup;
}

std::optional<InconsistentGuess> find_inconsistent_guess(players::PlayerSetup player_setup,
                                                         const Tree& tree) {
    const Indices order = tree.empty() ? Indices() : last_first(tree);
    if (order.empty()) {
        return std::nullopt;
    }
    player_setup.setup.clock_ahead_seconds += repeat_clock_seconds;
    const std::optional<Difference> in_other_order = ask_again(player_setup, tree, order);
    std::optional<Difference> in_same_order =
        in_other_order ? ask_again(player_setup, tree, as_played(tree)) : std::nullopt;
    if (!in_same_order && player_setup.mentions_chance) {
        in_same_order = ask_many_workers(player_setup, tree);
    }
    const std::optional<Difference> difference = in_other_order ? in_other_order : in_same_order;
    if (!difference) {
        return std::nullopt;
    }
    const Rules& rules = player_setup.setup.rules;
    PackedHistory path;
    history_of_node(tree, difference->node, path);
    return InconsistentGuess{.cause = in_same_order ? InconsistentGuess::Cause::chance
                                                    : InconsistentGuess::Cause::order,
                             .history = turns_of(path, rules.length),
                             .first = guess_in(tree[difference->node], rules),
                             .second = difference->guess};
}

bool uses_its_seeds(players::PlayerSetup player_setup, const Tree& tree) {
    player_setup.setup.key = hash_fields({"other seeds", hex(player_setup.setup.key)});
    return !tree.empty() && ask_again(player_setup, tree, last_first(tree)).has_value();
}

} // namespace bullpen::tournament
