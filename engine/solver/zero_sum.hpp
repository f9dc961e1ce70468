// Two-player zero-sum games in matrix form.
#pragma once

#include <optional>
#include <span>
#include <vector>

namespace bullpen::solver {

/// Payoffs that differ by less than this count as equal, since the difference is a rounding error.
constexpr double payoff_tolerance = 1e-12;

/// One player chooses a row and wants a high payoff. The other chooses a column and wants it low.
struct Matrix {
    std::size_t columns = 0;
    std::vector<double> payoffs{}; ///< They are stored row by row.

    std::size_t rows() const { return payoffs.size() / columns; }
    std::span<const double> row(std::size_t index) const {
        return std::span(payoffs).subspan(index * columns, columns);
    }
};

/// The best payoff that a player can guarantee with one choice, and the first choice that does so.
struct Guarantee {
    double value = 0;
    std::size_t choice = 0;
};

/// The choice `by` is never worse than the choice `loser`, and is sometimes better.
struct Domination {
    std::size_t loser;
    std::size_t by;
};

/// Finding dominated choices takes quadratic time, so we skip it if a player has more than this.
constexpr std::size_t max_dominance_checks = 10'000;

struct GameSolution {
    Guarantee maximin{}; ///< This is the row player's guarantee.
    Guarantee minimax{}; ///< This is the column player's guarantee.
    bool saddle = false; ///< If the guarantees are equal, their choices are an equilibrium.
    double value = 0;
    std::vector<double> row_mix{}; ///< This is each row's probability in an equilibrium.
    std::vector<double> column_mix{};
    std::optional<std::vector<Domination>> dominated_rows{};
    std::optional<std::vector<Domination>> dominated_columns{};
};

/// The matrix must have at least one row and one column.
GameSolution solve_game(const Matrix& matrix);

} // namespace bullpen::solver
