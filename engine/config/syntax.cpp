#include "config/syntax.hpp"

#include "support/errors.hpp"
#include "support/text.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace bullpen::config {
namespace {

constexpr int max_nesting = 16;
constexpr int max_brackets_and_dots = 100'000;

constexpr const char* curly_quotes =
    R"(curly quotes don't mark text; use straight ones, as in "entropy")";

bool has_any(std::string_view text, std::initializer_list<std::string_view> parts) {
    return std::ranges::any_of(parts, [&](auto part) { return text.find(part) != text.npos; });
}

bool has_curly_quote(std::string_view text) {
    return has_any(text, {"“", "”", "„", "‘", "’", "«", "»"});
}

/// The size of the comment or the string that `text` begins with. Any other token is one byte.
std::size_t token_size(std::string_view text) {
    const char quote = text.front();
    if (quote != '"' && quote != '\'') {
        return quote == '#' ? std::min(text.find('\n'), text.size()) : 1;
    }
    const bool is_multi_line = text.starts_with(std::string(3, quote));
    const std::string closing(is_multi_line ? 3 : 1, quote);
    std::size_t end = closing.size();
    while (end < text.size() && !text.substr(end).starts_with(closing) &&
           (is_multi_line || text[end] != '\n')) {
        end += quote == '"' && text[end] == '\\' ? 2 : 1;
    }
    // The text of a multi-line string may end in quotes, just before the closing ones.
    return std::min(is_multi_line ? text.find_first_not_of(quote, end) : end + 1, text.size());
}

/// `text` begins with a character that isn't ASCII, outside any string or comment.
std::string explain_unquoted_character(std::string_view text) {
    if (text.starts_with("\u00a0") || text.starts_with("\u3000")) {
        return "this line has a non-breaking or wide space; replace it with a plain one";
    }
    return has_curly_quote(text.substr(0, 3))
               ? curly_quotes
               : excerpt(text.substr(0, text.find_first_of(" \r\n"))) +
                     " begins with a character that TOML allows only in quotes; quote or retype it";
}

/// Refuses what toml++ 3.3 can't read safely. A key with very many dots overflows its stack, very
/// many tables take quadratic time, and a letter such as é outside quotes is undefined behaviour.
void check_before_parsing(const fs::path& file, std::string_view text) {
    int depth = 0;
    int key_parts = 1;
    int brackets_and_dots = 0;
    for (std::size_t at = 0; at < text.size(); at += token_size(text.substr(at))) {
        const auto is_one_of = [&](std::string_view set) { return set.find(text[at]) != set.npos; };
        const auto fail = [&](const std::string& problem) {
            fail_at(file, 1 + std::ranges::count(text.substr(0, at), '\n'), problem);
        };
        if ((text[at] & 0x80) != 0) {
            fail(explain_unquoted_character(text.substr(at)));
        }
        depth += int(is_one_of("[{")) - int(is_one_of("]}"));
        key_parts = is_one_of("=,\n") ? 1 : key_parts + int(is_one_of("."));
        if (depth > max_nesting || key_parts > max_nesting) {
            fail(fmt::format("nested deeper than the limit of {} levels; check brackets and dots",
                             max_nesting));
        }
        if (is_one_of("[{.") && ++brackets_and_dots > max_brackets_and_dots) {
            fail(fmt::format("over the limit of {} opening brackets and dots; split the file",
                             max_brackets_and_dots));
        }
    }
}

/// The first line is number 1.
std::string_view line_of(std::string_view text, std::size_t line) {
    for (; line > 1 && !text.empty(); text.remove_prefix(1)) {
        line -= text.front() == '\n' ? 1 : 0;
    }
    return text.substr(0, text.find('\n'));
}

} // namespace

void fail_at(const fs::path& file, std::size_t line, std::string_view problem) {
    throw UsageError(fmt::format("{}:{}: {}", printable(file.string()), line, problem));
}

std::string excerpt(std::string_view text) {
    const std::string start = beginning_of(text, 200);
    return fmt::format("\"{}{}\"", printable(start), start.size() < text.size() ? "..." : "");
}

std::string read_input_file(const fs::path& file, std::size_t max_bytes) {
    try {
        return read_file(file, max_bytes);
    } catch (const std::runtime_error& error) {
        throw UsageError(error.what());
    }
}

std::string read_config_text(const fs::path& file) {
    std::string text = read_input_file(file, max_config_bytes);
    if (text.starts_with("\xff\xfe") || text.starts_with("\xfe\xff") ||
        text.find('\0') != std::string::npos) {
        fail_at(file, 1, "the file is UTF-16, or isn't text; save it as UTF-8");
    }
    text = without_byte_order_mark(text);
    // toml++ would read a file with only CRs as one line, which might be one long comment.
    if (text.find('\r') != std::string::npos && text.find('\n') == std::string::npos) {
        fail_at(file, 1, "the lines end in CR alone; save the file with LF or CRLF line endings");
    }
    check_before_parsing(file, text);
    return text;
}

std::string explain_syntax_error(std::string_view text, std::size_t line, std::size_t column,
                                 std::string_view complaint) {
    const std::string_view written = line_of(text, line);
    if (has_any(complaint, {"utf-8"})) {
        return "the file isn't UTF-8; save it as UTF-8";
    }
    if (has_any(complaint, {"leading zeroes"})) {
        return R"(a number can't begin with 0; put a code in quotes, as in "0123")";
    }
    if (has_any(complaint, {"escape sequence", "unicode scalar"})) {
        return "a backslash in double quotes begins an escape; put the text in 'single quotes', "
               "and write paths with /";
    }
    if (has_any(complaint, {"parsing string", "parsing literal string"}) &&
        has_any(complaint, {"control characters", "end-of-file"})) {
        return has_curly_quote(written) ? curly_quotes
                                        : "text has no closing quote, or holds a control "
                                          "character; end it with the quote that began it";
    }
    if (has_any(complaint, {"'strategy'"}) && written.starts_with('[') &&
        has_any(written, {"[strategy]"})) {
        return "an entry begins with [strategy]; write [[strategy]] for every entry";
    }
    if (has_any(complaint, {"parsing boolean"}) &&
        has_any(written, {"True", "False", "TRUE", "FALSE"})) {
        return "true and false have no capitals; write them in lower case";
    }
    if (has_any(complaint, {"parsing time", "parsing date-time"}) &&
        has_any(written, {"deadline"})) {
        return "write the deadline with its seconds and its offset, as in "
               "2027-03-01T23:59:00+01:00";
    }
    // toml++ guesses the type from the first character, so it calls the word two a bad boolean.
    if (has_any(complaint, {"value type", "parsing boolean", "parsing floating-point",
                            " integer:", "parsing date", "parsing time"})) {
        return fmt::format("the value near column {} isn't a number that TOML can hold, true or "
                           "false; put text in quotes",
                           column);
    }
    return fmt::format("bad TOML at column {}: {}", column, printable(complaint));
}

} // namespace bullpen::config
