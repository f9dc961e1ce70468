// A classroom method: the sieve as a person does it, with lists short enough for paper.
// First sieve the sets of four digits by bulls + cows alone, then the 24 orders of the right set.
// It counts the digits 1 to 9 and then 0, so until a code is guessed its 0 is written as 10.
#include <bullpen/strategy.hpp>

#include <algorithm>
#include <span>

namespace {

using bullpen::Code;
using bullpen::Turn;
using Turns = std::span<const Turn>;

Code ten_as_zero(Code code) {
    std::ranges::replace(code, 10, 0);
    return code;
}

int right_digits(bullpen::Answer answer) {
    return answer.bulls + answer.cows;
}

/// The first set that fits the turns, by its highest digit, then its second highest, and so on.
Code next_set(Turns turns) {
    const auto fits = [turns](const Code& set) {
        return std::ranges::all_of(turns, [&set](const Turn& turn) {
            return right_digits(bullpen::score(turn.guess, set)) == right_digits(turn.answer);
        });
    };
    for (int d = 4; d <= 10; ++d) {
        for (int c = 3; c < d; ++c) {
            for (int b = 2; b < c; ++b) {
                for (int a = 1; a < b; ++a) {
                    if (const Code set = ten_as_zero({a, b, c, d}); fits(set)) {
                        return set;
                    }
                }
            }
        }
    }
    throw std::logic_error("no set of digits fits the answers");
}

/// The turns begin with the one that found the set. Of the orders that fit them, this is the one
/// that differs from the last guess at the earliest place, and among equals the lowest.
Code next_order(Turns turns) {
    const auto fits = [turns](const Code& code) {
        return std::ranges::all_of(turns, [&code](const Turn& turn) {
            return bullpen::score(turn.guess, code) == turn.answer;
        });
    };
    Code order = turns.front().guess; // ascending, so the lowest order
    std::ranges::replace(order, 0, 10);
    Code best;
    std::ptrdiff_t earliest = 4;
    do {
        const Code code = ten_as_zero(order);
        const auto place = std::ranges::mismatch(code, turns.back().guess).in1 - code.begin();
        if (place < earliest && fits(code)) {
            best = code;
            earliest = place;
        }
    } while (std::ranges::next_permutation(order).found);
    return best;
}

Code guess(const bullpen::Position& position) {
    const auto history = position.history();
    const Turn* found =
        std::ranges::find(history, 4, [](const Turn& turn) { return right_digits(turn.answer); });
    return found == history.end() ? next_set(history) : next_order({found, history.end()});
}

const char* declines(const bullpen::Rules& rules) {
    const bullpen::Rules from_one{
        .lowest = 1, .leading_zero = rules.leading_zero, .free_guesses = rules.free_guesses};
    const bool fits = rules == bullpen::Rules{} || rules == from_one;
    return fits ? nullptr
                : "needs 4 distinct digits from 1-9, or from 0-9 with a leading zero, and the "
                  "classic answers";
}

} // namespace

BULLPEN_STRATEGY(guess,
                 .description = "Sieves the sets of digits, then the orders of the right set",
                 .declines = declines)
