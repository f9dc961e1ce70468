// A guess is useless if it can't win and every candidate gives it the same answer.
#pragma once

#include "game/rules.hpp"
#include "game/tree.hpp"

namespace bullpen::author {

struct UselessGuesses {
    std::size_t positions; ///< how many positions have a useless guess
    // The other fields describe the one that comes earliest in a game.
    PackedHistory history;
    PackedTurn turn;
    std::size_t candidates;
};

/// All the candidates count, because a guess may split them even if it splits no sample.
std::optional<UselessGuesses> find_useless_guesses(const Tree& tree, const GameRules& rules);

} // namespace bullpen::author
