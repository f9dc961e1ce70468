#include "solver/zero_sum.hpp"

#include "solver/linear_program/linear_program.hpp"
#include "support/install_paths.hpp"
#include "support/own_library.hpp"

#include <algorithm>
#include <numeric>
#include <ranges>

namespace bullpen::solver {
namespace {

/// Payoffs that differ by less than this count as equal, since the difference is a rounding error.
constexpr double tolerance = 1e-12;

/// Swaps the two players, so that the column player now chooses a row and wants a high payoff.
Matrix mirrored(const Matrix& matrix) {
    Matrix mirror{.columns = matrix.rows()};
    mirror.payoffs.reserve(matrix.payoffs.size());
    for (std::size_t column = 0; column < matrix.columns; ++column) {
        for (std::size_t row = 0; row < mirror.columns; ++row) {
            mirror.payoffs.push_back(-matrix.row(row)[column]);
        }
    }
    return mirror;
}

Guarantee maximin(const Matrix& matrix) {
    Guarantee best{.value = std::ranges::min(matrix.row(0))};
    for (std::size_t row = 1, rows = matrix.rows(); row < rows; ++row) {
        const double worst = std::ranges::min(matrix.row(row));
        if (worst > best.value + tolerance) {
            best = {worst, row};
        }
    }
    return best;
}

bool never_worse(std::span<const double> a, std::span<const double> b) {
    return std::ranges::equal(a, b, [](double x, double y) { return x >= y - tolerance; });
}

/// A row can be dominated only by a row with a higher sum. So we take the highest sums first, and
/// compare each row with the undominated rows that came before it.
std::optional<std::vector<Domination>> dominated_rows(const Matrix& matrix) {
    if (matrix.rows() > max_dominance_checks) {
        return std::nullopt;
    }
    std::vector<std::pair<double, std::size_t>> order(matrix.rows());
    for (std::size_t row = 0; row < order.size(); ++row) {
        order[row] = {-std::reduce(matrix.row(row).begin(), matrix.row(row).end()), row};
    }
    std::ranges::sort(order);
    std::vector<std::size_t> undominated;
    std::vector<Domination> dominated;
    for (const std::size_t row : std::views::values(order)) {
        const auto own = matrix.row(row);
        const auto rival = std::ranges::find_if(
            undominated, [&](std::size_t other) { return never_worse(matrix.row(other), own); });
        if (rival == undominated.end()) {
            undominated.push_back(row);
        } else if (!never_worse(own, matrix.row(*rival))) {
            dominated.push_back({row, *rival});
        }
    }
    return dominated;
}

void find_equilibrium(const Matrix& matrix, GameSolution& solution) {
    static auto* const find = load_function<decltype(bullpen_find_equilibrium)>(
        own_install_paths().linear_program(), "bullpen_find_equilibrium");
    find(matrix, solution);
}

} // namespace

GameSolution solve_game(const Matrix& matrix) {
    const Matrix mirror = mirrored(matrix);
    GameSolution solution{.maximin = maximin(matrix),
                          .minimax = maximin(mirror),
                          .row_mix = std::vector<double>(matrix.rows()),
                          .column_mix = std::vector<double>(matrix.columns),
                          .dominated_rows = dominated_rows(matrix),
                          .dominated_columns = dominated_rows(mirror)};
    solution.minimax.value = -solution.minimax.value;
    solution.saddle = solution.minimax.value - solution.maximin.value <= tolerance;
    if (solution.saddle) {
        solution.value = solution.maximin.value;
        solution.row_mix[solution.maximin.choice] = solution.column_mix[solution.minimax.choice] =
            1;
    } else {
        find_equilibrium(matrix, solution);
    }
    return solution;
}

} // namespace bullpen::solver
