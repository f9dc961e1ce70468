// The game in which the codemaker also plays well, by the double oracle method.
//
// If the codebreaker first renames the digits and moves the places at random, then all the secrets
// of one kind (search/symmetry.hpp) take equally many guesses on average. So the codemaker chooses
// only a kind. In a word game, each secret is a kind of its own. We solve the small game of the
// kinds against the trees found so far, find the best reply to the codemaker's mix in it, and add
// that tree. When no reply does better, both mixes are right.
#pragma once

#include "game/tree_file/writer.hpp"
#include "solver/solve.hpp"

namespace bullpen::solver {

struct Equilibrium {
    struct Kind {
        std::vector<CodeId> secrets{}; ///< They are in ascending order.
        double probability = 0;        ///< The codemaker's mix gives this to each of them.
        double guesses = 0;            ///< The codebreaker's mix needs this many for each.
    };
    std::vector<Kind> kinds{};
    /// The codebreaker's mix of trees, with the likeliest first. It is empty if none was found.
    TreeMix trees{};
    double lower = 0; ///< No strategy takes fewer guesses on average against the codemaker's mix.
    double upper = 0; ///< The codebreaker's mix takes no more for any secret.
    bool was_stopped = false;

    bool is_proven() const;
};

/// The objective may limit the guesses, but must have no counts or prices. `should_continue`
/// is asked after each best reply, and the request's own function during one.
Equilibrium solve_equilibrium(SolveRequest request,
                              const std::function<bool(const Equilibrium&)>& should_continue = {});

} // namespace bullpen::solver
