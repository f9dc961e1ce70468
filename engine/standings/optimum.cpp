#include "standings/optimum.hpp"

#include "solver/proved_optima.hpp"

namespace bullpen::standings {

std::optional<Optimum> known_optimum(const config::Settings& settings) {
    const auto proved = solver::proved_optimum(settings.rules);
    if (!proved || !std::holds_alternative<config::AllSecrets>(settings.secrets)) {
        return std::nullopt;
    }
    return Optimum{proved->total, settings.rules.count_secrets(), proved->value};
}

bool is_quick_to_solve(const GameRules& rules) {
    const auto proved = solver::proved_optimum(rules);
    return proved && proved->is_quick;
}

std::optional<double> above_optimum(const Score& score, const std::optional<Optimum>& optimum) {
    if (!optimum || score.games() == 0 || score.unsolved() > 0) {
        return std::nullopt;
    }
    return score.mean() - optimum->mean();
}

} // namespace bullpen::standings
