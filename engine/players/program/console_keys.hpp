// The [console] keys, which describe the dialogue of a console program.
#pragma once

#include "game/rules.hpp"

#include <optional>
#include <string>
#include <vector>

namespace bullpen::players {

struct ConsoleKeys {
    std::string input{};                     ///< typed before the game, as for a menu
    std::string reply = "{bulls}\n{cows}\n"; ///< typed after each guess
    std::string guess{};                     ///< a pattern; if empty, the last code is the guess
    std::vector<std::string> symbols{};      ///< its names for the digits, lowest first
    bool copy = true;                        ///< if false, each game gets a new process
};

// Each of these says what is wrong with a key's value, if anything.
std::optional<std::string> problem_with_input(const std::string& input);
std::optional<std::string> problem_with_reply(const std::string& reply);
std::optional<std::string> problem_with_pattern(const std::string& pattern);

/// Each ends with a line break.
std::vector<std::string> lines_of(const std::string& text);
/// Fills in a template that has no problem. The result ends with a line break.
std::string reply_text(const std::string& reply, AnswerId answer, const GameRules& rules);

} // namespace bullpen::players
