// A classroom method: hold a code, change it a little, and keep the change if the answer improves.
// First replace digits until all four are right, then swap them into place.
//
// The method remembers things between guesses, so it is written as a loop.
#include <bullpen/strategy.hpp>

#include <utility>

namespace {

using bullpen::Answer;
using bullpen::Code;
using bullpen::Game;
using bullpen::Turn;

int right_digits(Answer answer) {
    return answer.bulls + answer.cows;
}

/// Tries 5, 6, 7, 8, 9 and 0 in one place after another, until the held code has the right digits.
Turn find_digits(Game& game) {
    const Code opening("1234");
    Turn held{opening, game.ask(opening)};
    int digit = 5;
    for (std::size_t place = 0; right_digits(held.answer) < 4; place = (place + 1) % 4) {
        Code trial = held.guess;
        trial[place] = digit % 10;
        const Answer answer = game.ask(trial);
        if (right_digits(answer) > right_digits(held.answer)) {
            held = {trial, answer};
            ++digit;
        } else if (place == 3) {
            ++digit;
        }
    }
    return held;
}

/// For each place in turn, swaps it with the others until the bulls rise.
void find_order(Game& game, Turn held) {
    for (std::size_t place = 0; held.answer.bulls < 4; place = (place + 1) % 4) {
        for (std::size_t other = 0; other < 4; ++other) {
            if (other == place) {
                continue;
            }
            Code trial = held.guess;
            std::swap(trial[place], trial[other]);
            const Answer answer = game.ask(trial);
            if (answer.bulls > held.answer.bulls) {
                held = {trial, answer};
                break;
            }
        }
    }
}

void play(Game& game) {
    find_order(game, find_digits(game));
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

BULLPEN_STRATEGY(play, .description = "Replaces one digit at a time, then swaps them into place",
                 .declines = declines)
