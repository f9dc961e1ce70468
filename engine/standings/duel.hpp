// In a duel, two entries each try to find their own random secret, and the one that needs fewer
// guesses wins. An unsolved game loses against any solved game, and two unsolved games are a draw.
#pragma once

#include "game/score.hpp"

#include <span>

namespace bullpen::standings {

/// The probability of each outcome for the first entry.
struct Duel {
    double win = 0;
    double draw = 0;
    double loss = 0;

    /// A win scores 1, and a draw scores 0.5. Rounding can't move it outside 0 to 1, and a certain
    /// loss, an even duel and a certain win get exactly 0, 0.5 and 1.
    double score() const {
        const double own = win + (draw / 2);
        return own / (own + (loss + (draw / 2)));
    }
};

/// Each score must have at least one game.
Duel duel(const Score& own, const Score& other);

/// Returns each entry's average score against all the others, in linear time. A single entry scores
/// 0.5. The results are rounded to 12 decimals, so that rounding errors don't break a tie.
std::vector<double> round_robin(std::span<const Score> scores);

} // namespace bullpen::standings
