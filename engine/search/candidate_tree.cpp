#include "search/candidate_tree.hpp"

#include <algorithm>
#include <utility>

namespace bullpen::search {

CandidateTree::CandidateTree(const GameRules& rules, std::span<const CodeId> codes)
    : codes_(codes.begin(), codes.end()), nodes_{{.begin = 0, .size = std::uint32_t(codes.size())}},
      splitter_(rules) {
    constexpr std::size_t most_reserved = 8192; // It counts against the plugin's memory.
    nodes_.reserve(std::min(2 * codes.size(), most_reserved));
}

std::span<const CodeId> CandidateTree::at(const PackedHistory& history) {
    const auto is_same = [](PackedTurn turn, const Step& step) { return turn == step.turn; };
    path_.erase(std::ranges::mismatch(history, path_, is_same).in2, path_.end());
    std::uint32_t index = path_.empty() ? 0 : path_.back().node;
    for (const PackedTurn& turn : std::span(history).subspan(path_.size())) {
        if (nodes_[index].children == 0 || nodes_[index].guess != turn.guess) {
            split(index, turn.guess);
        }
        const std::span children(&nodes_[nodes_[index].first_child], nodes_[index].children);
        const auto child = std::ranges::lower_bound(children, turn.answer, {}, &Node::answer);
        if (child == children.end() || child->answer != turn.answer) {
            return {};
        }
        index = &*child - nodes_.data();
        path_.push_back({turn, index});
    }
    return undo_split(index);
}

std::span<CodeId> CandidateTree::undo_split(std::uint32_t index) {
    Node& node = nodes_[index];
    const auto own = std::span(codes_).subspan(node.begin, node.size);
    if (std::exchange(node.children, 0) != 0) {
        std::ranges::sort(own);
    }
    return own;
}

void CandidateTree::split(std::uint32_t index, CodeId guess) {
    const std::span<const Part> parts = splitter_.split(undo_split(index), guess);
    Node& node = nodes_[index];
    node.guess = guess;
    node.first_child = nodes_.size();
    node.children = parts.size();
    const std::uint32_t begin = node.begin;
    for (const Part& part : parts) {
        nodes_.push_back({.begin = begin + part.begin, .size = part.size, .answer = part.answer});
    }
}

} // namespace bullpen::search
