#include "languages/files/utf16.hpp"

#include <boost/locale/encoding_utf.hpp>

#include <cstdint>

namespace bullpen::languages {

std::string without_utf16(std::string text) {
    const bool is_big_endian = text.starts_with("\xfe\xff");
    if (!is_big_endian && !text.starts_with("\xff\xfe")) {
        return text;
    }
    std::u16string units;
    for (std::size_t at = 2; at + 1 < text.size(); at += 2) {
        const auto first = std::uint8_t(text[at]);
        const auto second = std::uint8_t(text[at + 1]);
        units += char16_t(is_big_endian ? (first << 8) | second : (second << 8) | first);
    }
    return boost::locale::conv::utf_to_utf<char>(units);
}

} // namespace bullpen::languages
