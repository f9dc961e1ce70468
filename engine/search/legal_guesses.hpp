// The guesses that a hard mode leaves.
#pragma once

#include "search/list_scorer.hpp"

namespace bullpen::search {

/// It keeps to the list, even if guesses are free. All its lists are in ascending order.
class LegalGuesses {
public:
    /// The rules must have a list.
    explicit LegalGuesses(const GameRules& rules);

    /// They are valid until the next call. It is quickest if the history begins as the last did.
    std::span<const CodeId> after(std::span<const PackedTurn> history);

private:
    void keep_legal(PackedTurn turn, std::span<const CodeId> earlier, std::vector<CodeId>& kept);

    ListScorer scorer_;
    GameRules rules_;
    PackedHistory history_;
    /// By the number of turns of `history_`. Later ones are only spare memory.
    std::vector<std::vector<CodeId>> guesses_;
    std::vector<std::optional<bool>> is_legal_; ///< by the answer that a code gives to the turn
};

} // namespace bullpen::search
