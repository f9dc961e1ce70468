// The fast search and the splitter against plain ones written on bullpen::score.
#include "search/digit_search.hpp"
#include "search/part_count_filter.hpp"
#include "search/search.hpp"
#include "search/split.hpp"

#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include <algorithm>
#include <cmath>
#include <functional>
#include <limits>
#include <map>
#include <numeric>
#include <random>

namespace bullpen::search_test {
namespace {

using namespace search;

using Sizes = std::vector<int>;

/// A cost as the plain search sees it, and as the fast one does.
struct Cost {
    int kind;
    std::function<double(int)> of_part;

    /// A whole cost weighs each part by its rank, so that the order of the sizes matters.
    double operator()(const Sizes& sizes) const {
        double total = kind == BULLPEN_COST_MAX ? -double(INFINITY) : 0;
        for (std::size_t i = 0; i < sizes.size(); ++i) {
            const double rank = kind == BULLPEN_COST_WHOLE ? double(i + 1) : 1;
            const double part = of_part(sizes[i]) * rank;
            total = kind == BULLPEN_COST_MAX ? std::max(total, part) : total + part;
        }
        return total;
    }

    bullpen_cost raw() {
        return {sizeof(bullpen_cost),
                kind,
                this,
                [](void* self, int size) { return static_cast<Cost*>(self)->of_part(size); },
                [](void* self, const int* sizes, std::size_t count) {
                    return (*static_cast<Cost*>(self))(Sizes(sizes, sizes + count));
                },
                0};
    }
};

/// Draws the cases from one seed, and plays them plainly.
struct Game {
    std::mt19937_64 random;
    Rules rules;
    std::vector<PackedCode> codes;
    std::vector<PackedCode> candidates;
    PackedHistory history;

    explicit Game(const Rules& given)
        : random(count_codes(given)), rules(given), codes(all_codes(rules)), candidates(codes) {}

    Game(std::uint64_t seed, std::uint64_t fewest, std::uint64_t most) : random(seed) {
        const int length = draw(1, 8);
        for (int tries = 0; tries == 0 || count_codes(rules) < fewest || count_codes(rules) > most;
             ++tries) {
            rules = {.length = tries < 50 ? length : draw(1, 8),
                     .lowest = draw(0, 1) * draw(0, 15),
                     .repeats = draw(0, 1) == 1,
                     .leading_zero = draw(0, 1) == 1};
            rules.highest = draw(rules.lowest, 15);
        }
        candidates = codes = all_codes(rules);
    }

    int draw(int low, int high) { return low + int(random() % (high - low + 1)); }
    PackedCode any(const std::vector<PackedCode>& from) { return from[random() % from.size()]; }

    /// Sums of these are exact, apart from the entropy's.
    Cost any_cost() {
        const int kind = draw(0, 2);
        std::vector<double> table(draw(2, 40));
        const int spread = draw(0, 1) == 0 ? 3 : 1000;
        std::ranges::generate(table, [&] { return draw(-spread, spread) / 4.0; });
        const auto noise = [table](int n) { return table[n % table.size()]; };
        const std::vector<std::function<double(int)>> functions{
            [](int n) { return n; },
            [](int n) { return n * n; },
            [](int n) { return -n * n; },
            [](int n) { return n * std::log(n); },
            [](int) { return -1; },
            noise,
            [noise](int n) { return (n * n) + noise(n); }};
        return {kind, functions[random() % functions.size()]};
    }

    Answer answer(PackedCode guess, PackedCode code) const {
        return score(unpack(guess, rules.length), unpack(code, rules.length));
    }

    void play(PackedCode guess, PackedCode secret) {
        const Answer given = answer(guess, secret);
        history.push_back({guess, answer_id(given)});
        std::erase_if(candidates, [&](PackedCode code) { return answer(guess, code) != given; });
    }

    Sizes sizes(PackedCode guess) const {
        Sizes found(bulls_and_cows_ids);
        for (const PackedCode code : candidates) {
            ++found[answer_id(answer(guess, code))];
        }
        std::erase(found, 0);
        std::ranges::sort(found, std::greater());
        return found;
    }

    /// Every guess with its sizes, in the order that wins ties.
    std::vector<std::pair<PackedCode, Sizes>> splits() const {
        std::vector<std::pair<PackedCode, Sizes>> all;
        std::vector<PackedCode> guesses = candidates;
        std::ranges::set_difference(all_codes(guess_rules(rules)), candidates,
                                    std::back_inserter(guesses));
        all.reserve(guesses.size());
        for (const PackedCode guess : guesses) {
            all.emplace_back(guess, sizes(guess));
        }
        return all;
    }

