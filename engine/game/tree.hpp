// The tree that a strategy played: a node for each position that some secret reached.
#pragma once

#include "game/history.hpp"
#include "game/score.hpp"

#include <functional>
#include <optional>
#include <span>

namespace bullpen::inline game {

struct Node {
    std::uint32_t parent = 0;
    std::uint32_t games = 0;          ///< how many secrets reach this position
    CodeId guess = 0;                 ///< unused if there is a verdict
    AnswerId answer : 15 = 0;         ///< the answer to the parent's guess
    bool solves : 1 = false;          ///< the guess is one of those secrets
    std::optional<Verdict> verdict{}; ///< all of its games end here, unsolved

    friend bool operator==(const Node&, const Node&) = default;
};

static_assert(sizeof(Node) == 16, "a match may have millions");

/// The nodes are in breadth-first order: the root, and then ascending by (parent, answer).
using Tree = std::vector<Node>;

/// Overwrites `history` with the turns that lead to the node.
void history_of_node(const Tree& tree, std::uint32_t node, PackedHistory& history);

std::span<const Node> children_of(const Tree& tree, std::uint32_t node);

/// The index of the position that follows this answer, if some game reached it.
std::optional<std::uint32_t> child_after(const Tree& tree, std::uint32_t node, AnswerId answer);

/// Cuts each branch at the first position whose games were all abandoned. The score is unchanged.
void drop_abandoned_branches(Tree& tree);

Score score_tree(const Tree& tree, int guess_limit);

struct HardSecret {
    CodeId secret;
    int guesses;

    friend bool operator==(const HardSecret&, const HardSecret&) = default;
};

/// GameRules::code_order.
using CodeOrder = std::function<bool(CodeId, CodeId)>;

/// Returns up to `count` solved secrets, those with the most guesses first. Ties go to the lowest.
std::vector<HardSecret> hardest_secrets(const Tree& tree, std::size_t count,
                                        const CodeOrder& is_lower = std::less());

} // namespace bullpen::inline game
