#include "solver/solve.hpp"

#include "harness/exhaustive.hpp"
#include "solver/exact/exact_search.hpp"
#include "solver/improver.hpp"

#include <gtest/gtest.h>
#include <rapidcheck.h>

#include <algorithm>
#include <set>
#include <thread>

namespace bullpen::solve_test {
namespace {

using namespace search;
using namespace solver;
using namespace test;

TEST(Solver, AgreesOnTinyRulesWithASearchThatPrunesNothing) {
    for (const Rules& rules : tiny_rules(32)) {
        for (const auto depth : std::vector<std::optional<int>>{{}, 1, 2, 3, 4, 5}) {
            SCOPED_TRACE(describe(rules) + " within " + std::to_string(depth.value_or(0)));
            const Cost least = Exhaustive(rules, {.max_guesses = depth}).cost(all_codes(rules));
            const Solution solution = solve({.rules = rules, .objective = {.max_guesses = depth}});
            EXPECT_EQ(solution.bounds.lower, least);
            EXPECT_EQ(solution.optimal(), least < impossible);
            if (least == impossible) {
                EXPECT_TRUE(solution.tree.empty());
            } else {
                EXPECT_EQ(score_tree(solution.tree, 0).total(), std::uint64_t(least));
                EXPECT_LE(score_tree(solution.tree, 0).worst(), depth.value_or(32));
            }
        }
    }
}

TEST(ExactSearch, AgreesInAnyPositionWithASearchThatPrunesNothing) {
    const std::vector<Rules> all_rules = tiny_rules(130);
    EXPECT_TRUE(rc::check([&] {
        const auto pick = [](std::size_t size) {
            return *rc::gen::resize(100, rc::gen::inRange<std::size_t>(0, size));
        };
        const Rules& rules = all_rules[pick(all_rules.size())];
        const std::vector<PackedCode> codes = all_codes(rules);
        std::vector<PackedCode> left = codes;
        const PackedCode secret = left[pick(left.size())];
        PackedHistory history;
        while (left.size() > 20) {
            const PackedCode guess = codes[pick(codes.size())];
            const int answer = plain_answer(guess, secret, rules.length);
            std::erase_if(left, [&](PackedCode code) {
                return plain_answer(guess, code, rules.length) != answer;
            });
            history.push_back({guess, answer_id({answer / 10, (answer % 10) - (answer / 10)})});
        }
        const int depth = 1 + int(pick(5));
        const Cost least = Exhaustive(rules, {.max_guesses = depth}).cost(left);
        SharedSearchState shared(rules, {.max_guesses = int(history.size()) + depth},
                                 pick(2) == 0 ? 4 : 4096);
        ExactSearch exact_search(shared);
        // What a low ceiling leaves in the table must not mislead the search that follows.
        const CostBound bound = exact_search.solve(history, left, Cost(pick(4 * left.size())));
        RC_ASSERT(bound.least <= least);
        const CostBound known = exact_search.solve(history, left, impossible);
        RC_ASSERT(known.least == least);
        RC_ASSERT(known.exact == (least < impossible));
    }));
}

TEST(Solver, PicksTheSameTreeWithATinyTable) {
    const Rules rules{.length = 3, .lowest = 1, .highest = 6, .repeats = true};
    const Solution roomy = solve({.rules = rules});
    const Solution cramped = solve({.rules = rules, .jobs = 2, .table_slots = 16});
    EXPECT_TRUE(cramped.optimal());
    EXPECT_EQ(cramped.tree, roomy.tree);
}

TEST(Solver, PicksTheSameTreeWhenHelperThreadsStartMoreThreads) {
    const Rules rules{.lowest = 1, .highest = 8};
    EXPECT_EQ(solve({.rules = rules, .jobs = 7}).tree, solve({.rules = rules}).tree);
}

TEST(HelperThreads, TakesACoreForEachHelperAndLendsItsOwnWhileItWaits) {
    IdleCores idle = 1;
    std::promise<void> counted;
    HelperThreads helpers(idle);
    helpers.start([&] {
        counted.get_future().wait();
        while (idle == 0) {
            std::this_thread::yield();
        }
        throw std::length_error("a helper's");
    });
    EXPECT_EQ(idle, 0);
    EXPECT_FALSE(helpers.should_start_one());
    counted.set_value();
    EXPECT_THROW(helpers.wait(), std::length_error);
    EXPECT_EQ(idle, 1);
}

TEST(Solver, KeepsTheOptimumBetweenItsBoundAndItsTreeWheneverItIsStopped) {
    for (const std::uint64_t sets : {0, 50, 2000}) {
        const Solution solution =
            solve({.jobs = 2, .should_continue = [&](const SolveProgress& progress) {
                       return progress.sets_searched < sets;
                   }});
        const Score score = score_tree(solution.tree, 0);
        EXPECT_EQ(score.games() - score.unsolved(), 5040U);
        EXPECT_EQ(Cost(score.total()), solution.bounds.upper);
        EXPECT_GE(score.total(), 26274U);
        EXPECT_LE(solution.bounds.lower, 26274);
    }
}

TEST(Solver, BothBoundsOnlyImproveAndTheResultIsAtLeastAsGoodAsAnyThatItShowed) {
    std::vector<Bounds> shown{{}};
    const Solution solution =
        solve({.rules = Rules{.length = 5, .highest = 5, .repeats = true},
               .jobs = 2,
               .prefers_improving = true,
               .should_continue = [&](const SolveProgress& progress) {
                   shown.push_back(progress.bounds);
                   return progress.bounds.upper >= 37137; // the best published total
               }});
    shown.push_back(solution.bounds);
    EXPECT_TRUE(std::ranges::is_sorted(shown, {}, &Bounds::lower));
    EXPECT_TRUE(std::ranges::is_sorted(shown, std::greater(), &Bounds::upper));
    EXPECT_LT(score_tree(solution.tree, 0).total(), 37137U);
}

TEST(Improver, AHigherLevelIsNeverWorseAndGivesTheSameCostWithATinyTable) {
    const Rules rules{.highest = 4, .repeats = true};
    SharedSearchState roomy(rules, {}, 1 << 16);
    SharedSearchState cramped(rules, {}, 256);
    const SizeCosts estimates(roomy.branches, roomy.codes.size(), {}, SizeCosts::Kind::estimates);
    std::vector<Cost> costs;
    for (const int level : {0, 1, 2}) {
        costs.push_back(Improver(roomy, estimates).cost({}, roomy.secrets, level));
        EXPECT_EQ(Improver(cramped, estimates).cost({}, cramped.secrets, level), costs.back());
    }
    EXPECT_TRUE(std::ranges::is_sorted(costs, std::greater()));
    EXPECT_GT(costs.front(), costs.back());
    EXPECT_GE(costs.back(), 2463); // the published optimum
}

Merit plain_best(std::span<const PackedCode> guesses, std::span<const PackedCode> candidates,
                 int length) {
    Merit best{};
    for (const PackedCode guess : guesses) {
        std::set<int> answers;
        for (const PackedCode secret : candidates) {
            answers.insert(plain_answer(guess, secret, length));
        }
        const int merit = int(answers.size() + std::ranges::count(candidates, guess));
        best = merit > best.merit ? Merit{merit, guess} : best;
    }
    return best;
}

TEST(AnswerTable, FindsTheGuessThatPlainScoringDoesOnEveryInstructionSet) {
    for (const Rules& rules :
         {Rules{.length = 1}, Rules{.length = 2, .highest = 15},
          Rules{.length = 3, .leading_zero = false}, Rules{.highest = 5},
          Rules{.highest = 4, .repeats = true},
          Rules{.lowest = 2, .highest = 6, .free_guesses = true}, Rules{.length = 5, .highest = 4},
          Rules{.length = 6, .highest = 2, .repeats = true},
          Rules{.length = 8, .lowest = 14, .highest = 15, .repeats = true}}) {
        const std::vector<PackedCode> codes = all_codes(rules);
        const std::vector<PackedCode> guesses = all_codes(guess_rules(rules));
        for (const InstructionSet& set : instruction_sets()) {
            const AnswerTable table(rules, codes, guesses, 3, set);
            for (const std::size_t step : {3, 17, 41, 67, 101, 1000}) {
                SCOPED_TRACE(describe(rules) + ", " + std::string(set.name));
                std::vector<PackedCode> left;
                for (std::size_t i = step / 2 % codes.size(); i < codes.size(); i += step) {
                    left.push_back(codes[i]);
                }
                const Merit best = plain_best(guesses, left, rules.length);
                EXPECT_EQ(table.best_guess(left, 64), best);
                std::vector<Merit> listed;
                table.list_guesses(left, best.merit, listed);
                EXPECT_EQ(listed.at(0), best);
                EXPECT_EQ(table.best_guess(left, best.merit), best);
                EXPECT_EQ(table.best_candidate(left), plain_best(left, left, rules.length));
            }
        }
    }
}

} // namespace
} // namespace bullpen::solve_test
