// Talking with a person, at a terminal or through a pipe.
#pragma once

#include <functional>
#include <iosfwd>
#include <optional>
#include <string>

namespace bullpen::author {

constexpr std::size_t max_typed_bytes = 4096;

class Console {
public:
    using Print = std::function<void(std::string_view)>;

    /// `print` gets the record of the game, and `messages` gets the prompts and errors. Unless a
    /// terminal `echoes` the input, it is copied to `messages`, so that they read as a dialogue.
    Console(std::istream& input, bool echoes, Print print, std::ostream& messages)
        : input_(input), echoes_(echoes), print_(std::move(print)), messages_(messages) {}

    void record(const std::string& line) const { print_(line + '\n'); }
    void tell(const std::string& line) const;

    /// Returns the next non-blank line, trimmed and in lower case, with forms such as full-width
    /// digits made plain. Returns nothing at the end of input. Throws UsageError for a long line.
    std::optional<std::string> ask(std::string_view prompt);

private:
    std::optional<std::string> read_line();

    std::istream& input_;
    bool echoes_;
    Print print_;
    std::ostream& messages_;
    bool after_return_ = false; ///< the last byte was \r, so a \n is skipped
};

} // namespace bullpen::author
