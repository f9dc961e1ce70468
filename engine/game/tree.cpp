#include "game/tree.hpp"

#include <algorithm>

namespace bullpen::inline game {

void history_of_node(const Tree& tree, std::uint32_t node, PackedHistory& history) {
    history.clear();
    for (; node != 0; node = tree[node].parent) {
        PackedTurn& turn = history.emplace_back(); // Filling it in place is faster.
        turn.guess = tree[tree[node].parent].guess;
        turn.answer = tree[node].answer;
    }
    std::ranges::reverse(history);
}

std::span<const Node> children_of(const Tree& tree, std::uint32_t node) {
    return std::ranges::equal_range(std::span(tree).subspan(1), node, {}, &Node::parent);
}

std::optional<std::uint32_t> child_after(const Tree& tree, std::uint32_t node, AnswerId answer) {
    const std::span<const Node> children = children_of(tree, node);
    const auto child = std::ranges::partition_point(
        children, [&](const Node& each) { return each.answer < answer; });
    return child != children.end() && child->answer == answer
               ? std::optional(std::uint32_t(&*child - tree.data()))
               : std::nullopt;
}

void drop_abandoned_branches(Tree& tree) {
    std::vector<bool> needed(tree.size()); // True if some game from this node wasn't abandoned.
    for (std::size_t index = tree.size(); index-- > 0;) {
        const Node& node = tree[index];
        if (needed[index] || node.solves || (node.verdict && node.verdict != Verdict::abandoned)) {
            needed[index] = needed[node.parent] = true;
        }
    }
    std::vector<std::uint32_t> new_index(tree.size());
    std::uint32_t kept = 0;
    for (std::size_t index = 0; index < tree.size(); ++index) {
        Node node = tree[index];
        if (index != 0 && !needed[node.parent]) {
            continue;
        }
        node.parent = new_index[node.parent];
        if (!needed[index]) {
            node.guess = 0;
            node.verdict = Verdict::abandoned;
        }
        new_index[index] = kept;
        tree[kept++] = node;
    }
    tree.resize(kept);
    tree.shrink_to_fit();
}

Score score_tree(const Tree& tree, int guess_limit) {
    Score score{.guess_limit = guess_limit};
    std::size_t depth = 0;
    std::size_t level_begin = 0;
    for (std::size_t index = 0; index < tree.size(); ++index) {
        const Node& node = tree[index];
        if (index != 0 && node.parent >= level_begin) {
            ++depth;
            level_begin = index;
        }
        if (node.verdict) {
            score.verdicts[*node.verdict] += node.games;
        } else if (node.solves) {
            score.histogram.resize(depth + 1);
            ++score.histogram[depth];
        }
    }
    return score;
}

std::vector<HardSecret> hardest_secrets(const Tree& tree, std::size_t count,
                                        const CodeOrder& is_lower) {
    std::vector<HardSecret> solved;
    PackedHistory history;
    // The longest games end in the last nodes. Go backwards, and stop only between two levels.
    for (std::size_t index = tree.size(); index-- > 0 && count > 0;) {
        if (tree[index].solves) {
            history_of_node(tree, index, history);
            const int guesses = int(history.size()) + 1;
            if (solved.size() >= count && guesses < solved.back().guesses) {
                break;
            }
            solved.push_back({tree[index].guess, guesses});
        }
    }
    std::vector<HardSecret> hardest(std::min(count, solved.size()));
    std::ranges::partial_sort_copy(solved, hardest, [&](const HardSecret& a, const HardSecret& b) {
        return a.guesses != b.guesses ? a.guesses > b.guesses : is_lower(a.secret, b.secret);
    });
    return hardest;
}

} // namespace bullpen::inline game
