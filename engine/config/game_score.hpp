// A formula that gives each game a score. Higher is better.
#pragma once

#include "config/value.hpp"
#include "game/rules.hpp"
#include "game/score.hpp"

namespace bullpen::config {

/// Under given rules and limits, a formula depends only on how a game ends. So it is evaluated once
/// for each ending, before anything plays, and after that it is only a table.
struct GameScore {
    std::string formula{};
    /// For a game that is solved in 1, 2, ... guesses, up to the limit, and then for an unsolved
    /// one.
    std::vector<double> values{};

    /// An unsolved game has the limit + 1 guesses.
    double of_game(int guesses) const { return values.at(guesses - 1); }
    double of_unsolved_game() const { return values.back(); }
    /// The games must have been played with the same limit, and there must be at least one.
    double mean(const Score& games) const;
};

/// Rounds to 12 significant digits, so that means which differ only by rounding errors are equal.
double without_rounding_errors(double game_score);

/// Throws std::invalid_argument, with a printable sentence, if the formula has a mistake or if some
/// game would get no finite score.
GameScore evaluate_game_score(const std::string& formula, const GameRules& rules, int guess_limit);

/// The same for a value in a config. `where` ends the message of a mistake.
GameScore read_game_score(const ConfigValue& formula, const GameRules& rules, int guess_limit,
                          std::string_view where = "");

} // namespace bullpen::config
