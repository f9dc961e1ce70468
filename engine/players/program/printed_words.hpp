// Reads the words of a word game in a console program's output, which is taken to be UTF-8.
#pragma once

#include "game/rules.hpp"

namespace bullpen::players {

struct PrintedCode {
    Code code{};
    std::size_t begin = 0; ///< its place in the text
    std::size_t end = 0;
};

/// Each run of letters, digits and the game's other symbols, of any length and in any letter case.
std::vector<PrintedCode> printed_words(std::string_view text, const GameRules& rules);

} // namespace bullpen::players
