// Finds the candidates of each position that the referee asks.
#pragma once

#include "game/history.hpp"
#include "search/split.hpp"

namespace bullpen::search {

/// Has a node for each position asked so far. A node's candidates are a range of one array, which
/// its guess splits in place, so a whole level of the tree costs one pass over the codes. Positions
/// may be asked in any order, but parents before children is fastest.
class CandidateTree {
public:
    CandidateTree(const GameRules& rules, std::span<const CodeId> codes);

    /// The candidates are ascending, and stay valid until the next call.
    std::span<const CodeId> at(const PackedHistory& history);

private:
    struct Node {
        std::uint32_t begin;
        std::uint32_t size;
        CodeId guess = 0; ///< the guess that splits it, if it has children
        std::uint32_t first_child = 0;
        AnswerId answer = 0;
        std::uint16_t children = 0;
    };

    struct Step {
        PackedTurn turn;
        std::uint32_t node; ///< the one that it leads to
    };

    std::span<CodeId> undo_split(std::uint32_t index);
    void split(std::uint32_t index, CodeId guess);

    std::vector<CodeId> codes_;
    std::vector<Node> nodes_;
    std::vector<Step> path_; ///< to the last position; the next one usually shares most of it
    Splitter splitter_;
};

} // namespace bullpen::search
