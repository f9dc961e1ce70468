#include "support/text.hpp"

#include <fmt/format.h>
#include <utf8proc.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <memory>
#include <numeric>

namespace bullpen::inline support {
namespace {

struct Character {
    utf8proc_int32_t point; ///< negative for a byte that isn't UTF-8
    std::string_view bytes;
};

Character take_character(std::string_view& text) {
    utf8proc_int32_t point = -1;
    const auto size = utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(text.data()),
                                       static_cast<utf8proc_ssize_t>(text.size()), &point);
    const Character character{point, text.substr(0, std::max<utf8proc_ssize_t>(size, 1))};
    text.remove_prefix(character.bytes.size());
    return character;
}

bool is_unsafe(utf8proc_int32_t point) {
    const bool breaks_or_reorders =
        (point >= 0x2028 && point <= 0x202e) || (point >= 0x2066 && point <= 0x2069);
    return point < 0 || breaks_or_reorders || utf8proc_category(point) == UTF8PROC_CATEGORY_CC;
}

std::string escape(std::string_view text, std::string_view kept_controls) {
    std::string result;
    while (!text.empty()) {
        const Character character = take_character(text);
        if (!is_unsafe(character.point) ||
            kept_controls.find(character.bytes) != std::string_view::npos) {
            result += character.bytes;
            continue;
        }
        for (const unsigned char byte : character.bytes) {
            result += byte == '\n' ? "\\n" : fmt::format("\\x{:02x}", byte);
        }
    }
    return result;
}

/// The width that terminals use. utf8proc disagrees in two cases: Indic vowel signs take a column,
/// and the later letters of a decomposed Korean syllable share the column of the first.
int columns_of(utf8proc_int32_t point) {
    if ((point >= 0x1160 && point <= 0x11ff) || (point >= 0xd7b0 && point <= 0xd7ff)) {
        return 0;
    }
    return utf8proc_category(point) == UTF8PROC_CATEGORY_MC ? 1 : utf8proc_charwidth(point);
}

/// The Levenshtein distance: how many letters must be added, removed or replaced.
std::size_t edit_distance(std::string_view a, std::string_view b) {
    std::vector<std::size_t> row(b.size() + 1);
    std::iota(row.begin(), row.end(), 0);
    for (const char letter : a) {
        std::size_t diagonal = row[0]++;
        for (std::size_t j = 0; j < b.size(); ++j) {
            const std::size_t replaced = diagonal + (letter == b[j] ? 0 : 1);
            diagonal = row[j + 1];
            row[j + 1] = std::min({replaced, row[j] + 1, diagonal + 1});
        }
    }
    return row.back();
}

} // namespace

std::string printable(std::string_view text) {
    return escape(text, "");
}

std::string printable_lines(std::string_view text) {
    return escape(text, "\n\t");
}

std::size_t display_width(std::string_view text) {
    std::size_t width = 0;
    while (!text.empty()) {
        width += columns_of(take_character(text).point);
    }
    return width;
}

std::string shell_word(std::string_view text) {
    const auto is_plain = [](unsigned char c) {
        return std::isalnum(c) != 0 ||
               std::string_view("_-./=,:+@").find(char(c)) != std::string::npos;
    };
    if (!text.empty() && std::ranges::all_of(text, is_plain)) {
        return std::string(text);
    }
    // A control character needs the quotes $'...', inside which a backslash must be doubled.
    const bool escaped = printable(text) != text;
    std::string inside;
    for (const char c : text) {
        if (c == '\'') {
            inside += escaped ? "\\'" : "'\\''";
        } else {
            inside.append(escaped && c == '\\' ? 2 : 1, c);
        }
    }
    return fmt::format("{}'{}'", escaped ? "$" : "", printable(inside));
}

std::string suggestion(std::string_view word, const std::vector<std::string>& known) {
    constexpr std::size_t longest_typo = 64;
    if (word.size() > longest_typo) {
        return "";
    }
    const std::string lower_word = lower_case(std::string(word));
    std::string result;
    std::size_t best = std::max<std::size_t>(2, word.size() / 3) + 1;
    for (const std::string& other : known) {
        const bool is_prefix = word.size() >= 3 && other.starts_with(word);
        const std::size_t distance =
            std::min(edit_distance(lower_word, lower_case(other)), is_prefix ? 2 : best);
        if (distance < best) {
            best = distance;
            result = fmt::format("; did you mean \"{}\"?", printable(other));
        }
    }
    return result;
}

std::string lower_case(std::string text) {
    for (char& letter : text) {
        letter = letter >= 'A' && letter <= 'Z' ? char(letter - 'A' + 'a') : letter;
    }
    return text;
}

std::string composed_lower_case(std::string_view text) {
    // No code is longer than this, and the time to order a run of accents grows with its square.
    constexpr std::size_t most_bytes = 2048;
    utf8proc_uint8_t* composed = nullptr;
    if (text.size() > most_bytes ||
        std::ranges::all_of(text, [](unsigned char byte) { return byte < 0x80; }) ||
        utf8proc_map(reinterpret_cast<const utf8proc_uint8_t*>(text.data()), std::ssize(text),
                     &composed, utf8proc_option_t(UTF8PROC_STABLE | UTF8PROC_COMPOSE)) < 0) {
        return lower_case(std::string(text));
    }
    const std::unique_ptr<void, void (*)(void*)> owner(composed, std::free);
    std::string lower;
    for (std::string_view rest = reinterpret_cast<const char*>(composed); !rest.empty();) {
        constexpr utf8proc_int32_t capital_sigma = 0x3a3;
        constexpr utf8proc_int32_t final_sigma = 0x3c2; // its lower case at the end of a word
        const utf8proc_int32_t point = take_character(rest).point;
        const bool is_final_sigma = point == capital_sigma && rest.empty() && !lower.empty();
        std::array<utf8proc_uint8_t, 4> bytes{};
        const utf8proc_ssize_t size = utf8proc_encode_char(
            is_final_sigma ? final_sigma : utf8proc_tolower(point), bytes.data());
        lower.append(bytes.begin(), bytes.begin() + size);
    }
    return lower;
}

bool is_number(std::string_view text) {
    return !text.empty() && text.find_first_not_of("0123456789") == std::string_view::npos;
}

std::string_view without_byte_order_mark(std::string_view text) {
    constexpr std::string_view mark = "\xef\xbb\xbf";
    return text.substr(text.starts_with(mark) ? mark.size() : 0);
}

std::string counted(std::size_t count, std::string_view noun) {
    const bool y_after_consonant =
        noun.ends_with('y') && noun.find_last_not_of("aeiou", noun.size() - 2) == noun.size() - 2;
    if (count != 1 && y_after_consonant) {
        return fmt::format("{} {}ies", count, noun.substr(0, noun.size() - 1));
    }
    const bool needs_es = noun.ends_with('s') || noun.ends_with("ch") || noun.ends_with("sh");
    const std::string_view plural_ending = needs_es ? "es" : "s";
    return fmt::format("{} {}{}", count, noun, count == 1 ? "" : plural_ending);
}

std::string beginning_of(std::string_view text, std::size_t most_bytes) {
    std::size_t end = most_bytes;
    while (end > 0 && end < text.size() && (text[end] & 0xc0) == 0x80) {
        --end;
    }
    return std::string(text.substr(0, end));
}

} // namespace bullpen::inline support
