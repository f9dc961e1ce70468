// What `solve` writes and says, for each of the questions that it answers.
#pragma once

#include "solver/equilibrium.hpp"

namespace bullpen::author {

struct Opponent {
    std::string name;
    Score score;
};

/// What a search's cost means.
struct SolveQuestion {
    GameRules rules{};
    std::optional<int> max_guesses{}; ///< as the user gave it
    bool counts_longest = false;
    std::optional<Opponent> opponent{};
};

std::string progress_text(const SolveQuestion& question, const solver::SolveProgress& progress);
std::string progress_text(const solver::Equilibrium& equilibrium);

/// These say in one line what was found and proved.
std::string outcome_text(const SolveQuestion& question, const solver::Solution& solution);
std::string outcome_text(const SolveQuestion& question, const solver::Equilibrium& equilibrium);

/// These need a tree.
std::string solution_file(const SolveQuestion& question, const solver::Solution& solution);
std::string solution_file(const SolveQuestion& question, const solver::Equilibrium& equilibrium,
                          bool candidates_only);

} // namespace bullpen::author
