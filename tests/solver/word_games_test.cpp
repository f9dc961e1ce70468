// The solver and the review on games from a list, against a search that prunes nothing.
#include "harness/plain_words.hpp"
#include "search/list_answer_table.hpp"
#include "solver/equilibrium.hpp"
#include "solver/review/loss_finder.hpp"

#include <gtest/gtest.h>

#include <climits>
#include <map>

namespace bullpen::test::word_games_test {
namespace {

using namespace solver;
using Ids = std::vector<CodeId>;

/// Tries every legal guess in every position.
class PlainWordSearch {
public:
    PlainWordSearch(const GameRules& rules, Objective objective)
        : objective_(std::move(objective)) {
        std::map<std::string, int> numbers;
        for (const CodeId guess : rules.guesses()) {
            for (const CodeId secret : rules.secrets()) {
                const std::string text =
                    plain_answer(rules.code(guess), rules.code(secret), rules.fields());
                Turn& turn = turns_[{guess, secret}];
                turn.answer = numbers.emplace(text, numbers.size()).first->second;
                for (const CodeId next : rules.guesses()) {
                    const bool is_legal = is_plainly_legal(rules.code(next), rules.code(guess),
                                                           rules.code(secret), rules.fields());
                    turn.legal |= Set{is_legal} << next;
                }
            }
            all_guesses_ |= Set{1} << guess;
        }
        for (const CodeId secret : rules.secrets()) {
            all_secrets_ |= Set{1} << secret;
        }
    }

    Cost least() {
        return objective_.opening ? cost_after(*objective_.opening, all_secrets_, all_guesses_, 0)
                                  : cost(all_secrets_, all_guesses_, 0);
    }

private:
    using Set = std::uint64_t; ///< a bit for each id
    struct Turn {
        int answer = 0;
        Set legal = 0;
    };

    Cost games_of(Set secrets) const {
        Cost games = 0;
        for (; secrets != 0; secrets &= secrets - 1) {
            games += objective_.secrets
                         ? Cost(objective_.secrets->count_of(std::countr_zero(secrets)))
                         : 1;
        }
        return games;
    }

    Cost cost(Set secrets, Set legal, int turns) {
        if (games_of(secrets) == 0 || objective_.price(turns) == impossible) {
            return games_of(secrets) == 0 ? 0 : impossible;
        }
        const auto [known, is_new] = costs_.try_emplace({secrets, legal, turns}, impossible);
        for (Set left = !is_new                      ? 0
                        : objective_.candidates_only ? secrets
                                                     : legal;
             left != 0; left &= left - 1) {
            known->second =
                std::min(known->second, cost_after(std::countr_zero(left), secrets, legal, turns));
        }
        return known->second;
    }

    Cost cost_after(CodeId guess, Set secrets, Set legal, int turns) {
        std::map<int, std::pair<Set, Set>> parts;
        for (Set left = secrets & ~(Set{1} << guess); left != 0; left &= left - 1) {
            const Turn& turn = turns_.at({guess, std::countr_zero(left)});
            parts[turn.answer].first |= left & -left;
            parts[turn.answer].second = legal & turn.legal;
        }
        Cost total = games_of(secrets) * objective_.price(turns);
        for (const auto& [answer, part] : parts) {
            const bool is_useless = part.first == secrets && (turns > 0 || !objective_.opening);
            total += is_useless ? impossible : cost(part.first, part.second, turns + 1);
        }
        return std::min(total, impossible);
    }

