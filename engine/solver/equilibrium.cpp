#include "solver/equilibrium.hpp"

#include "search/symmetry.hpp"
#include "solver/zero_sum.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace bullpen::solver {
namespace {

/// This covers the rounding of the linear program, and of probabilities into counts.
constexpr double value_tolerance = 1e-8;

/// The probability of each kind, or a tree's mean for each kind.
using ByKind = std::vector<double>;

double expected(const ByKind& mix, const ByKind& means) {
    return std::inner_product(mix.begin(), mix.end(), means.begin(), 0.0);
}

class EquilibriumSearch {
public:
    explicit EquilibriumSearch(SolveRequest request)
        : request_(std::move(request)), codes_(request_.rules.secrets()) {
        std::map<std::uint64_t, std::size_t> numbers;
        for (const CodeId code : codes_) {
            const GameRules& rules = request_.rules;
            const std::uint64_t kind =
                rules.has_words() ? code : search::kind_of_secret(rules.code(code), rules.fields());
            kind_of_code_.push_back(numbers.emplace(kind, numbers.size()).first->second);
            result_.kinds.resize(numbers.size());
            result_.kinds[kind_of_code_.back()].secrets.push_back(code);
        }
    }

    Equilibrium run(const std::function<bool(const Equilibrium&)>& should_continue) {
        ByKind mix;
        for (const Equilibrium::Kind& kind : result_.kinds) {
            mix.push_back(double(kind.secrets.size()) / double(codes_.size()));
        }
        GameSolution game;
        for (bool is_unblended = false; add_best_reply(mix);) {
            const bool is_progress = trees_.size() == 1 || expected(game.row_mix, means_.back()) <
                                                               game.value - (value_tolerance / 2);
            game = mix_the_trees();
            result_.was_stopped |= should_continue && !should_continue(result_);
            if (result_.is_proven() || result_.was_stopped || (is_unblended && !is_progress)) {
                break;
            }
            // The small game's mix jumps about, and is far from even, which makes a reply slow to
            // find. So we move only a step towards it, for as long as that brings a useful tree.
            const double step = is_progress ? 0.1 : 1;
            is_unblended = !is_progress;
            for (std::size_t kind = 0; kind < mix.size(); ++kind) {
                const Equilibrium::Kind& best = result_.kinds[kind];
                mix[kind] = (step * game.row_mix[kind]) +
                            ((1 - step) * best.probability * double(best.secrets.size()));
            }
        }
        return std::move(result_);
    }

private:
    /// Returns whole numbers in the proportions of the secrets' probabilities, small ones if it
    /// can.
    std::vector<std::uint64_t> counts_for(ByKind mix) const {
        double least = 1;
        for (std::size_t kind = 0; kind < mix.size(); ++kind) {
            mix[kind] /= double(result_.kinds[kind].secrets.size());
            least = mix[kind] > 0 ? std::min(least, mix[kind]) : least;
        }
        // A limit on guesses holds only for secrets that have a count.
        const bool needs_all = request_.objective.max_guesses && std::ranges::min(mix) == 0;
        constexpr double finest_scale = 0x1p38;
        constexpr int most_multiples = 1000;
        double scale = finest_scale;
        for (int multiple = most_multiples; multiple > 0 && !needs_all; --multiple) {
            const auto is_whole = [&](double chance) {
                return std::abs(std::remainder(chance / least * multiple, 1)) < value_tolerance;
            };
            scale = multiple / least < finest_scale && std::ranges::all_of(mix, is_whole)
                        ? multiple / least
                        : scale;
        }
        std::vector<std::uint64_t> counts;
        for (const double chance : mix) {
            counts.push_back(std::max<Cost>(std::llround(chance * scale),
                                            request_.objective.max_guesses ? 1 : 0));
        }
        return counts;
    }

    /// Returns whether it found a tree.
    bool add_best_reply(const ByKind& mix) {
        const std::vector<std::uint64_t> counts = counts_for(mix);
        CountedSecrets& secrets = request_.objective.secrets.emplace();
        for (std::size_t index = 0; index < codes_.size(); ++index) {
            if (const std::uint64_t count = counts[kind_of_code_[index]]; count > 0) {
                secrets.codes.push_back(codes_[index]);
                secrets.counts.push_back(count);
            }
        }
        const auto games = double(secrets.games());
        if (secrets.games() == codes_.size() && secrets.codes.size() == codes_.size()) {
            request_.objective.secrets.reset();
        }
        Solution reply = solve(request_);
        result_.was_stopped = reply.was_stopped;
        if (reply.tree.empty()) {
            return false;
        }
        if (const double lower = double(reply.bounds.lower) / games; lower >= result_.lower) {
            result_.lower = lower;
            for (std::size_t kind = 0; kind < counts.size(); ++kind) {
                result_.kinds[kind].probability = double(counts[kind]) / games;
            }
        }
        ByKind& means = means_.emplace_back();
        for (const Equilibrium::Kind& kind : result_.kinds) {
            const Objective only_kind{
                .secrets = CountedSecrets{kind.secrets,
                                          std::vector<std::uint64_t>(kind.secrets.size(), 1)}};
            means.push_back(only_kind.score(reply.tree).mean());
        }
        trees_.push_back(std::move(reply.tree));
        return true;
    }

    /// The upper bound is calculated from the mix itself, so it doesn't rely on the linear program.
    GameSolution mix_the_trees() {
        Matrix matrix{.columns = trees_.size()};
        for (std::size_t kind = 0; kind < result_.kinds.size(); ++kind) {
            for (const ByKind& means : means_) {
                matrix.payoffs.push_back(means[kind]);
            }
        }
        GameSolution game = solve_game(matrix);
        const double all = std::reduce(game.column_mix.begin(), game.column_mix.end());
        result_.trees.clear();
        for (std::size_t tree = 0; tree < trees_.size(); ++tree) {
            game.column_mix[tree] /= all;
            if (game.column_mix[tree] > 0) {
                result_.trees.emplace_back(game.column_mix[tree], trees_[tree]);
            }
        }
        std::ranges::stable_sort(result_.trees, std::greater(), &std::pair<double, Tree>::first);
        for (std::size_t kind = 0; kind < result_.kinds.size(); ++kind) {
            result_.kinds[kind].guesses =
                expected(game.column_mix, {matrix.row(kind).begin(), matrix.row(kind).end()});
        }
        result_.upper = std::ranges::max(result_.kinds, {}, &Equilibrium::Kind::guesses).guesses;
        return game;
    }

    SolveRequest request_;
    std::vector<CodeId> codes_;
    std::vector<std::size_t> kind_of_code_;
    std::vector<Tree> trees_;
    std::vector<ByKind> means_; ///< by tree
    Equilibrium result_;
};

} // namespace

bool Equilibrium::is_proven() const {
    return !trees.empty() && upper - lower < value_tolerance;
}

Equilibrium solve_equilibrium(SolveRequest request,
                              const std::function<bool(const Equilibrium&)>& should_continue) {
    return EquilibriumSearch(std::move(request)).run(should_continue);
}

} // namespace bullpen::solver
