// Finds the codes in what a console program printed. The output may be in any encoding, so patterns
// are matched on its bytes.
#pragma once

#include "game/history.hpp"
#include "players/program/console_keys.hpp"
#include "players/program/printed_words.hpp"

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

class GuessFinder {
public:
    /// Throws std::invalid_argument if the pattern is wrong.
    GuessFinder(const ConsoleKeys& keys, const GameRules& rules);

    /// What the pattern finds, or else the last code. The guess may be illegal.
    std::optional<Code> find(std::string_view text) const;
    /// Ignores the pattern. Codes of digits are the legal ones, unless there are none.
    std::vector<PrintedCode> codes_in(std::string_view text) const;
    /// The numbers that have too few digits to be a code.
    std::vector<PrintedCode> short_numbers_in(std::string_view text) const;
    /// A pattern that picks this code by the words before it.
    std::string pattern_for(std::string_view text, const PrintedCode& printed) const;

private:
    /// The symbols that stand together, as in "0123", "RGBY" or "red".
    std::vector<PrintedCode> words_in(std::string_view text) const;
    std::optional<Code> last_match(std::string_view text) const;

    GameRules rules_;
    std::vector<std::pair<std::string, int>> symbols_; ///< in lower case, the longest first
    std::shared_ptr<const re2::RE2> pattern_;
};

} // namespace bullpen::players
