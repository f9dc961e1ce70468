#include "author/play/console.hpp"

#include "support/errors.hpp"
#include "support/text.hpp"

#include <fmt/format.h>
#include <utf8proc.h>

#include <istream>
#include <memory>
#include <utility>

namespace bullpen::author {
namespace {

/// Unicode's NFKC_Casefold, which also drops a byte order mark.
std::string normalized(const std::string& text) {
    utf8proc_uint8_t* bytes = nullptr;
    const utf8proc_ssize_t size = utf8proc_map(
        reinterpret_cast<const utf8proc_uint8_t*>(text.data()), std::ssize(text), &bytes,
        utf8proc_option_t(UTF8PROC_COMPOSE | UTF8PROC_COMPAT | UTF8PROC_CASEFOLD |
                          UTF8PROC_IGNORE));
    const std::unique_ptr<void, decltype(&std::free)> owner(bytes, std::free);
    return size < 0 ? text : std::string(bytes, bytes + size);
}

std::string trimmed(std::string text) {
    text.erase(text.find_last_not_of(" \t") + 1);
    return text.erase(0, text.find_first_not_of(" \t"));
}

} // namespace

TypedLine::TypedLine(std::string_view text)
    : exact(trimmed(std::string(without_byte_order_mark(text)))),
      plain(trimmed(normalized(exact))) {}

void Console::tell(const std::string& line) const {
    messages_ << line + '\n' << std::flush;
}

std::optional<TypedLine> Console::ask(std::string_view prompt) {
    while (true) {
        messages_ << prompt << std::flush;
        const std::optional<std::string> line = read_line();
        if (!echoes_ || input_.eof()) {
            tell(echoes_ ? "" : printable(line.value_or("")));
        }
        if (!line) {
            return std::nullopt;
        }
        if (TypedLine typed(*line); !typed.plain.empty()) {
            return typed;
        }
    }
}

std::optional<std::string> Console::read_line() {
    std::string line;
    for (char byte = 0; input_.get(byte);) {
        if (std::exchange(after_return_, byte == '\r') && byte == '\n') {
            continue;
        }
        if (byte == '\r' || byte == '\n') {
            return line;
        }
        if (line.size() == max_typed_bytes) {
            throw UsageError(fmt::format("a line of input is longer than {} bytes; expected one "
                                         "code or answer a line",
                                         max_typed_bytes));
        }
        line += byte;
    }
    return line.empty() ? std::nullopt : std::optional(line);
}

} // namespace bullpen::author
