// Bullpen calls `guess` once for each position. Calls come from many games, mixed, so keep nothing
// between them.
//
//     position.candidates()           the words that could still be the secret, from a to z
//     position.guesses()              every word that you may guess now
//     position.history()              the turns so far, each with a guess
//     position.marks()                the marks of each of those turns, such as "BC--C"
//     bullpen::marks(guess, secret)   the Marks that a guess would get, which can be a map's key
//     word.text()                     a word as a std::string
#include <bullpen/strategy.hpp>

bullpen::Code guess(const bullpen::Position& position) {
    // This always wins in the end. Which guess would leave fewer candidates?
    return position.candidates().front();
}

BULLPEN_STRATEGY(guess)
