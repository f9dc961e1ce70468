// Talking with a person, at a terminal or through a pipe.
#pragma once

#include <functional>
#include <iosfwd>
#include <optional>
#include <string>

namespace bullpen::author {

constexpr std::size_t max_typed_bytes = 4096;

struct TypedLine {
    std::string exact; ///< only trimmed, because a word keeps letters such as ß
    std::string plain; ///< in lower case, with forms such as full-width digits made plain

    explicit TypedLine(std::string_view text);
};

class Console {
public:
    using Print = std::function<void(std::string_view)>;

    /// `print` gets the record of the game, and `messages` gets the prompts and errors. Unless a
    /// terminal `echoes` the input, it is copied to `messages`, so that they read as a dialogue.
    Console(std::istream& input, bool echoes, Print print, std::ostream& messages,
            bool has_colour = false)
        : input_(input), echoes_(echoes), print_(std::move(print)), messages_(messages),
          has_colour_(has_colour) {}

    /// Whether the record may have a terminal's codes for colours.
    bool has_colour() const { return has_colour_; }

    void record(const std::string& line) const { print_(line + '\n'); }
    void tell(const std::string& line) const;

    /// Returns the next non-blank line, or nothing at the end of input. Throws UsageError for a
    /// long line.
    std::optional<TypedLine> ask(std::string_view prompt);

private:
    std::optional<std::string> read_line();

    std::istream& input_;
    bool echoes_;
    Print print_;
    std::ostream& messages_;
    bool has_colour_;
    bool after_return_ = false; ///< the last byte was \r, so a \n is skipped
};

} // namespace bullpen::author
