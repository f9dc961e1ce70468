#include "standings/analyse.hpp"

#include "support/bytes.hpp"
#include "tournament/match/rounds.hpp"

#include <algorithm>

namespace bullpen::standings {
namespace {

/// Finds a secret in a sorted list. It is missing only if the match had other settings.
std::size_t index_of(CodeId secret, std::span<const CodeId> secrets, const GameRules& rules) {
    std::size_t index = 0;
    if (rules.has_unlisted_guesses()) {
        index = std::ranges::lower_bound(secrets, secret, rules.code_order()) - secrets.begin();
    } else {
        // This is faster than std::lower_bound, as it has no branch for the CPU to predict wrongly.
        for (std::size_t left = secrets.size(); left > 1; left -= left / 2) {
            const std::size_t middle = index + (left / 2);
            index = secret < secrets[middle] ? index : middle;
        }
    }
    if (index >= secrets.size() || secrets[index] != secret) {
        throw Malformed("its matches were played with other settings");
    }
    return index;
}

std::vector<std::vector<Duel>> duels_of(std::span<const Standing> entries) {
    std::vector<std::vector<Duel>> duels;
    for (const Standing& own : entries) {
        std::vector<Duel>& row = duels.emplace_back();
        for (const Standing& other : entries) {
            row.push_back(duel(own.score, other.score));
        }
    }
    return duels;
}

solver::Matrix duel_matrix(const std::vector<std::vector<Duel>>& duels) {
    solver::Matrix matrix{.columns = std::min(duels.size(), max_game_entries)};
    for (std::size_t own = 0; own < matrix.columns; ++own) {
        for (std::size_t other = 0; other < matrix.columns; ++other) {
            matrix.payoffs.push_back(duels[own][other].score());
        }
    }
    return matrix;
}

/// Returns an entry's mean for each secret in `played`, over the rounds that had that secret.
std::vector<double> mean_guesses(const Standing& standing, std::span<const CodeId> played,
                                 const config::Settings& settings,
                                 const tournament::MatchStore& store) {
    std::vector<double> means(played.size());
    std::vector<int> rounds(played.size());
    for (int round = 1; round <= std::ssize(standing.record.rounds); ++round) {
        const std::vector<CodeId> secrets = tournament::secrets_of(settings, round);
        const std::vector<int> guesses =
            guesses_by_secret(standing, round, secrets, settings.rules, store);
        const bool holds_all = secrets.size() == played.size();
        for (std::size_t game = 0; game < secrets.size(); ++game) {
            const std::size_t row =
                holds_all ? game : index_of(secrets[game], played, settings.rules);
            means[row] += guesses[game];
            ++rounds[row];
        }
    }
    std::ranges::transform(means, rounds, means.begin(), std::divides());
    return means;
}

std::optional<CodeGame> code_game(const Results& results, const tournament::MatchStore& store) {
    std::vector<CodeId> secrets = secrets_played(results.settings);
    const auto entries =
        results.ranked(std::min(max_game_entries, max_game_cells / secrets.size()));
    if (entries.empty()) {
        return std::nullopt;
    }
    solver::Matrix matrix = payoff_matrix(entries, secrets, results.settings, store);
    solver::GameSolution solution = solve_game(matrix);
    return CodeGame{std::move(secrets), std::move(matrix), std::move(solution)};
}

std::vector<std::vector<std::size_t>> twins_of(std::span<const Standing> entries) {
    std::map<std::string, std::vector<std::size_t>> by_tree;
    for (std::size_t place = 0; place < entries.size(); ++place) {
        // Entries that solve nothing often have the same tree, even if they share no code.
        if (!entries[place].score.histogram.empty()) {
            by_tree[entries[place].record.tree_hash].push_back(place);
        }
    }
    std::vector<std::vector<std::size_t>> twins;
    for (auto& [hash, places] : by_tree) {
        if (places.size() > 1) {
            twins.push_back(std::move(places));
        }
    }
    std::ranges::sort(twins);
    return twins;
}

} // namespace

std::vector<int> guesses_by_secret(const Standing& standing, int round,
                                   std::span<const CodeId> secrets, const GameRules& rules,
                                   const tournament::MatchStore& store) {
    const std::vector<std::string>& matches = standing.record.matches;
    const tournament::Match match =
        store.read(matches.at(matches.size() == 1 ? 0 : round - 1), rules);
    std::vector<int> guesses(secrets.size(), standing.score.guess_limit + 1);
    for (const Tree& tree : match.trees) {
        std::vector<int> depths(tree.size());
        for (std::size_t index = 0; index < tree.size(); ++index) {
            const Node& node = tree[index];
            depths[index] = depths[node.parent] + 1;
            if (node.solves) {
                guesses[index_of(node.guess, secrets, rules)] = depths[index];
            }
        }
    }
    return guesses;
}

std::vector<CodeId> secrets_played(const config::Settings& settings) {
    std::vector<CodeId> secrets = tournament::secrets_of(settings, 1);
    const bool is_sample = std::holds_alternative<config::Sample>(settings.secrets);
    for (int round = 2; is_sample && round <= settings.rounds; ++round) {
        std::vector<CodeId> more;
        std::ranges::set_union(secrets, tournament::secrets_of(settings, round),
                               std::back_inserter(more), settings.rules.code_order());
        secrets = std::move(more);
    }
    return secrets;
}

solver::Matrix payoff_matrix(std::span<const Standing> entries, std::span<const CodeId> played,
                             const config::Settings& settings,
                             const tournament::MatchStore& store) {
    solver::Matrix matrix{entries.size(), std::vector<double>(entries.size() * played.size())};
    for (std::size_t column = 0; column < matrix.columns; ++column) {
        const auto means = mean_guesses(entries[column], played, settings, store);
        for (std::size_t row = 0; row < means.size(); ++row) {
            matrix.payoffs[(row * matrix.columns) + column] = means[row];
        }
    }
    return matrix;
}

Analysis analyse(const Results& results, const tournament::MatchStore& store) {
    if (results.ranked().empty()) {
        return {.optimum = known_optimum(results.settings)};
    }
    Analysis analysis{.optimum = known_optimum(results.settings),
                      .gaps = gaps_of(results, store),
                      .duels = duels_of(results.ranked(max_duel_entries)),
                      .code_game = code_game(results, store),
                      .twins = twins_of(results.ranked())};
    analysis.duel_game = solve_game(duel_matrix(analysis.duels));
    return analysis;
}

Results rank_and_analyse(std::vector<tournament::EntryRecord> records,
                         const config::Settings& settings, const tournament::MatchStore& store) {
    Results results{.settings = settings,
                    .protection = sandbox::protection_for(settings.sandbox),
                    .standings = rank_records(std::move(records), settings)};
    results.analysis = analyse(results, store);
    return results;
}

} // namespace bullpen::standings
