// Whether a strategy is what the referee takes it for: a function of the position alone.
#pragma once

#include "tournament/match/match.hpp"

namespace bullpen::tournament {

/// Of a larger tree, so many positions are asked again, evenly spread.
constexpr std::size_t max_positions_repeated = 20'000;
/// Fewer are asked if their histories could add up to more turns than this.
constexpr std::size_t max_turns_repeated = 1'000'000;

/// Plays the entry some more in new processes, and notes in the match whether its guesses differ.
/// That is not scored. It gets the time that the match has left over, or a quarter of the match's
/// time if that is more, and running out of time or memory is no difference.
void check_repeatability(Match& match, players::PlayerSetup setup, players::PlayMethod method);

} // namespace bullpen::tournament
