// The search alone, over a greedy strategy's whole tree. The counter `total` is the guesses of all
// games: a change that only speeds things up leaves it as it is.
#include "search/search.hpp"
#include "search/digit_search.hpp"
#include "search/split.hpp"

#include <benchmark/benchmark.h>

#include <cmath>

namespace bullpen {
namespace {

using namespace search;

class Tree {
public:
    Tree(const Rules& rules, const bullpen_cost& cost)
        : length_(rules.length), cost_(cost), codes_(all_codes(rules)), search_(rules, codes_),
          splitter_(rules) {}

    std::size_t total() {
        std::vector<PackedCode> secrets = codes_;
        return total(secrets);
    }

private:
    std::size_t total(std::span<PackedCode> candidates) {
        const PackedCode guess = search_.best_guess(history_, candidates, cost_);
        const std::span<const Part> split = splitter_.split(candidates, guess);
        std::size_t guesses = candidates.size();
        for (const Part& part : std::vector(split.begin(), split.end())) {
            if (answer_of(part.answer).bulls < length_) {
                history_.push_back({guess, part.answer});
                guesses += total(candidates.subspan(part.begin, part.size));
                history_.pop_back();
            }
        }
        return guesses;
    }

    int length_;
    bullpen_cost cost_;
    std::vector<PackedCode> codes_;
    DigitSearch search_;
    Splitter splitter_;
    PackedHistory history_;
};

void tree(benchmark::State& state, const Rules& rules, const bullpen_cost& cost) {
    while (state.KeepRunning()) {
        state.counters["total"] = double(Tree(rules, cost).total());
    }
}

constexpr auto minimax = cost_by_part(BULLPEN_COST_MAX, [](void*, int n) { return double(n); });
constexpr auto expected_size =
    cost_by_part(BULLPEN_COST_SUM, [](void*, int n) { return double(n) * n; });
constexpr auto entropy =
    cost_by_part(BULLPEN_COST_SUM, [](void*, int n) { return n * std::log(n); });
constexpr auto most_parts = cost_by_part(BULLPEN_COST_SUM, [](void*, int) { return -1.0; });

constexpr Rules classic;
constexpr Rules logik{.length = 5, .lowest = 1, .highest = 8, .repeats = true};

BENCHMARK_CAPTURE(tree, classic_minimax, classic, minimax)->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(tree, classic_expected_size, classic, expected_size)
    ->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(tree, classic_entropy, classic, entropy)->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(tree, classic_most_parts, classic, most_parts)->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(tree, logik_minimax, logik, minimax)->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(tree, logik_expected_size, logik, expected_size)->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(tree, logik_entropy, logik, entropy)->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(tree, logik_most_parts, logik, most_parts)->Unit(benchmark::kMillisecond);

} // namespace
} // namespace bullpen
