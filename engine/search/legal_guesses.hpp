// The guesses that a hard mode leaves.
#pragma once

#include "search/list_scorer.hpp"

#include <unordered_map>

namespace bullpen::search {

/// It keeps to the list, even if guesses are free. Its results are valid until the next call.
class LegalGuesses {
public:
    /// A bit for each guess, in their order.
    using Bits = std::vector<std::uint32_t>;

    /// The rules must have a list. The guesses are in ascending order.
    explicit LegalGuesses(const GameRules& rules) : LegalGuesses(rules, rules.guesses()) {}
    /// `order` has all the guesses.
    LegalGuesses(const GameRules& rules, std::vector<CodeId> order);

    // Each guess of the history must have been legal in its turn.
    std::span<const CodeId> after(std::span<const PackedTurn> history);
    const Bits& bits_after(std::span<const PackedTurn> history);

private:
    const Bits& keeping_hints(PackedTurn last);
    /// The guesses that have the symbol in this place, or else at least so many times.
    const Bits& guesses_with(int symbol, std::optional<int> place, int times);
    const Bits& fitting(std::span<const PackedTurn> history);
    void list(const Bits& bits);

    ListScorer scorer_;
    GameRules rules_;
    std::vector<CodeId> order_;
    std::vector<CodeId> listed_;
    std::vector<std::uint32_t> listed_indices_;
    std::unordered_map<std::uint64_t, Bits> by_hint_;
    Bits with_hints_;
    /// The first has every guess. The others follow the turns of `history_`, in the strict mode.
    std::vector<Bits> by_turns_;
    PackedHistory history_;
};

/// Returns a number that is the same for two histories only if they leave the same guesses.
/// `earlier` is that of the history without this last turn, and 0 for the empty one.
std::uint64_t hash_of_legal_guesses(std::uint64_t earlier, PackedTurn last, const GameRules& rules);

} // namespace bullpen::search
