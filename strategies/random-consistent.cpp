// Guess any code that could still be the secret, each with the same chance. It is a good baseline:
// a strategy that does worse is wasting what the answers tell it.
#include <bullpen/strategy.hpp>

bullpen::Code guess(const bullpen::Position& position) {
    return position.sample(1).front();
}

BULLPEN_STRATEGY(guess, .description = "Guesses at random among the codes that fit every answer")
