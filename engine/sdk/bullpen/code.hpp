// Codes, answers and scoring.
#pragma once

#include <bullpen/error.hpp>
#include <bullpen/plugin.h>
#include <bullpen/symbol.hpp>

#include <compare>
#include <cstddef>
#include <initializer_list>
#include <iosfwd>
#include <stdexcept>
#include <string>
#include <string_view>

namespace bullpen {

/// A secret or a guess: a small array of symbols. It may be illegal; the referee judges that.
class Code {
public:
    using value_type = int;
    using iterator = int*;
    using const_iterator = const int*;
    static constexpr std::size_t max_length = BULLPEN_MAX_LENGTH;

    constexpr Code() = default;
    constexpr explicit Code(const bullpen_code& raw) : raw_(raw) {}
    constexpr Code(std::initializer_list<int> digits) {
        for (const int digit : digits) {
            push_back(digit);
        }
    }
    /// Reads UTF-8, such as "0123" or "crane". A to Z count as a to z.
    constexpr explicit Code(std::string_view text) {
        while (!text.empty()) {
            push_back(detail::take_symbol(text));
        }
    }

    constexpr std::size_t size() const {
        const auto length = std::size_t(raw_.length);
        return length < max_length ? length : max_length;
    }
    constexpr bool empty() const { return raw_.length == 0; }
    /// Digits past `max_length` are counted but not kept, which leaves the code illegal.
    constexpr void push_back(int digit) {
        if (size() < max_length) {
            raw_.digits[size()] = digit;
        }
        ++raw_.length;
    }

    /// Throws std::out_of_range for a place that the code doesn't have.
    constexpr int& operator[](std::size_t place) { return raw_.digits[checked(place)]; }
    constexpr const int& operator[](std::size_t place) const { return raw_.digits[checked(place)]; }

    constexpr int* begin() { return raw_.digits; }
    constexpr int* end() { return raw_.digits + size(); }
    constexpr const int* begin() const { return raw_.digits; }
    constexpr const int* end() const { return raw_.digits + size(); }

    /// How many places hold this digit.
    constexpr int count(int digit) const {
        int found = 0;
        for (const int own : *this) {
            found += own == digit ? 1 : 0;
        }
        return found;
    }
    // NOLINTNEXTLINE(readability-container-contains): this is `contains`
    constexpr bool contains(int digit) const { return count(digit) > 0; }

    /// Such as "0123" or "crane", with "?" for a number that is no symbol.
    std::string text() const {
        std::string result;
        for (const int digit : *this) {
            detail::append_symbol(result, digit);
        }
        return result;
    }
    constexpr const bullpen_code& raw() const { return raw_; }

    friend constexpr std::strong_ordering operator<=>(const Code& a, const Code& b) {
        for (std::size_t place = 0; place < a.size() && place < b.size(); ++place) {
            if (a[place] != b[place]) {
                return a[place] <=> b[place];
            }
        }
        return a.raw_.length <=> b.raw_.length;
    }
    friend constexpr bool operator==(const Code& a, const Code& b) { return std::is_eq(a <=> b); }

private:
    constexpr std::size_t checked(std::size_t place) const {
        if (place >= size()) {
            detail::throw_formatted<std::out_of_range>("a code of %zu digits has no place %d",
                                                       size(), int(place));
        }
        return place;
    }

    bullpen_code raw_{};
};

struct Answer {
    int bulls = 0; ///< equal digits in equal places
    int cows = 0;  ///< shared digits, counted with multiplicity, less the bulls

    friend constexpr auto operator<=>(const Answer&, const Answer&) = default;
};

struct Turn {
    Code guess;
    Answer answer;

    friend constexpr auto operator<=>(const Turn&, const Turn&) = default;
};

#ifndef BULLPEN_WITHHOLD_SCORE // An assignment may ask its students to write this function.
#ifdef BULLPEN_OWN_SCORE
// Bullpen defines this if a strategy's own `score` clashes with ours, as a template gives way.
template <class = void>
#endif
constexpr Answer score(const Code& guess, const Code& secret) {
    Answer answer;
    unsigned matched = 0; // a bit for each place of the secret that a digit of the guess has used
    for (std::size_t i = 0; i < guess.size(); ++i) {
        answer.bulls += i < secret.size() && guess[i] == secret[i] ? 1 : 0;
        for (std::size_t j = 0; j < secret.size(); ++j) {
            if (guess[i] == secret[j] && (matched >> j & 1U) == 0) {
                matched |= 1U << j;
                ++answer.cows;
                break;
            }
        }
    }
    answer.cows -= answer.bulls;
    return answer;
}
#endif

// Templates, so that only a strategy that prints has to compile <ostream>.
template <class Traits>
std::basic_ostream<char, Traits>& operator<<(std::basic_ostream<char, Traits>& out,
                                             const Code& code) {
    return out << code.text();
}

template <class Traits>
std::basic_ostream<char, Traits>& operator<<(std::basic_ostream<char, Traits>& out,
                                             const Answer& answer) {
    return out << answer.bulls << (answer.bulls == 1 ? " bull, " : " bulls, ") << answer.cows
               << (answer.cows == 1 ? " cow" : " cows");
}

} // namespace bullpen

template <> struct std::hash<bullpen::Code> {
    std::size_t operator()(const bullpen::Code& code) const noexcept {
        std::size_t value = code.size();
        for (const int digit : code) {
            value = (value * 31) + std::size_t(digit);
        }
        return value;
    }
};
