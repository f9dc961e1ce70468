// Finds candidates in a game that is too large to list, by a random walk over the codes.
//
// A code's error is how far its bulls and its shared digits are from those of the answers, summed
// over the turns. Each step changes a digit or swaps two. It is kept if it lowers the error, and
// else with a chance that shrinks with the rise (Metropolis). A code with no error is a candidate.
// The walk uses only whole numbers, so it is the same on every machine.
#pragma once

#include "game/rules.hpp"

namespace bullpen::search {

/// Returns up to `count` different codes that fit the history, in a game of digits with bulls and
/// cows. It returns none only if it has found none after very many steps, as when the answers
/// contradict each other.
std::vector<Code> sample_candidates(const GameRules& rules, std::span<const PackedTurn> history,
                                    std::size_t count, std::uint64_t seed);

} // namespace bullpen::search
