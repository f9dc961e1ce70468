// Perfect play: no strategy takes fewer guesses over all secrets. The search is too slow for a
// match, so this plays the trees in trees/, which `bullpen solve` made and proved the best.
// Tanaka (1996) first found the classic game's optimum, and Koyama and Lai (1993) Mastermind's.
#include "game/tree_file/reader.hpp"
#include "trees/embedded.hpp"

#include <bullpen/strategy.hpp>

#include <sstream>

namespace {

bullpen::Book tree;

/// The words don't belong to this project, so a tree names each by its place among the guesses, as
/// in "#12". With other guesses, those places would mean nothing, and a better tree might exist.
std::string with_words(std::string_view text, const bullpen::Position& start) {
    const std::string_view fingerprint = start.rules().words->guesses_fingerprint;
    if (text.find(fingerprint, text.find(R"("guesses":)")) == std::string_view::npos) {
        throw bullpen::Unsupported("it is for other words");
    }
    const bullpen::View<bullpen::Code> words = start.guesses();
    std::istringstream rest{std::string(text)};
    std::string whole;
    for (std::string piece; std::getline(rest, piece, '#');) {
        std::size_t place = 0;
        whole += piece + (rest >> place ? words[place].text() : "");
    }
    return whole;
}

void prepare(const bullpen::Position& start) {
    const bool has_words = start.rules().words != nullptr;
    if (start.rules().hard_mode != bullpen::Rules::HardMode::off) {
        throw bullpen::Unsupported("its trees aren't made for a hard mode");
    }
    const bool any_row_is_a_secret =
        !has_words && start.rules().repeats && start.rules().lowest > 0;
    if (start.rules().free_guesses && !any_row_is_a_secret) {
        throw bullpen::Unsupported("its trees aren't the best ones if guesses are free");
    }
    for (const std::string_view text : trees::optimal_trees()) {
        try {
            std::istringstream file{has_words ? with_words(text, start) : std::string(text)};
            tree = bullpen::read_codebreaker_file(file, "a built-in tree", start.rules()).tree;
            return;
        } catch (const bullpen::Unsupported&) {
            continue;
        }
    }
    throw bullpen::Unsupported(
        has_words ? "needs the lists and the answers of configs/wordle.toml"
                  : "needs 4 distinct digits from 0-9 or 1-9, or 4 from 1-6 with repeats");
}

bullpen::Code guess(const bullpen::Position& position) {
    return bullpen::look_up(tree, position);
}

} // namespace

BULLPEN_STRATEGY(guess, .description = "Plays a tree that is proven to take the fewest guesses",
                 .prepare = prepare)
