// Plays the guess that leaves the fewest candidates on average. Of two equal guesses, it prefers
// one that may win.
#include <bullpen/strategy.hpp>

#include <vector>

int as_number(const bullpen::Marks& marks) {
    int number = 0;
    for (const char mark : marks) {
        number = (3 * number) + (mark == 'B' ? 2 : mark == 'C' ? 1 : 0);
    }
    return number;
}

long sum_of_squares(const bullpen::Code& word, const bullpen::View<bullpen::Code>& candidates) {
    std::vector<int> sizes(as_number(bullpen::marks(word, word)) + 1);
    long sum = 0;
    for (const bullpen::Code& secret : candidates) {
        sum += (2 * sizes[as_number(bullpen::marks(word, secret))]++) + 1;
    }
    return sum;
}

bullpen::Code guess(const bullpen::Position& position) {
    const auto candidates = position.candidates();
    bullpen::Code best = candidates.front();
    long least = sum_of_squares(best, candidates);
    for (const auto& words : {candidates, position.guesses()}) {
        for (const bullpen::Code& word : words) {
            if (least == long(candidates.size())) {
                return best; // Every part has one word.
            }
            if (const long sum = sum_of_squares(word, candidates); sum < least) {
                best = word;
                least = sum;
            }
        }
    }
    return best;
}

BULLPEN_STRATEGY(guess)
