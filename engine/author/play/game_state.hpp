// One game so far: its turns, and the codes that still fit them.
#pragma once

#include "game/rules.hpp"

#include <span>

namespace bullpen::author {

/// Always has at least one candidate.
class GameState {
public:
    explicit GameState(const GameRules& rules);

    const GameRules& rules() const { return rules_; }
    const PackedHistory& path() const { return path_; }
    /// In ascending order. The list is empty in a game that is too large to list.
    std::span<const CodeId> candidates() const { return candidates_; }
    bool solved() const;

    /// Returns nothing if some candidate gives this answer to this legal guess. Otherwise returns
    /// the ascending indices of earlier turns that together contradict it, with none to spare. The
    /// list is empty if no code at all gives this answer. In a game that is too large to list, it
    /// finds only those conflicts that need no search.
    std::optional<std::vector<std::size_t>> conflict(PackedTurn turn) const;

    /// The turn must have no conflict.
    void add(PackedTurn turn);
    /// Takes back the last turn, which must exist, and returns its guess.
    CodeId undo();

    /// The guess that leaves the fewest candidates on average, or just some candidate if
    /// the game is too large to list.
    CodeId hint() const;

private:
    std::optional<std::vector<std::size_t>> conflict_without_list(PackedTurn turn) const;
    std::vector<CodeId> fitting(std::vector<CodeId> codes, PackedTurn turn) const;

    GameRules rules_;
    std::vector<CodeId> codes_;
    std::vector<CodeId> candidates_;
    PackedHistory path_;
};

} // namespace bullpen::author
