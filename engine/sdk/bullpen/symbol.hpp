// The numbers that stand for symbols: 0 to 9 for the digits, 10 to 35 for a to z, and 36 plus its
// code point for any other character. So a code can be read and spelled without knowing the game.
#pragma once

#include <string>
#include <string_view>

namespace bullpen::detail {

constexpr int first_other_symbol = 36;

constexpr int symbol_of(int point) {
    const int lower = point >= 'A' && point <= 'Z' ? point - 'A' + 'a' : point;
    return lower >= '0' && lower <= '9'   ? lower - '0'
           : lower >= 'a' && lower <= 'z' ? lower - 'a' + 10
                                          : first_other_symbol + point;
}

/// Removes the first character of UTF-8 text. Bytes that aren't UTF-8 give -1.
constexpr int take_symbol(std::string_view& text) {
    const int first = static_cast<unsigned char>(text.front());
    text.remove_prefix(1);
    if (first < 0x80) {
        return symbol_of(first);
    }
    const int more = first < 0xc2 || first > 0xf4 ? 0 : first < 0xe0 ? 1 : first < 0xf0 ? 2 : 3;
    int point = first & (0x3f >> more);
    for (int left = more; left > 0; --left, text.remove_prefix(1)) {
        if (text.empty() || (text.front() & 0xc0) != 0x80) {
            return -1;
        }
        point = point << 6 | (text.front() & 0x3f);
    }
    return point < 0x80 ? -1 : symbol_of(point);
}

/// Appends UTF-8, or "?" for a number that stands for no visible character.
inline void append_symbol(std::string& text, int symbol) {
    if (symbol >= 0 && symbol < first_other_symbol) {
        text += char(symbol < 10 ? '0' + symbol : 'a' + symbol - 10);
        return;
    }
    const int point = symbol < 0 ? 0 : symbol - first_other_symbol;
    if (point < ' ' || (point >= 0x7f && point < 0xa0) || (point >= 0xd800 && point < 0xe000) ||
        point > 0x10ffff || symbol_of(point) != symbol) {
        text += '?';
        return;
    }
    const int more = point < 0x80 ? 0 : point < 0x800 ? 1 : point < 0x10000 ? 2 : 3;
    text += char(more == 0 ? point : 0xff80 >> more | point >> (6 * more));
    for (int left = more - 1; left >= 0; --left) {
        text += char(0x80 | (point >> (6 * left) & 0x3f));
    }
}

} // namespace bullpen::detail
