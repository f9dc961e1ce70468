#include "solver/linear_program/linear_program.hpp"

#include <ClpSimplex.hpp>

#include <algorithm>
#include <numeric>
#include <stdexcept>

namespace bullpen::solver {
namespace {

constexpr double solver_tolerance = 1e-9;

/// Returns the rows that pay most against the mix, if they pay more than `value` and are not taken.
std::vector<std::size_t> best_replies(const Matrix& matrix, const double* mix, double value,
                                      const std::vector<bool>& taken) {
    std::vector<std::pair<double, std::size_t>> replies;
    for (std::size_t index = 0; index < taken.size(); ++index) {
        const std::span<const double> row = matrix.row(index);
        const double pays = std::inner_product(row.begin(), row.end(), mix, 0.0);
        if (!taken[index] && pays > value + solver_tolerance) {
            replies.emplace_back(-pays, index);
        }
    }
    std::vector<std::size_t> best(std::min(replies.size(), matrix.columns));
    std::ranges::partial_sort(replies, replies.begin() + std::ssize(best));
    std::ranges::generate(best, [reply = replies.begin()]() mutable { return (reply++)->second; });
    return best;
}

double zero_if_tiny(double probability) {
    return probability > solver_tolerance ? probability : 0;
}

} // namespace

/// Solves a linear program: the column player chooses the mix y that minimises v, where no row pays
/// more than v against y. The dual values of those constraints are the row player's mix.
///
/// There may be a million rows, but few of them matter. So the program starts with one row, and
/// each pass adds the rows that pay most against the current mix, until none pays more than v.
void bullpen_find_equilibrium(const Matrix& matrix, GameSolution& solution) {
    const int v = int(matrix.columns); // This is the index of v. The variables before it are y.
    ClpSimplex program;
    program.setLogLevel(0);
    program.setPrimalTolerance(solver_tolerance);
    program.setDualTolerance(solver_tolerance);
    program.resize(0, v + 1);
    program.setColumnLower(v, std::ranges::min(matrix.payoffs) - 1);
    program.setObjectiveCoefficient(v, 1);
    std::vector<int> variables(v + 1);
    std::iota(variables.begin(), variables.end(), 0);
    std::vector<double> factors(v + 1, 1);
    program.addRow(v, variables.data(), factors.data(), 1, 1);
    factors.back() = -1;

    std::vector<bool> taken(matrix.rows());
    std::vector<std::size_t> constraints; // These rows were added to the program, in this order.
    for (std::vector<std::size_t> more{0}; !more.empty();) {
        for (const std::size_t row : more) {
            std::ranges::copy(matrix.row(row), factors.begin());
            program.addRow(v + 1, variables.data(), factors.data(), -COIN_DBL_MAX, 0);
            taken[row] = true;
            constraints.push_back(row);
        }
        program.dual();
        if (!program.isProvenOptimal()) {
            throw std::runtime_error("the linear program solver (Clp) found no equilibrium");
        }
        solution.value = program.objectiveValue();
        more = best_replies(matrix, program.primalColumnSolution(), solution.value, taken);
    }
    std::transform(program.primalColumnSolution(), program.primalColumnSolution() + v,
                   solution.column_mix.begin(), zero_if_tiny);
    for (std::size_t i = 0; i < constraints.size(); ++i) {
        solution.row_mix[constraints[i]] = zero_if_tiny(-program.dualRowSolution()[i + 1]);
    }
}

} // namespace bullpen::solver
