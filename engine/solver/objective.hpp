// What a search minimises. Every question that `solve` answers is one of these.
//
// Each game pays a price for each guess that it takes. A tree's cost is the sum over the secrets,
// each multiplied by its count.
#pragma once

#include "game/counted_secrets.hpp"
#include "game/tree.hpp"

namespace bullpen::solver {

using Cost = std::int64_t;

/// The cost of breaking the limit on guesses. It is more than twice any real cost.
constexpr Cost impossible = (Cost{1} << 56) - 1;

struct Objective {
    /// Without these, each code counts once. Other secrets cost nothing, and have no limit.
    std::optional<CountedSecrets> secrets{};
    /// The price of a game's first guess, its second, and so on. The last holds for all later ones.
    std::vector<Cost> prices{1};
    std::optional<int> max_guesses{};
    bool candidates_only = false;
    std::optional<CodeId> opening{}; ///< Every game must begin with this guess.

    /// The price of the guess that follows `turns` guesses.
    Cost price(int turns) const {
        return max_guesses && turns >= *max_guesses
                   ? impossible
                   : prices[std::min(std::size_t(turns), prices.size() - 1)];
    }

    /// The tree must solve every secret.
    Score score(const Tree& tree) const;
    Cost cost(const Tree& tree) const;
};

/// Multiplies without overflow.
constexpr Cost times(Cost count, Cost cost) {
    return count > 0 && cost >= impossible ? impossible : count * cost;
}

/// Only the games that take `guesses` guesses cost anything, and none may take more.
Objective count_longest_games(Objective objective, int guesses);

/// A game costs 2 for each of the opponent's games that is shorter, and 1 for each that is as long.
Objective count_lost_duels(Objective objective, const Score& opponent);

} // namespace bullpen::solver
