#include "tournament/match/match_file.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

namespace bullpen::tournament {
namespace {

/// Of the formats 1 to 3. They differ mostly in the parts that each adds at the end.
constexpr std::array<std::string_view, 3> signatures{"bullpen match 1\n", "bullpen match 2\n",
                                                     "bullpen match 3\n"};
constexpr std::string_view signature = signatures.back();

// A node's fate is one of these, or 2 + its verdict.
constexpr std::uint8_t goes_on = 0;
constexpr std::uint8_t solves = 1;
constexpr std::uint8_t first_verdict = 2;

/// It has more if its answer takes two bytes, or its guess is in no list.
constexpr std::size_t node_bytes = 14;

void require(bool condition) {
    if (!condition) {
        throw Malformed("it holds an impossible match");
    }
}

template <class Items, class Put>
void put_list(std::string& bytes, const Items& items, Put put_item) {
    put(bytes, std::uint32_t(items.size()));
    for (const auto& item : items) {
        put_item(bytes, item);
    }
}

/// Reserves nothing, as the count is untrusted.
template <class Take> auto take_list(ByteReader& reader, Take take_item) {
    std::vector<decltype(take_item(reader))> items;
    for (auto left = reader.take<std::uint32_t>(); left > 0; --left) {
        items.push_back(take_item(reader));
    }
    return items;
}

Verdict verdict_from(int number) {
    require(number < std::ssize(verdict_names));
    return Verdict(number);
}

void put_player_report(std::string& bytes, const players::PlayerReport& player_report) {
    put(bytes, player_report.status);
    put(bytes, std::uint8_t(player_report.drew_random));
    put(bytes, std::bit_cast<std::uint64_t>(player_report.cpu_seconds));
    put_text(bytes, player_report.reason);
    put_text(bytes, player_report.description);
    put_text(bytes, player_report.output);
    put_list(bytes, player_report.options_read, put_text);
}

players::PlayerReport take_player_report(ByteReader& reader) {
    players::PlayerReport player_report;
    player_report.status = reader.take<players::PlayerStatus>();
    player_report.drew_random = reader.take<std::uint8_t>() != 0;
    player_report.cpu_seconds = reader.take<double>();
    require(player_report.status <= players::PlayerStatus::broken &&
            std::isfinite(player_report.cpu_seconds));
    player_report.reason = reader.take_text();
    player_report.description = reader.take_text();
    player_report.output = reader.take_text();
    for (const std::string_view name : take_list(reader, std::mem_fn(&ByteReader::take_text))) {
        player_report.options_read.emplace(name);
    }
    return player_report;
}

void put_tree(std::string& bytes, std::span<const Node> tree, const GameRules& rules) {
    put_list(bytes, tree, [&](std::string& out, const Node& node) {
        const std::uint8_t unforfeited = node.solves ? solves : goes_on;
        put(out, std::array{node.parent, node.games});
        rules.put_turn(out, {node.guess, node.answer});
        put(out, node.verdict ? std::uint8_t(first_verdict + int(*node.verdict)) : unforfeited);
    });
}

Tree take_tree(ByteReader& nodes, const GameRules& rules) {
    const std::size_t count = nodes.take<std::uint32_t>();
    require(count * node_bytes <= nodes.size());
    Tree tree(count);
    for (Node& node : tree) {
        node.parent = nodes.take<std::uint32_t>();
        node.games = nodes.take<std::uint32_t>();
        node.guess = rules.take_code(nodes);
        node.answer = rules.take_answer(nodes);
        const auto fate = nodes.take<std::uint8_t>();
        node.solves = fate == solves;
        if (fate >= first_verdict) {
            node.verdict = verdict_from(fate - first_verdict);
        }
    }
    return tree;
}

void put_history(std::string& bytes, const PackedHistory& history, const GameRules& rules) {
    put_list(bytes, history, std::bind_front(&GameRules::put_turn, &rules));
}

PackedHistory take_history(ByteReader& reader, const GameRules& rules) {
    return take_list(reader, std::bind_front(&GameRules::take_turn, &rules));
}

void put_fault(std::string& bytes, const Fault& fault, const GameRules& rules) {
    put(bytes, fault.verdict);
    rules.put_code(bytes, fault.secret);
    put(bytes, fault.games);
    put_text(bytes, fault.message);
    put_history(bytes, fault.history, rules);
}

Fault take_fault(ByteReader& reader, const GameRules& rules, int format) {
    Fault fault{.verdict = verdict_from(reader.take<std::uint8_t>())};
    reader.take_bytes(format < 3 ? 1 : 0); // the length of a code
    fault.secret = rules.take_code(reader);
    fault.games = reader.take<std::uint32_t>();
    fault.message = reader.take_text();
    fault.history = take_history(reader, rules);
    return fault;
}

void put_advice(std::string& bytes, const players::DialogueAdvice& advice) {
    put(bytes, advice.cause);
    put_text(bytes, advice.value);
    put_text(bytes, advice.reply);
    put_text(bytes, advice.output);
    put_text(bytes, advice.taken);
    put_text(bytes, advice.meant);
}

players::DialogueAdvice take_advice(ByteReader& reader) {
    const auto cause = reader.take<players::DialogueAdvice::Cause>();
    require(cause <= players::DialogueAdvice::Cause::doubtful_word);
    return {.cause = cause,
            .value = std::string(reader.take_text()),
            .reply = std::string(reader.take_text()),
            .output = std::string(reader.take_text()),
            .taken = std::string(reader.take_text()),
            .meant = std::string(reader.take_text())};
}

void put_inconsistent_guess(std::string& bytes, const InconsistentGuess& found,
                            const GameRules& rules) {
    put(bytes, found.cause);
    for (const std::optional<CodeId>& guess : {found.first, found.second}) {
        put(bytes, std::uint8_t(guess.has_value()));
        rules.put_code(bytes, guess.value_or(0));
    }
    put_history(bytes, found.history, rules);
}

InconsistentGuess take_inconsistent_guess(ByteReader& reader, const GameRules& rules) {
    InconsistentGuess found{};
    found.cause = reader.take<InconsistentGuess::Cause>();
    require(found.cause <= InconsistentGuess::Cause::chance);
    for (std::optional<CodeId>* guess : {&found.first, &found.second}) {
        const bool is_legal = reader.take<std::uint8_t>() != 0;
        const CodeId id = rules.take_code(reader);
        *guess = is_legal ? std::optional(id) : std::nullopt;
    }
    found.history = take_history(reader, rules);
    return found;
}

/// In breadth-first order, and each game that reaches a node ends there or goes on to one child.
void check_tree(const Tree& tree) {
    std::size_t child = 1;
    for (std::size_t index = 0; index < tree.size(); ++index) {
        const Node& node = tree[index];
        require(index < child && node.games > 0 && node.games <= max_codes);
        std::uint64_t games = node.verdict ? node.games : std::uint64_t(node.solves);
        for (const std::size_t first = child; child < tree.size() && tree[child].parent == index;
             ++child) {
            require(child == first || tree[child].answer > tree[child - 1].answer);
            games += tree[child].games;
        }
        require(games == node.games);
    }
}

/// Each tree has the games of as many secrets as name it.
void check_trees(const Match& match) {
    const std::vector<Tree>& trees = match.trees;
    std::vector<std::uint32_t> games(trees.size());
    for (const std::uint32_t index : match.tree_of_secret) {
        require(index < trees.size());
        ++games[index];
    }
    for (std::size_t index = 0; index < trees.size(); ++index) {
        const Tree& tree = trees[index];
        require(!tree.empty() && games[index] == (trees.size() == 1 ? 0 : tree.front().games));
        check_tree(tree);
    }
}

} // namespace

std::string encode_match(const Match& match, std::string_view name, const GameRules& rules) {
    std::string body;
    put_player_report(body, match.player_report);
    constexpr std::size_t room_for_the_rest = 4096;
    // The file has the first tree apart from the others, as format 1 had only one.
    const std::span<const Tree> trees = match.trees;
    const std::span<const Node> first = trees.empty() ? std::span<const Node>() : trees.front();
    body.reserve(body.size() + (first.size() * node_bytes) + room_for_the_rest);
    put_tree(body, first, rules);
    put_list(body, match.faults,
             [&](std::string& out, const Fault& fault) { put_fault(out, fault, rules); });
    put(body, std::uint8_t(match.player_report.repeats));
    put(body, match.player_report.method);
    put_list(body, trees.subspan(trees.empty() ? 0 : 1),
             [&](std::string& out, const Tree& tree) { put_tree(out, tree, rules); });
    put_list(body, match.tree_of_secret, put<std::uint32_t>);
    put(body, match.player_report.cause);
    put(body, std::uint8_t(match.player_report.ran_out_of_time));
    put_list(body, match.player_report.advice, put_advice);
    put(body, std::uint8_t(match.inconsistent_guess.has_value()));
    if (match.inconsistent_guess) {
        put_inconsistent_guess(body, *match.inconsistent_guess, rules);
    }
    std::string head(signature);
    put(head, hash_fields({name, body}));
    return std::move(body.insert(0, head));
}

Match decode_match(std::string_view bytes, std::string_view name, const GameRules& rules) {
    ByteReader reader(bytes);
    const auto* known = std::ranges::find(signatures, reader.take_bytes(signature.size()));
    if (known == signatures.end()) {
        throw Malformed("it is not a match in a format that this version knows");
    }
    const auto checksum = reader.take<Digest>();
    const std::string_view body = bytes.substr(signature.size() + sizeof checksum);
    if (checksum != hash_fields({name, body})) {
        throw Malformed("its checksum is wrong");
    }
    return decode_match_body(body, rules, int(known - signatures.begin()) + 1);
}

Match decode_match_body(std::string_view body, const GameRules& rules, int format) {
    ByteReader reader(body);
    Match match{take_player_report(reader)};
    if (Tree first = take_tree(reader, rules); !first.empty()) {
        match.trees.push_back(std::move(first));
    }
    match.faults = take_list(reader, [&](ByteReader& in) { return take_fault(in, rules, format); });
    if (format > 1) {
        match.player_report.repeats = reader.take<std::uint8_t>() != 0;
        match.player_report.method = reader.take<players::PlayMethod>();
        std::ranges::move(take_list(reader, [&](ByteReader& in) { return take_tree(in, rules); }),
                          std::back_inserter(match.trees));
        match.tree_of_secret = take_list(reader, std::mem_fn(&ByteReader::take<std::uint32_t>));
        require(match.player_report.method <= players::PlayMethod::process_per_game);
    }
    if (format > 2) {
        match.player_report.cause = reader.take<languages::BrokenCause>();
        require(match.player_report.cause <= languages::last_broken_cause);
        match.player_report.ran_out_of_time = reader.take<std::uint8_t>() != 0;
        match.player_report.advice = take_list(reader, take_advice);
        if (reader.take<std::uint8_t>() != 0) {
            match.inconsistent_guess = take_inconsistent_guess(reader, rules);
        }
    }
    require(reader.empty() &&
            match.trees.empty() == (match.player_report.status != players::PlayerStatus::played));
    check_trees(match);
    return match;
}

} // namespace bullpen::tournament
