// Helpers for messages, including making untrusted text safe to show.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace bullpen::inline support {

/// Returns one line of valid UTF-8. Control characters, marks that reorder text, and invalid bytes
/// are escaped, as in `\x1b`. Applying it a second time changes nothing.
std::string printable(std::string_view text);

/// Like printable(), but keeps line breaks and tabs.
std::string printable_lines(std::string_view text);

/// How many columns of a terminal printable text takes.
std::size_t display_width(std::string_view text);

/// Quotes the text, if necessary, so that a shell reads it as one word. The result is one line.
std::string shell_word(std::string_view text);

/// `; did you mean "rounds"?` if a known word is close to `word`, and otherwise nothing.
std::string suggestion(std::string_view word, const std::vector<std::string>& known);

/// Changes only A to Z.
std::string lower_case(std::string text);

/// Composes the characters (NFC) and changes every letter to lower case. Text that isn't UTF-8
/// keeps its other bytes.
std::string composed_lower_case(std::string_view text);

/// Whether it consists of one or more of the digits 0 to 9.
bool is_number(std::string_view text);

/// Drops the mark with which some editors begin a UTF-8 file.
std::string_view without_byte_order_mark(std::string_view text);

/// "1 game", "2 games", "2 guesses", "2 strategies".
std::string counted(std::size_t count, std::string_view noun);

/// At most so many bytes from the start. It never cuts a UTF-8 character in two.
std::string beginning_of(std::string_view text, std::size_t most_bytes);

} // namespace bullpen::inline support
