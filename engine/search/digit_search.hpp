// The search for the best guess in a game of packed digits, with bulls and cows.
#pragma once

#include "search/kernel.hpp"

#include <memory>

namespace bullpen::search {

class DigitSearch {
public:
    /// `codes` is all_codes(rules), and outlives the search.
    DigitSearch(const Rules& rules, std::span<const PackedCode> codes,
                const InstructionSet& set = instruction_sets().front());
    ~DigitSearch();

    /// See Search::best_guess.
    PackedCode best_guess(std::span<const PackedTurn> history,
                          std::span<const PackedCode> candidates, const bullpen_cost& cost);

private:
    class State;
    std::unique_ptr<State> state_;
};

} // namespace bullpen::search
