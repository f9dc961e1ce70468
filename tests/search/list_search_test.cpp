// The scorer, the hard modes and the search of games from a list, against plain code.
#include "harness/plain_words.hpp"
#include "search/list_search.hpp"
#include "search/search.hpp"
#include "search/split.hpp"

#include <gtest/gtest.h>

#include <cmath>
#include <map>

namespace bullpen::test::list_search_test {
namespace {

using namespace search;

std::string spelled(AnswerId answer, const GameRules& rules) {
    return rules.wins(answer) ? "win" : rules.answer_text(answer, AnswerForm::key);
}

GameRules random_game(std::mt19937& random, const Rules& kind, int length, std::size_t secrets) {
    const int symbols = 2 + int(random() % 5);
    const bool is_cyrillic = random() % 2 == 0;
    return {kind, CodeList(random_words(random, secrets, length, symbols, is_cyrillic),
                           random_words(random, 20, length, symbols + 1, is_cyrillic))};
}

TEST(ListScorer, EqualsAPlainScorerForEachAnswerLengthAndInstructionSet) {
    std::mt19937 random(1);
    for (const Rules& kind : all_kinds_of_play()) {
        for (int length = 1; length <= 8 && kind.hard_mode == Rules::HardMode::off; ++length) {
            const GameRules rules = random_game(random, kind, length, 40);
            const std::vector<CodeId> secrets = rules.secrets();
            for (const CodeId guess : rules.guesses()) {
                std::vector<AnswerId> answers;
                for (const CodeId secret : secrets) {
                    answers.push_back(rules.answer(guess, secret));
                    ASSERT_EQ(spelled(answers.back(), rules),
                              plain_answer(rules.code(guess), rules.code(secret), kind));
                }
                for (const InstructionSet& set : instruction_sets()) {
                    ASSERT_TRUE(
                        std::ranges::equal(Splitter(rules, set).answers(secrets, guess), answers))
                        << rules.description() << ' ' << rules.text(guess) << ' ' << set.name;
                }
            }
        }
    }
}

TEST(ListScorer, IsRightWhenTheAlphabetIsTooLargeToKeepEveryColumn) {
    std::mt19937 random(2);
    const GameRules rules({.answer = Rules::Answers::marks},
                          CodeList(random_words(random, 9000, 4, 3000, true), {}));
    const std::vector<CodeId> secrets = rules.secrets();
    ListScorer scorer(rules);
    scorer.set_codes(secrets);
    for (CodeId guess = 0; guess < secrets.size(); guess += 3) {
        const std::span<const AnswerId> answers = scorer.answers(guess);
        for (const CodeId secret : {guess, guess + 1, CodeId(random())}) {
            ASSERT_EQ(answers[secret % secrets.size()],
                      rules.answer(guess, secret % secrets.size()));
        }
    }
}

/// Candidates first, and then the lowest.
CodeId plainly_best(const GameRules& rules, const std::vector<CodeId>& guesses,
                    const std::vector<CodeId>& candidates, const bullpen_cost& cost) {
    std::vector<CodeId> order = candidates;
    order.insert(order.end(), guesses.begin(), guesses.end());
    CodeId best = 0;
    double least = INFINITY;
    for (const CodeId guess : order) {
        std::map<AnswerId, int> sizes;
        for (const CodeId secret : candidates) {
            ++sizes[rules.answer(guess, secret)];
        }
        double own = cost.kind == BULLPEN_COST_MAX ? -double(INFINITY) : 0;
        for (const auto& [answer, size] : sizes) {
            const double part = cost.of_part(nullptr, size);
            own = cost.kind == BULLPEN_COST_MAX ? std::max(own, part) : own + part;
        }
        if (own < least - 1e-9) {
            least = own;
            best = guess;
        }
    }
    return best;
}

TEST(ListSearch, KeepsToTheLegalGuessesAndEqualsAPlainSearch) {
    const std::array costs{
        cost_by_part(BULLPEN_COST_SUM, [](void*, int size) { return size * std::log(size); }),
        cost_by_part(BULLPEN_COST_SUM, [](void*, int) { return -1.0; }),
        cost_by_part(BULLPEN_COST_SUM, [](void*, int size) { return std::sin(size); }),
        cost_by_part(BULLPEN_COST_MAX, [](void*, int size) { return double(size); })};
    std::mt19937 random(3);
    for (const Rules& kind : all_kinds_of_play()) {
        for (int length = 2; length <= 6; ++length) {
            const GameRules rules = random_game(random, kind, length, length == 4 ? 150 : 40);
            ListSearch search(rules);
            LegalGuesses legal_guesses(rules);
            std::vector<CodeId> candidates = rules.secrets();
            std::vector<CodeId> legal = rules.guesses();
            const CodeId secret = candidates[random() % candidates.size()];
            for (PackedHistory history; history.size() < 4;) {
                ASSERT_TRUE(std::ranges::equal(legal_guesses.after(history), legal));
                for (const CodeId guess : rules.guesses()) {
                    const bool is_legal = std::ranges::binary_search(legal, guess);
                    ASSERT_EQ(rules.guess_id(rules.code(guess), history).has_value(), is_legal);
                    ASSERT_EQ(rules.why_no_guess(rules.code(guess), history).empty(), is_legal);
                }
                for (const bullpen_cost& cost : costs) {
                    ASSERT_EQ(search.best_guess(history, candidates, cost),
                              candidates.size() == 1 ? secret
                                                     : plainly_best(rules, legal, candidates, cost))
                        << rules.description();
                }
                const CodeId guess = legal[random() % legal.size()];
                history.push_back({guess, rules.answer(guess, secret)});
                std::erase_if(candidates, [&](CodeId code) { return !rules.fits(code, history); });
                std::erase_if(legal, [&](CodeId next) {
                    return !is_plainly_legal(rules.code(next), rules.code(guess),
                                             rules.code(secret), kind);
                });
            }
        }
    }
}

TEST(ListSearch, TheBoundOnEntropyRejectsGuessesButNeverTheBest) {
    const bullpen_cost entropy = cost_by_part(
        BULLPEN_COST_SUM, [](void*, int size) { return size * std::log2(size / 300.0); });
    std::mt19937 random(4);
    for (const Rules& kind : all_kinds_of_play()) {
        if (kind.hard_mode != Rules::HardMode::off) {
            continue;
        }
        const int length = 4 + int(random() % 5);
        const GameRules rules(kind, CodeList(random_words(random, 330, length, 9, true), {}));
        const std::vector<CodeId> codes = rules.secrets();
        ASSERT_GE(codes.size(), 256);
        EXPECT_EQ(ListSearch(rules).best_guess({}, codes, entropy),
                  plainly_best(rules, {}, codes, entropy));

        std::vector<double> costs{0};
        while (costs.size() <= codes.size()) {
            costs.push_back(entropy.of_part(nullptr, int(costs.size())));
        }
        EntropyBound bound(*rules.list());
        bound.start(codes, costs);
        Splitter splitter(rules);
        for (std::vector<CodeId> split = codes; const CodeId guess : codes) {
            double cost = 0;
            for (const Part& part : splitter.split(split, guess)) {
                cost += costs[part.size];
            }
            ASSERT_FALSE(bound.exceeds(guess, cost)) << rules.description();
            ASSERT_TRUE(bound.exceeds(guess, cost - 1e5));
        }
    }
}

} // namespace
} // namespace bullpen::test::list_search_test
