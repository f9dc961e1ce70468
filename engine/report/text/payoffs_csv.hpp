#pragma once

#include "standings/results.hpp"
#include "tournament/match/match_store.hpp"

namespace bullpen::report {

/// Returns the payoff matrix, with a row for each secret that was played and a column for each
/// ranked entry. Throws std::runtime_error if no entry played, or if the matrix is too large.
std::string payoffs_csv(const standings::Results& results, const tournament::MatchStore& store);

} // namespace bullpen::report
