// Which codes are legal.
#pragma once

#include <bullpen/code.hpp>

namespace bullpen {

/// The defaults are the classic game: four distinct digits from 0 to 9.
struct Rules {
    int length = 4;
    int lowest = 0;
    int highest = 9;
    bool repeats = false;
    bool leading_zero = true;
    /// A guess may repeat digits or begin with 0, even if a secret may not.
    bool free_guesses = false;

    /// Whether the code may be a secret.
    constexpr bool allows(const Code& code) const {
        if (code.raw().length != length) {
            return false;
        }
        unsigned seen = 0;
        for (const int digit : code) {
            if (digit < lowest || digit > highest || (!repeats && (seen >> digit & 1U) != 0)) {
                return false;
            }
            seen |= 1U << digit;
        }
        return leading_zero || code[0] != 0;
    }

    /// Whether the code may be a guess. Every possible secret may.
    constexpr bool allows_guess(const Code& code) const {
        return (free_guesses ? Rules{length, lowest, highest, true, true} : *this).allows(code);
    }

    friend constexpr bool operator==(const Rules&, const Rules&) = default;
};

} // namespace bullpen
