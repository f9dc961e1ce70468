// Perfect play: no strategy takes fewer guesses over all secrets. The search is too slow for a
// match, so this plays the trees in trees/, which `bullpen solve` made and proved the best.
// Tanaka (1996) first found the classic game's optimum, and Koyama and Lai (1993) Mastermind's.
#include "game/tree_file/reader.hpp"
#include "trees/embedded.hpp"

#include <bullpen/strategy.hpp>

#include <sstream>

namespace {

bullpen::Book tree;

void prepare(const bullpen::Position& start) {
    if (start.rules().hard_mode != bullpen::Rules::HardMode::off) {
        throw bullpen::Unsupported("its trees aren't made for a hard mode");
    }
    const bool any_row_is_a_secret = start.rules().repeats && start.rules().lowest > 0;
    if (start.rules().free_guesses && !any_row_is_a_secret) {
        throw bullpen::Unsupported("its trees aren't the best ones if guesses are free");
    }
    for (const std::string_view text : trees::optimal_trees()) {
        std::istringstream file{std::string(text)};
        try {
            tree = bullpen::read_codebreaker_file(file, "a built-in tree", start.rules()).tree;
            return;
        } catch (const bullpen::Unsupported&) {
            continue;
        }
    }
    throw bullpen::Unsupported(
        "needs 4 distinct digits from 0-9 or 1-9, or 4 from 1-6 with repeats");
}

bullpen::Code guess(const bullpen::Position& position) {
    return bullpen::look_up(tree, position);
}

} // namespace

BULLPEN_STRATEGY(guess, .description = "Plays a tree that is proven to take the fewest guesses",
                 .prepare = prepare)
