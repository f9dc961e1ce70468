// Finds the guess whose part sizes have the least cost. The SDK offers this to every plugin.
#pragma once

#include "game/rules.hpp"

#include <memory>

namespace bullpen::search {

class DigitSearch;
class ListSearch;

/// Makes a cost that is the sum or the maximum (`kind`) of `of_part` over the sizes of the parts.
constexpr bullpen_cost cost_by_part(int kind, double (*of_part)(void*, int)) {
    return {sizeof(bullpen_cost), kind, nullptr, of_part, nullptr, 0};
}

/// Holds what can be prepared once for a set of rules.
class Search {
public:
    /// `codes` is rules.secrets(), and outlives the search.
    Search(const GameRules& rules, std::span<const CodeId> codes);
    ~Search();

    /// The legal guess of least cost, as plugin.h defines it. `candidates` are the codes that fit
    /// `history`, ascending, and not empty. Throws std::domain_error if the cost returns a number
    /// that isn't finite.
    CodeId best_guess(std::span<const PackedTurn> history, std::span<const CodeId> candidates,
                      const bullpen_cost& cost);

private:
    // It has one of these.
    std::unique_ptr<DigitSearch> digits_;
    std::unique_ptr<ListSearch> list_;
};

} // namespace bullpen::search
