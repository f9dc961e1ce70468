// The search for the best guess in a game from a list. It has no symmetry to use, so it scores each
// guess, and stops as soon as one reaches the lower bound.
#pragma once

#include "search/best_guess_so_far.hpp"
#include "search/entropy_bound.hpp"
#include "search/legal_guesses.hpp"

namespace bullpen::search {

class ListSearch {
public:
    explicit ListSearch(const GameRules& rules,
                        const InstructionSet& set = instruction_sets().front());

    /// See Search::best_guess.
    CodeId best_guess(std::span<const PackedTurn> history, std::span<const CodeId> candidates,
                      const bullpen_cost& cost);

private:
    void try_guess(CodeId guess);
    /// These leave every count at zero again.
    bool may_be_cheaper(std::span<const AnswerId> answers);
    void list_sizes(std::span<const AnswerId> answers);

    ListScorer scorer_;
    LegalGuesses legal_guesses_;
    BestGuessSoFar best_;
    EntropyBound entropy_bound_;
    std::size_t answer_ids_;
    std::vector<std::uint32_t> counts_; ///< two rows, by answer
    std::vector<std::int32_t> sizes_;
};

} // namespace bullpen::search
