// The [console] keys, which describe the dialogue of a console program.
#pragma once

#include "game/program_text.hpp"

#include <optional>
#include <string>
#include <vector>

namespace bullpen::players {

struct ConsoleKeys {
    std::string input{};                ///< typed before the game, as for a menu
    std::string reply{};                ///< typed after each guess; if empty, the game's default
    std::string guess{};                ///< a pattern; if empty, Bullpen picks the guess itself
    std::vector<std::string> symbols{}; ///< its names for the digits, lowest first
    bool copy = true;                   ///< if false, each game gets a new process

    std::string reply_in(const GameRules& rules) const {
        return reply.empty() ? default_reply(rules) : reply;
    }
};

// Each of these says what is wrong with a key's value, if anything.
std::optional<std::string> problem_with_input(const std::string& input, const GameRules& rules);
std::optional<std::string> problem_with_reply(const std::string& reply, const GameRules& rules);
std::optional<std::string> problem_with_pattern(const std::string& pattern);
std::optional<std::string> problem_with_symbols(const std::vector<std::string>& symbols,
                                                const GameRules& rules);
/// For keys that were read under other rules. The text names the key.
std::optional<std::string> problem_with_keys(const ConsoleKeys& keys, const GameRules& rules);

/// Each ends with a line break.
std::vector<std::string> lines_of(const std::string& text);
/// Fills in the key "input", which must have no problem.
std::string input_text(const ConsoleKeys& keys, const GameRules& rules, const WordListPaths& lists);
/// Fills in a template that has no problem. The result ends with a line break.
std::string reply_text(const std::string& reply, AnswerId answer, const GameRules& rules);

} // namespace bullpen::players
