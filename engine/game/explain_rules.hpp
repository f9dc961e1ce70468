// Whole sentences about a game, for the reader of a report or a page.
#pragma once

#include "game/rules.hpp"

namespace bullpen::inline game {

/// "digit", "letter" or "symbol".
std::string_view symbol_noun_of(const GameRules& rules);

/// Says what an answer means, and what a hard mode asks. It holds no text from users.
std::string explain_answers(const GameRules& rules);

/// Names the size and the fingerprint of each word list. It is empty if the game has none.
std::string describe_word_lists(const GameRules& rules);

} // namespace bullpen::inline game
