// Wordle's answer, which tells for each place of a guess whether it is a bull, a cow or a miss.
#pragma once

#include <bullpen/code.hpp>

namespace bullpen {
namespace detail {

/// Text such as "BC--C". Strategies know it as bullpen::Marks.
class MarksText {
public:
    using value_type = char;

    constexpr MarksText() = default;
    constexpr explicit MarksText(std::string_view text) {
        for (std::size_t place = 0; place < text.size() && place < BULLPEN_MAX_MARKS; ++place) {
            raw_.text[place] = text[place];
        }
    }
    constexpr explicit MarksText(const bullpen_marks& raw) : raw_(raw) {}

    constexpr std::string_view view() const { return raw_.text; }
    std::string text() const { return raw_.text; }
    constexpr const char* c_str() const { return raw_.text; }
    constexpr operator std::string_view() const { return view(); }
    operator std::string() const { return text(); }

    constexpr std::size_t size() const { return view().size(); }
    /// Throws std::out_of_range for a place that has no mark.
    constexpr char operator[](std::size_t place) const { return view().at(place); }
    constexpr const char* begin() const { return raw_.text; }
    constexpr const char* end() const { return raw_.text + size(); }
    constexpr const bullpen_marks& raw() const { return raw_; }

    friend constexpr bool operator==(const MarksText& a, const MarksText& b) {
        return std::char_traits<char>::compare(a.raw_.text, b.raw_.text, BULLPEN_MAX_MARKS) == 0;
    }
    friend constexpr auto operator<=>(const MarksText& a, const MarksText& b) {
        return a.view() <=> b.view();
    }
    friend constexpr bool operator==(const MarksText& a, std::string_view b) {
        return a.view() == b;
    }
    template <class Traits>
    friend std::basic_ostream<char, Traits>& operator<<(std::basic_ostream<char, Traits>& out,
                                                        const MarksText& own) {
        return out << own.c_str();
    }

private:
    bullpen_marks raw_{};
};

} // namespace detail

#ifndef BULLPEN_OWN_MARKS // Bullpen defines this if a strategy uses these names for other things.
using Marks = detail::MarksText;

#ifndef BULLPEN_WITHHOLD_SCORE
/// Marks the bulls first. Then, from the left, a symbol is a cow if the secret still has it in a
/// place that no mark has used. It is a template, so that it gives way to a strategy's own `marks`.
template <class = void> constexpr Marks marks(const Code& guess, const Code& secret) {
    if (guess.size() != secret.size() || guess.size() > BULLPEN_MAX_MARKS) {
        throw std::invalid_argument("marks needs two codes of one length, of at most 8 symbols");
    }
    const int* own = guess.begin();
    const int* other = secret.begin();
    unsigned bulls = 0; // a bit for each place
    for (std::size_t i = 0; i < guess.size(); ++i) {
        bulls |= unsigned(own[i] == other[i]) << i;
    }
    bullpen_marks found{};
    unsigned used = bulls;
    for (std::size_t i = 0; i < guess.size(); ++i) {
        unsigned spare = 0;
        for (std::size_t j = 0; j < secret.size(); ++j) {
            spare |= unsigned(own[i] == other[j]) << j;
        }
        const bool is_bull = (bulls >> i & 1U) != 0;
        spare = is_bull ? 0 : spare & ~used;
        used |= spare & (~spare + 1);
        found.text[i] = is_bull ? 'B' : spare != 0 ? 'C' : '-';
    }
    return Marks(found);
}
#endif
#endif

} // namespace bullpen

template <> struct std::hash<bullpen::detail::MarksText> {
    std::size_t operator()(const bullpen::detail::MarksText& marks) const noexcept {
        return std::hash<std::string_view>()(marks.view());
    }
};
