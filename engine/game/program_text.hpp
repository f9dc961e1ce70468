// Codes and answers in the text that console programs and position servers read and print.
#pragma once

#include "game/rules.hpp"

#include <map>

namespace bullpen::inline game {

/// The text of each digit that a console program may print, with its value in a Code. The longest
/// comes first. `own` are the program's names for the game's digits, if it has any.
std::vector<std::pair<std::string, int>> printed_symbols(const GameRules& rules,
                                                         const std::vector<std::string>& own);

/// If `count` names are too few for the game's digits, a phrase such as "the 10 digits 0-9".
std::optional<std::string> symbols_beyond(const GameRules& rules, std::size_t count);

/// What a console program can be told about the rules, by the names in the key "input".
std::map<std::string, std::string> rules_for_console(const GameRules& rules,
                                                     const std::vector<std::string>& own);

/// Reads a code that is written in the program's `own` names, as in "RGBY" or "red red blue".
std::optional<Code> code_in_symbols(std::string_view text, const GameRules& rules,
                                    const std::vector<std::string>& own);

/// The numbers that a console program can be told, by their names in the key "reply".
std::map<std::string, int> answer_counts(const GameRules& rules, AnswerId answer);

/// The key "reply" of a config that doesn't set it.
std::string default_reply(const GameRules& rules);

/// A usual form of the key "reply" that differs from this one, as it is written on a command line.
std::string other_reply(const GameRules& rules, const std::string& reply);

/// An answer with which to show what a console program is told.
AnswerId example_answer(const GameRules& rules);

/// The same in words, such as "1 bull and 2 cows".
std::string example_answer_words(const GameRules& rules);

/// Whether the answer's first number leaves no doubt about the second.
bool is_decided_by_first_count(const GameRules& rules, AnswerId answer);

/// The files from which a program may read a game's words. They are empty in a game of digits.
struct WordListPaths {
    std::string words{};   ///< the possible secrets
    std::string guesses{}; ///< every listed guess, including those
};

/// The lines that tell a position server the rules.
std::string rules_for_server(const GameRules& rules, const WordListPaths& lists);

/// A turn's part of a position server's line. It begins with a space.
std::string turn_for_server(const GameRules& rules, PackedTurn turn);

} // namespace bullpen::inline game
