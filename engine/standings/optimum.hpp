// Perfect play, for the games that have been solved.
#pragma once

#include "config/config.hpp"
#include "game/score.hpp"

#include <optional>

namespace bullpen::standings {

/// `total` is the fewest guesses with which any strategy can solve all the `games`.
struct Optimum {
    std::uint64_t total;
    std::uint64_t games;
    /// The mean if the codemaker also plays as well as possible, where that is known.
    std::optional<double> value{};

    double mean() const { return double(total) / double(games); }
};

/// In each of the solved games, some strategy finds every secret within this many guesses.
constexpr int guesses_that_suffice = 10;

/// Returns nothing unless the game has been solved and all its secrets are played.
std::optional<Optimum> known_optimum(const config::Settings& settings);

/// Whether the game is known to take only a few seconds to solve.
bool is_quick_to_solve(const GameRules& rules);

/// Returns the mean minus the optimal mean. It returns nothing if a game was unsolved, because with
/// a low limit on guesses, giving up can cost fewer guesses than perfect play.
std::optional<double> above_optimum(const Score& score, const std::optional<Optimum>& optimum);

} // namespace bullpen::standings
