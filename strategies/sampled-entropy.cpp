// `entropy` for games that are too large to list. A sample stands in for the candidates. Start with
// the code of the sample that splits it best, and then keep each small change that splits it
// better.
#include <bullpen/strategy.hpp>

#include <algorithm>
#include <cmath>
#include <vector>

namespace {

using bullpen::Code;
using bullpen::Position;
using bullpen::View;

double n_log_n(int size) {
    return size > 1 ? size * std::log(size) : 0;
}

/// The sum of n log n over the parts. Winning a game is worth about as much as parting two codes.
/// Only the bulls tell the order of the digits, which takes longest to learn. So while many
/// candidates are left, the parts that the bulls alone would make count too.
double cost_of(const Code& guess, View<Code> sample, const Position& position) {
    const int length = position.rules().length;
    std::vector<int> sizes(std::size_t(length + 1) * (length + 1));
    std::vector<int> sizes_by_bulls(length + 1);
    for (const Code& secret : sample) {
        const auto [bulls, cows] = position.score(guess, secret);
        ++sizes[(bulls * (length + 1)) + cows];
        ++sizes_by_bulls[bulls];
    }
    double cost = -1.5 * sizes_by_bulls.back();
    for (const int size : sizes) {
        cost += n_log_n(size);
    }
    for (const int size : sizes_by_bulls) {
        cost += sample.size() > 120 ? n_log_n(size) : 0;
    }
    return cost;
}

/// Swaps two places, or gives one place another digit.
Code changed(Code code, const Position& position) {
    const bullpen::Rules& rules = position.rules();
    int& digit = code[position.random(rules.length)];
    if (position.random(2) == 0) {
        std::swap(digit, code[position.random(rules.length)]);
    } else {
        digit = rules.lowest + position.random(rules.highest - rules.lowest + 1);
    }
    return code;
}

Code guess(const Position& position) {
    const bullpen::Rules& rules = position.rules();
    const View<Code> sample = position.sample(position.option("sample", 500));
    Code best;
    double least = INFINITY;
    const auto consider = [&](const Code& code) {
        if (const double cost = cost_of(code, sample, position); cost < least - 1e-9) {
            least = cost;
            best = code;
        }
    };
    std::for_each_n(sample.begin(), std::min<std::size_t>(sample.size(), 200), consider);
    // A hard mode might forbid a code that is no candidate.
    const bool may_change = sample.size() > 2 && rules.hard_mode == bullpen::Rules::HardMode::off;
    for (int left = position.option("changes", 70 * rules.length); may_change && left > 0; --left) {
        if (const Code code = changed(best, position); rules.allows_guess(code)) {
            consider(code);
        }
    }
    return best;
}

} // namespace

BULLPEN_STRATEGY(guess,
                 .description = "Asks for the most information about a sample of the candidates")
