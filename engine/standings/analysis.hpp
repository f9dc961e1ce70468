// What explains a ranking. Entries are identified by their index in the standings.
#pragma once

#include "game/rules.hpp"
#include "solver/zero_sum.hpp"
#include "standings/duel.hpp"
#include "standings/optimum.hpp"

#include <array>

namespace bullpen::standings {

// If a tournament is larger than this, only its best entries are analysed.
constexpr std::size_t max_duel_entries = 300;
constexpr std::size_t max_game_entries = 50;
constexpr std::size_t max_game_cells = 4'000'000; ///< This limits entries times secrets.

enum class Significance : std::uint8_t {
    exact, ///< Both means are exact, so there is nothing to test.
    significant,
    insignificant,
    unknown, ///< There is only one observation, or all the observations are equal.
};

constexpr std::array<std::string_view, 4> significance_names{"exact", "significant",
                                                             "insignificant", "unknown"};

/// Compares the means of an entry and the next one, with Student's paired t-test at the 5% level.
/// If the game score decides the ranking, it compares the game scores instead.
struct Gap {
    Significance significance = Significance::exact;
    double difference = 0; ///< It is positive if this entry's figure is the better one.
    std::optional<double> p_value{};
    /// With about this many rounds in total, the test would detect a true gap of this size four
    /// times out of five. It is set only if the gap is insignificant and is not zero.
    std::optional<std::uint64_t> rounds_needed{};
};

/// The codemaker chooses a secret (a row), and the codebreaker chooses an entry (a column). The
/// payoff is the number of guesses, averaged over the rounds that had the secret.
struct CodeGame {
    std::vector<CodeId> secrets; ///< There is one for each row.
    solver::GameSolution solution;
};

struct Analysis {
    std::optional<Optimum> optimum{};
    std::vector<Gap> gaps{};                         ///< Each ranked entry except the last has one.
    std::vector<std::vector<Duel>> duels{};          ///< `duels[a][b]` is entry a against entry b.
    std::optional<solver::GameSolution> duel_game{}; ///< The payoff is the row's duel score.
    std::optional<CodeGame> code_game{};             ///< It is empty if there are too many secrets.
    std::vector<std::vector<std::size_t>> twins{};   ///< Each group played the same trees.
};

} // namespace bullpen::standings
