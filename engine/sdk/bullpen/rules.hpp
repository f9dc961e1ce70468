// Which codes are legal, and what a guess is told.
#pragma once

#include <bullpen/code.hpp>

#include <cstdint>

namespace bullpen {

/// The defaults are the classic game: four distinct digits from 0 to 9.
struct Rules {
    enum class Answers : std::uint8_t { bulls_cows, marks, shared, bulls };
    enum class HardMode : std::uint8_t { off, hints, strict };

    int length = 4;
    int lowest = 0;
    int highest = 9;
    bool repeats = false;
    bool leading_zero = true;
    /// Any row of the game's symbols is a legal guess, even if it can't be a secret.
    bool free_guesses = false;
    Answers answer = Answers::bulls_cows;
    /// A symbol is a cow whenever the secret has it elsewhere, however often the guess repeats it.
    bool cows_anywhere = false;
    HardMode hard_mode = HardMode::off;
    /// It is null in a game of digits. In a word game, `lowest` and `highest` are the lowest and
    /// the highest symbol of the lists.
    const bullpen_words* words = nullptr;

    /// Whether the code may be a secret.
    constexpr bool allows(const Code& code) const {
        if (words != nullptr) {
            return words->allows_secret(words, &code.raw()) != 0;
        }
        if (code.raw().length != length) {
            return false;
        }
        std::uint64_t seen = 0;
        for (const int digit : code) {
            if (digit < lowest || digit > highest || (!repeats && (seen >> digit & 1U) != 0)) {
                return false;
            }
            seen |= std::uint64_t{1} << digit;
        }
        return leading_zero || code[0] != 0;
    }

    /// Whether the code may be a first guess. Every possible secret may.
    constexpr bool allows_guess(const Code& code) const {
        if (words != nullptr) {
            return words->allows_guess(words, &code.raw()) != 0;
        }
        return (free_guesses ? Rules{length, lowest, highest, true, true} : *this).allows(code);
    }

    friend constexpr bool operator==(const Rules&, const Rules&) = default;
};

} // namespace bullpen
