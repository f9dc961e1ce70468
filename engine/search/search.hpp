// Finds the guess whose part sizes have the least cost. The SDK offers this to every plugin.
#pragma once

#include "game/rules.hpp"
#include "search/kernel.hpp"

#include <memory>

namespace bullpen::search {

/// Makes a cost that is the sum or the maximum (`kind`) of `of_part` over the sizes of the parts.
constexpr bullpen_cost cost_by_part(int kind, double (*of_part)(void*, int)) {
    return {sizeof(bullpen_cost), kind, nullptr, of_part, nullptr, 0};
}

/// Holds what can be prepared once for a set of rules.
class Search {
public:
    /// `codes` is rules.secrets(), and outlives the search.
    Search(const GameRules& rules, std::span<const PackedCode> codes,
           const InstructionSet& set = instruction_sets().front());
    ~Search();

    /// The legal guess of least cost, as plugin.h defines it. `candidates` are exactly the codes
    /// that fit `history`, ascending, and not empty. Throws std::domain_error if the cost
    /// returns a number that isn't finite.
    PackedCode best_guess(std::span<const Turn> history, std::span<const PackedCode> candidates,
                          const bullpen_cost& cost);

private:
    class State;
    std::unique_ptr<State> state_;
};

} // namespace bullpen::search
