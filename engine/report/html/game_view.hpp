// The values that layout.mustache needs for the section on game theory.
#pragma once

#include "standings/results.hpp"
#include "support/json.hpp"

namespace bullpen::report {

/// With more secrets, the page's payoff matrix has only the rows and columns that the mixes use.
constexpr std::size_t most_secrets_in_whole_matrix = 100;

// Each of these returns null if there is no such game.
Json duel_game_view(const standings::Results& results);
Json code_game_view(const standings::Results& results);
Json payoff_matrix_view(const standings::Results& results);

} // namespace bullpen::report
