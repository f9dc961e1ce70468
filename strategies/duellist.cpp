// The strongest strategy for a classic duel: no other wins more than half of its duels against it.
// It needs more guesses in all than `optimal`, but it finds more secrets within five guesses.
// Tanaka (1996) first showed that such a strategy exists. `bullpen solve --against` made this tree.
#include "game/tree_file/reader.hpp"
#include "trees/embedded.hpp"

#include <bullpen/strategy.hpp>

#include <sstream>

namespace {

bullpen::Book tree;

void prepare(const bullpen::Position& start) {
    if (start.rules() != bullpen::Rules()) {
        throw bullpen::Unsupported(
            "needs the classic rules: 4 distinct digits from 0-9, without free guesses");
    }
    std::istringstream file{std::string(trees::duellist_trees().front())};
    tree = bullpen::read_codebreaker_file(file, "the built-in tree", start.rules()).tree;
}

bullpen::Code guess(const bullpen::Position& position) {
    return bullpen::look_up(tree, position);
}

} // namespace

BULLPEN_STRATEGY(guess, .description = "Plays a tree that no strategy beats in a classic duel",
                 .prepare = prepare)
