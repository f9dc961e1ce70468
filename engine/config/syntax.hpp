// Reads the text of a config file, and explains its syntax errors in plain words.
#pragma once

#include "support/files.hpp"

namespace bullpen::config {

constexpr std::size_t max_config_bytes = std::size_t{4} << 20;

/// Throws UsageError, as "FILE:LINE: problem".
[[noreturn]] void fail_at(const fs::path& file, std::size_t line, std::string_view problem);

/// Quotes the text for a message. It is made printable, and shortened if it is long.
std::string excerpt(std::string_view text);

/// Like read_file, but for a file that the user named, so a failure is a UsageError.
std::string read_input_file(const fs::path& file, std::size_t max_bytes);

/// Throws UsageError if the file can't be read, or is past a limit of size or nesting.
std::string read_config_text(const fs::path& file);

/// Turns an error message of toml++ into one that says what is wrong and what to do.
std::string explain_syntax_error(std::string_view text, std::size_t line, std::size_t column,
                                 std::string_view complaint);

} // namespace bullpen::config
