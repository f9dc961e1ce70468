// Finds the guess in what a console program printed. The output may be in any encoding, so all
// matching is done on its bytes.
#pragma once

#include "game/history.hpp"
#include "players/program/console_keys.hpp"

#include "game/rules.hpp"

#include <memory>

namespace re2 {
class RE2;
}

namespace bullpen::players {

/// Without the escape sequences that colour text and move the cursor.
std::string without_escapes(std::string text);

/// Whether the code is a legal secret that agrees with every answer so far.
bool could_be_secret(const Code& code, const PackedHistory& history, const GameRules& rules);

struct PrintedCode {
    Code code{};
    std::size_t begin = 0; ///< its place in the text
};

class GuessFinder {
public:
    /// Throws std::invalid_argument if the pattern is wrong.
    GuessFinder(const ConsoleKeys& keys, const GameRules& rules);

    /// The guess may be illegal, if the text holds no legal one.
    std::optional<Code> find(std::string_view text) const;
    /// Ignores the pattern. The codes are the legal ones, unless there are none.
    std::vector<PrintedCode> codes_in(std::string_view text) const;
    /// The numbers that have too few digits to be a code.
    std::vector<PrintedCode> short_numbers_in(std::string_view text) const;
    /// A pattern that picks this code by the words before it.
    static std::string pattern_for(std::string_view text, const PrintedCode& printed);

private:
    /// Symbols that stand together, as in "0123", "RGBY" or "red".
    struct Word {
        PrintedCode printed{};
        std::size_t end = 0;
    };

    std::vector<Word> words_in(std::string_view text) const;
    std::optional<Code> last_match(std::string_view text) const;

    GameRules rules_;
    std::vector<std::pair<std::string, int>> symbols_; ///< in lower case, the longest first
    std::shared_ptr<const re2::RE2> pattern_;
};

} // namespace bullpen::players