    PackedCode best_guess(Cost cost) const {
        return DigitSearch(rules, codes).best_guess(history, candidates, cost.raw());
    }
};

PackedCode cheapest(const std::vector<std::pair<PackedCode, Sizes>>& splits, const Cost& cost) {
    PackedCode best = 0;
    double least = INFINITY;
    for (const auto& [guess, sizes] : splits) {
        if (const double value = cost(sizes); value < least - 1e-9) {
            least = value;
            best = guess;
        }
    }
    return best;
}

/// Compares the searches at each position of a random game.
void check_game(Game game) {
    SCOPED_TRACE(describe(game.rules));
    std::vector<std::unique_ptr<DigitSearch>> searches;
    for (const InstructionSet& set : instruction_sets()) {
        searches.push_back(std::make_unique<DigitSearch>(game.rules, game.codes, set));
    }
    const PackedCode secret = game.any(game.candidates);
    for (int turn = 0; turn < 4; ++turn) {
        const auto splits = game.splits();
        for (int tries = 0; tries < 6; ++tries) {
            Cost cost = game.any_cost();
            const PackedCode expected = cheapest(splits, cost);
            for (const auto& search : searches) {
                RC_ASSERT(search->best_guess(game.history, game.candidates, cost.raw()) ==
                          expected);
            }
        }
        game.play(game.any(all_codes(guess_rules(game.rules))), secret);
    }
}

std::uint64_t any_seed() {
    return *rc::gen::noShrink(rc::gen::resize(100, rc::gen::arbitrary<std::uint64_t>()));
}

RC_GTEST_PROP(Search, EqualsAPlainSearchWithFreeGuesses, ()) {
    Game game(any_seed(), 1, 300);
    for (game.rules.free_guesses = true;
         !has_more_guesses(game.rules) || count_codes(guess_rules(game.rules)) > 1500;) {
        game = Game(game.random(), 1, 300);
        game.rules.free_guesses = true;
    }
    check_game(game);
}

RC_GTEST_PROP(Search, EqualsAPlainSearchOnEveryInstructionSet, ()) {
    check_game(Game(any_seed(), 1, 300));
}

TEST(Search, EqualsAPlainSearchAmongMoreCandidatesThanAByteCounts) {
    for (std::uint64_t seed = 0; seed < 8; ++seed) {
        EXPECT_NO_THROW(check_game(Game(seed, 256, 750))) << "seed " << seed;
    }
}

TEST(Search, EqualsAPlainSearchWhereManyGuessesShareTheirDigits) {
    for (const Rules& rules : {Rules{.leading_zero = false}, Rules{.length = 5, .highest = 6},
                               Rules{.length = 5, .lowest = 11, .highest = 15, .repeats = true},
                               Rules{.length = 7, .highest = 2, .repeats = true}}) {
        Game game(rules);
        const PackedCode secret = game.any(game.codes);
        while (game.candidates.size() > 100) {
            game.play(game.any(game.codes), secret);
        }
        EXPECT_NO_THROW(check_game(game)) << describe(rules);
    }
}

TEST(Search, RoundingDoesNotBreakATieOfEntropy) {
    const Sizes uneven{6, 1, 1, 1, 1, 1, 1};
    const Sizes even{3, 3, 2, 2, 2};
    Game game(Rules{.length = 4, .lowest = 1, .highest = 6, .repeats = true});
    int ties = 0;
    for (int tries = 0; tries < 2000 && ties < 4; ++tries) {
        game.history.clear();
        game.candidates = game.codes;
        const PackedCode secret = game.any(game.codes);
        while (game.candidates.size() > 12) {
            game.play(game.any(game.codes), secret);
        }
        if (game.candidates.size() != 12) {
            continue;
        }
        auto splits = game.splits();
        std::erase_if(splits,
                      [&](auto& one) { return one.second != uneven && one.second != even; });
        if (std::ranges::all_of(splits,
                                [&](auto& one) { return one.second == splits[0].second; })) {
            continue;
        }
        ++ties;
        // Only the two splits compete, and each in turn is a hair cheaper than the other.
        for (double error : {-1e-15, 1e-15}) {
            const auto of_parts = [](void* hair, const int* sizes, std::size_t count) {
                const double sum = std::accumulate(sizes, sizes + count, 0.0, [](double s, int n) {
                    return s + (n * std::log(n));
                });
                const bool competes = std::abs(sum - (6 * std::log(6))) < 1e-9;
                return competes ? sum * (1 + (*static_cast<double*>(hair) * sizes[0])) : 100;
            };
            const bullpen_cost cost{sizeof cost, BULLPEN_COST_WHOLE, &error, nullptr, of_parts, 0};
            EXPECT_EQ(
                DigitSearch(game.rules, game.codes).best_guess(game.history, game.candidates, cost),
                splits[0].first);
        }
    }
    EXPECT_GT(ties, 0);
}

TEST(Search, ASumThatIsTheSameForEveryGuessButForRoundingTies) {
    Game game(Rules{.repeats = true});
    for (const PackedCode guess : {0x0011, 0x2345, 0x6172}) {
        game.play(guess, 0x9182);
        EXPECT_EQ(game.best_guess({BULLPEN_COST_SUM, [](int n) { return n * 0.1; }}),
                  game.candidates.front());
    }
}

TEST(Search, TheGreatestFiniteCostRulesOutASize) {
    Game game(Rules{.length = 3, .highest = 5, .repeats = true});
    game.play(0x012, 0x135);
    const auto barring = [](double price) {
        return Cost{BULLPEN_COST_SUM, [price](int n) { return n > 20 ? price : n * n; }};
    };
    const PackedCode expected = cheapest(game.splits(), barring(1e9));
    ASSERT_LE(game.sizes(expected).front(), 20);
    EXPECT_EQ(game.best_guess(barring(std::numeric_limits<double>::max())), expected);
}

TEST(Search, OpensAsKnuthDoesAtMastermind) {
    const Game game(Rules{.length = 4, .lowest = 1, .highest = 6, .repeats = true});
    EXPECT_EQ(game.best_guess({BULLPEN_COST_MAX, [](int n) { return n; }}), 0x1122U);
}

TEST(Search, ACostThatIsNotFiniteIsRefused) {
    for (const int length : {2, 5}) {
        const Game game(Rules{.length = length});
        for (const int kind : {BULLPEN_COST_SUM, BULLPEN_COST_MAX, BULLPEN_COST_WHOLE}) {
            for (const double bad : {NAN, INFINITY, -INFINITY}) {
                EXPECT_THROW(game.best_guess({kind, [bad](int) { return bad; }}),
                             std::domain_error);
            }
        }
    }
}

RC_GTEST_PROP(PartCountFilter, PassesJustTheCodesWithPartsEnoughOnEveryInstructionSet, ()) {
    Game game(any_seed(), 1, 1000);
    game.candidates.resize(game.draw(1, 20));
    std::ranges::generate(game.candidates, [&] { return game.any(game.codes); });
    const int parts = game.draw(1, int(game.sizes(game.any(game.codes)).size()) + 1);
    std::vector<PackedCode> expected;
    std::ranges::copy_if(game.codes, std::back_inserter(expected), [&](PackedCode guess) {
        const bool wins = std::ranges::count(game.candidates, guess) > 0;
        return std::ssize(game.sizes(guess)) - int(wins) >= parts;
    });
    for (const InstructionSet& set : instruction_sets()) {
        PartCountFilter screen(game.rules, game.codes, set.kernel(game.rules.length));
        screen.start(game.candidates);
        std::vector<PackedCode> passed;
        for (auto next = screen.next(parts); !next.empty(); next = screen.next(parts)) {
            passed.insert(passed.end(), next.begin(), next.end());
        }
        RC_ASSERT(passed == expected);
    }
}

RC_GTEST_PROP(Splitter, EqualsPlainScoringOnEveryInstructionSet, ()) {
    Game game(any_seed(), 1, 7000);
    for (const InstructionSet& set : instruction_sets()) {
        Splitter splitter(game.rules, set);
        for (const int most : {200, 8, 0, 70}) {
            std::vector<PackedCode> codes(game.draw(0, most));
            std::ranges::generate(codes, [&] { return game.any(game.codes); });
            const PackedCode guess = game.any(codes.empty() ? game.codes : codes);
            std::map<Answer, std::vector<PackedCode>> expected;
            for (const PackedCode code : codes) {
                expected[game.answer(guess, code)].push_back(code);
            }
            RC_ASSERT(splitter.measure(codes, guess).size() == expected.size());
            const std::span<const Part> parts = splitter.split(codes, guess);
            RC_ASSERT(parts.size() == expected.size());
            auto part = parts.begin();
            for (const auto& [answer, members] : expected) {
                RC_ASSERT(answer_of(part->answer) == answer);
                RC_ASSERT(
                    std::ranges::equal(std::span(codes).subspan(part->begin, part->size), members));
                ++part;
            }
        }
    }
}

TEST(Splitter, TellsEightCowsFromEightBulls) {
    const std::vector<PackedCode> codes{0x89abcdef, 0xfedcba98, 0x01234567};
    Splitter splitter(Rules{.length = 8});
    std::vector<Answer> answers;
    for (const Part& part : splitter.measure(codes, 0x89abcdef)) {
        answers.push_back(answer_of(part.answer));
    }
    EXPECT_EQ(answers, (std::vector<Answer>{{0, 0}, {0, 8}, {8, 0}}));
}

} // namespace
} // namespace bullpen::search_test
