// A strategy for Bulls and Cows, Wordle and similar games. A code is a row of digits, or a word.
// Bullpen calls `guess` once for each position: the rules, and the guesses and answers so far.
// Calls come from many games, mixed, so keep nothing between them.
//
// This one wins slowly, because it uses only a part of each answer. Make it use all of it.
// In the strict hard mode, most of its guesses are illegal until you do.
#include <bullpen/strategy.hpp>

static bool may_be_secret(const bullpen::Code& code, const bullpen::Turn& turn,
                          const bullpen::Rules& rules) {
    int bulls = 0;
    int found = 0; // the symbols of the guess that the code has in any place
    for (std::size_t place = 0; place < code.size(); ++place) {
        bulls += turn.guess[place] == code[place] ? 1 : 0;
        found += code.contains(turn.guess[place]) ? 1 : 0;
    }
    if (rules.answer == bullpen::Rules::Answers::shared) { // Its one number is in `cows`.
        return code != turn.guess && found >= turn.answer.cows &&
               (found == 0 || turn.answer.cows > 0);
    }
    return bulls == turn.answer.bulls;
}

bullpen::Code guess(const bullpen::Position& position) {
    // position.history()            the turns so far, each with a guess and an answer
    // position.marks()              in a game of marks, those of each turn, such as "BC--C"
    // position.codes()              all the possible secrets, lowest first
    // position.random(n)            a random number from 0 to n - 1
    // position.score(guess, code)   the bulls and cows that a guess would get
    const bool must_use_hints = position.rules().hard_mode == bullpen::Rules::HardMode::hints;
    for (const bullpen::Code& code : must_use_hints ? position.guesses() : position.codes()) {
        bool fits = true;
        for (const bullpen::Turn& turn : position.history()) {
            fits = fits && may_be_secret(code, turn, position.rules());
        }
        if (fits) {
            return code;
        }
    }
    return position.codes().front(); // This is never reached, because the secret always fits.
}

BULLPEN_STRATEGY(guess)
