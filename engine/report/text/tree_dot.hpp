// A tree in the language of Graphviz (https://graphviz.org), which draws it.
#pragma once

#include "game/rules.hpp"
#include "game/tree.hpp"

namespace bullpen::report {

/// Shows the first `depth` guesses of each game.
std::string tree_dot(const Tree& tree, const GameRules& rules, int depth);

} // namespace bullpen::report
