// Codes and answers in the text that console programs and position servers read and print.
#pragma once

#include "game/rules.hpp"

#include <map>

namespace bullpen::inline game {

/// The text of each symbol that a console program may print, with its value in a Code. `own` are
/// the program's names for the game's symbols, if it has any.
std::vector<std::pair<std::string, int>> printed_symbols(const GameRules& rules,
                                                         const std::vector<std::string>& own);

/// If `count` names are too few for the game's symbols, a phrase such as "the 10 digits 0-9".
std::optional<std::string> symbols_beyond(const GameRules& rules, std::size_t count);

/// The numbers that a console program can be told, by their names in the key "reply".
std::map<std::string, int> answer_counts(const GameRules& rules, AnswerId answer);

/// An answer with which to show what a console program is told.
AnswerId example_answer(const GameRules& rules);

/// The same in words, such as "1 bull and 2 cows".
std::string example_answer_words(const GameRules& rules);

/// Whether the answer's first number leaves no doubt about the second.
bool is_decided_by_first_count(const GameRules& rules, AnswerId answer);

/// The lines that tell a position server the rules.
std::string rules_for_server(const GameRules& rules);

/// A turn's part of a position server's line. It begins with a space.
std::string turn_for_server(const GameRules& rules, PackedTurn turn);

} // namespace bullpen::inline game
