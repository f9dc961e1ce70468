#include "solver/proved_optima.hpp"

#include "game/digits.hpp"

#include <algorithm>
#include <array>

namespace bullpen::solver {
namespace {

struct SolvedGame {
    Rules rules;
    std::uint64_t total;
    bool is_quick = false;
    double value = 0; ///< It is 0 if it isn't known, or if it is the optimum's mean.
};

constexpr Rules mastermind(int length, int digits) {
    return {.length = length, .highest = digits - 1, .repeats = true};
}

/// `bullpen solve` proves each of these totals, and `solve --equilibrium` each value.
constexpr auto solved_games = std::to_array<SolvedGame>({
    {{}, 26274, true},
    {{.leading_zero = false}, 23283, true},
    {{.free_guesses = true}, 26254, true},
    {{.highest = 8}, 14914, true},
    {{.length = 3}, 3575, true},
    {mastermind(4, 6), 5625, true, 5600.0 / 1290},
    {mastermind(4, 7), 11228, true, 11196.0 / 2394},
    {mastermind(4, 8), 20471},
    {mastermind(4, 9), 34666},
    {mastermind(4, 10), 55632},
    {mastermind(5, 5), 13496, true},
    {mastermind(5, 6), 36721},
    {mastermind(6, 4), 17281, true},
    {mastermind(7, 3), 8715, true, 2594.0 / 630},
});

/// Renames the digits so that they start at 0, and drops the rules that change nothing.
Rules in_plain_form(Rules rules) {
    rules.free_guesses = has_more_guesses(rules);
    rules.leading_zero = rules.leading_zero || rules.lowest > 0;
    rules.highest -= rules.lowest;
    rules.lowest = 0;
    return rules;
}

} // namespace

std::optional<ProvedOptimum> proved_optimum(const GameRules& rules) {
    const auto* game =
        std::ranges::find(solved_games, in_plain_form(rules.fields()), &SolvedGame::rules);
    if (game == solved_games.end() || !rules.is_packed()) {
        return std::nullopt;
    }
    ProvedOptimum optimum{game->total, std::nullopt, game->is_quick};
    if (game->value > 0) {
        optimum.value = game->value;
    } else if (!game->rules.repeats && game->rules.leading_zero) {
        // All the secrets are of one kind.
        optimum.value = double(game->total) / double(rules.count_secrets());
    }
    return optimum;
}

} // namespace bullpen::solver