    Objective objective_;
    Set all_secrets_ = 0;
    Set all_guesses_ = 0;
    std::map<std::pair<CodeId, CodeId>, Turn> turns_;
    std::map<std::tuple<Set, Set, int>, Cost> costs_;
};

/// In every second game, most of the secrets differ only in their first letter.
GameRules small_game(std::mt19937& random, const Rules& kind) {
    const int length = 2 + int(random() % 4);
    const bool is_cyrillic = random() % 2 == 0;
    const bool is_family = random() % 2 == 0;
    const int symbols = is_family ? 9 : 3 + int(random() % 4);
    std::vector<Code> secrets =
        random_words(random, 2 + (random() % 9), length, symbols, is_cyrillic);
    for (std::size_t index = 2; is_family && index < secrets.size(); ++index) {
        std::copy(secrets.front().begin() + 1, secrets.front().end(), secrets[index].begin() + 1);
    }
    return {kind,
            CodeList(secrets, random_words(random, random() % 7, length, symbols, is_cyrillic))};
}

Objective random_objective(std::mt19937& random, const GameRules& rules, int round) {
    Objective objective;
    if (round % 2 == 1) {
        CountedSecrets& counted = objective.secrets.emplace();
        for (const CodeId secret : rules.secrets()) {
            if (const std::uint64_t count = counted.codes.empty() ? 2 : random() % 4) {
                counted.codes.push_back(secret);
                counted.counts.push_back(count);
            }
        }
    }
    if (round / 2 % 2 == 1) {
        objective.max_guesses = 2 + int(random() % 4);
    }
    switch (random() % 8) {
    case 0:
        objective.candidates_only = true;
        break;
    case 1:
        objective.opening = random() % rules.count_guesses();
        break;
    case 2:
        return count_lost_duels(objective, {.histogram = {1, 4, 3}});
    default:
        break;
    }
    return objective;
}

/// Plays each secret through the tree, and checks that each guess is legal in its position.
void expect_legal_games(const Tree& tree, const GameRules& rules) {
    for (const CodeId secret : rules.secrets()) {
        PackedHistory history;
        for (std::uint32_t node = 0; tree.at(node).guess != secret;) {
            const CodeId guess = tree[node].guess;
            ASSERT_EQ(rules.why_no_guess(rules.code(guess), history), "");
            history.push_back({guess, rules.answer(guess, secret)});
            node = child_after(tree, node, history.back().answer).value();
        }
    }
}

TEST(WordSolver, AgreesOnHundredsOfSmallListsWithASearchThatPrunesNothing) {
    std::mt19937 random(1);
    for (const Rules& kind : all_kinds_of_play()) {
        for (int round = 0; round < 32; ++round) {
            const GameRules rules = small_game(random, kind);
            const Objective objective = random_objective(random, rules, round);
            SCOPED_TRACE(rules.description() + ", round " + std::to_string(round) + '\n' +
                         rules.list()->secrets_text());
            const Cost least = PlainWordSearch(rules, objective).least();
            const Solution solution =
                solve({.rules = rules, .objective = objective, .table_slots = 256});
            ASSERT_EQ(solution.bounds.lower, least);
            ASSERT_EQ(objective.cost(solution.tree), least);
            if (least < impossible) {
                expect_legal_games(solution.tree, rules);
            }
        }
    }
}

TEST(WordReview, TheLossesAddUpToTheTotalMinusTheOptimumOfASearchThatPrunesNothing) {
    std::mt19937 random(2);
    const TemporaryFolder cache;
    for (const Rules& kind : all_kinds_of_play()) {
        for (int round = 0; round < 4; ++round) {
            const GameRules rules = small_game(random, kind);
            const Tree tree =
                solve({.rules = rules,
                       .objective = {.candidates_only = true, .opening = rules.secrets().back()}})
                    .tree;
            const Review review = LossFinder(rules, cache.path(), 1).review(tree, 50, 60);
            const Cost optimum = PlainWordSearch(rules, {}).least();
            EXPECT_EQ(review.optimum, optimum);
            EXPECT_EQ(review.known_loss(), Objective().cost(tree) - optimum);
        }
    }
}

TEST(WordSolver, InAFamilyOfThreeEachWordIsEquallyLikelyAtTheEquilibrium) {
    const GameRules rules({.answer = Rules::Answers::marks},
                          CodeList({Code("bat"), Code("cat"), Code("hat")}, {}));
    const Equilibrium found = solve_equilibrium({.rules = rules});
    EXPECT_TRUE(found.is_proven());
    EXPECT_NEAR(found.upper, 2, 1e-6); // The games take 1, 2 and 3 guesses.
}

/// Long words have more answers than the table can tell apart.
TEST(ListAnswerTable, FindsTheMeritsThatPlainScoringDoesOnEveryInstructionSet) {
    std::mt19937 random(3);
    for (const auto& [length, secrets] : {std::pair(5, 300), std::pair(8, 700)}) {
        const GameRules rules(
            {.answer = Rules::Answers::marks, .hard_mode = Rules::HardMode::hints},
            CodeList(random_words(random, secrets, length, 7, false),
                     random_words(random, 50, length, 9, false)));
        const search::ListAnswerTable table(rules, 2);
        for (const std::size_t size : {1, 3, 4, 9, 16, 35, 37, 120, secrets - 10}) {
            Ids candidates;
            std::ranges::sample(rules.secrets(), std::back_inserter(candidates),
                                std::ptrdiff_t(size), random);
            PackedHistory history;
            if (size % 2 == 1) {
                history.push_back({0, rules.answer(0, candidates.front())});
            }
            std::map<CodeId, int> merits;
            int best = 0;
            int best_candidate = 0;
            for (const CodeId guess : rules.guesses()) {
                std::vector<bool> is_seen(rules.answer_ids());
                int merit = 0;
                for (const CodeId secret : candidates) {
                    const AnswerId answer = rules.answer(guess, secret);
                    merit += int(!is_seen[answer]) + int(guess == secret);
                    is_seen[answer] = true;
                }
                best_candidate = is_seen[rules.winning_answer()] ? std::max(best_candidate, merit)
                                                                 : best_candidate;
                if (rules.guess_id(rules.code(guess), history)) {
                    best = std::max(best, merits[guess] = merit);
                }
            }
            const int needed = best - (best / 4);
            std::erase_if(merits, [&](const auto& each) { return each.second < needed; });
            for (const search::InstructionSet& set : search::instruction_sets()) {
                search::ListMerits own(table, set);
                std::vector<search::Merit> listed;
                own.list_guesses(history, candidates, needed, listed);
                std::map<CodeId, int> found;
                for (const auto& [merit, guess] : listed) {
                    found[guess] = merit;
                }
                EXPECT_EQ(found, merits) << set.name << ", " << size << " of " << length;
                EXPECT_EQ(own.best_guess(history, candidates, INT_MAX).merit, best);
                EXPECT_EQ(size <= 16 ? own.best_candidate(candidates) : best_candidate,
                          best_candidate);
            }
        }
    }
}

} // namespace
} // namespace bullpen::test::word_games_test
