#include "solver/review/loss_finder.hpp"

#include "harness/exhaustive.hpp"
#include "search/standard_form.hpp"
#include "search/symmetry.hpp"

#include <gtest/gtest.h>

#include <fstream>
#include <random>

namespace bullpen::loss_finder_test {
namespace {

using namespace test;
using solver::LossFinder;
using Codes = std::vector<PackedCode>;

struct PlayedTree {
    Tree tree;
    std::vector<Codes> candidates; ///< by node
    std::vector<std::vector<std::uint32_t>> children;
};

/// One guess in three is any code, which may be useless. The others are candidates.
PlayedTree random_tree(const Rules& rules, const Codes& secrets, unsigned seed) {
    std::mt19937 random(seed);
    const Codes codes = all_codes(rules);
    PlayedTree played{{{.games = std::uint32_t(secrets.size())}}, {secrets}, {{}}};
    for (std::uint32_t node = 0; node < played.tree.size(); ++node) {
        const Codes left = played.candidates[node];
        const Codes& choices = random() % 3 == 0 ? codes : left;
        const PackedCode guess = played.tree[node].guess = choices[random() % choices.size()];
        std::map<AnswerId, Codes> parts;
        for (const PackedCode secret : left) {
            if (secret == guess) {
                played.tree[node].solves = true;
            } else {
                parts[answer_id(score(unpack(guess, rules.length), unpack(secret, rules.length)))]
                    .push_back(secret);
            }
        }
        for (const auto& [answer, part] : parts) {
            played.children[node].push_back(played.tree.size());
            played.tree.push_back(
                {.parent = node, .games = std::uint32_t(part.size()), .answer = answer});
            played.candidates.push_back(part);
            played.children.emplace_back();
        }
    }
    return played;
}

TEST(LossFinder, EachLossAndBestGuessAgreesWithASearchThatPrunesNothing) {
    const TemporaryFolder folder;
    for (unsigned seed = 0; const Rules& rules : tiny_rules(27)) {
        SCOPED_TRACE(describe(rules));
        Exhaustive exhaustive(rules);
        const auto [tree, candidates, children] = random_tree(rules, all_codes(rules), ++seed);
        const Review review = LossFinder(rules, folder.path(), 2).review(tree, 1000, 600);
        std::map<std::uint32_t, Cost> expected;
        for (std::uint32_t node = 0; node < tree.size(); ++node) {
            Cost loss = std::ssize(candidates[node]) - exhaustive.cost(candidates[node]);
            for (const std::uint32_t child : children[node]) {
                loss += exhaustive.cost(candidates[child]);
            }
            if (loss != 0) {
                expected[node] = loss;
            }
        }
        std::map<std::uint32_t, Cost> found;
        for (const Loss& loss : review.losses) {
            found[loss.node] = loss.guesses;
            EXPECT_EQ(exhaustive.cost_after(loss.best, candidates[loss.node]),
                      exhaustive.cost(candidates[loss.node]));
        }
        EXPECT_EQ(found, expected);
        EXPECT_EQ(review.optimum, exhaustive.cost(candidates[0]));
        EXPECT_TRUE(std::ranges::is_sorted(review.losses, std::greater(), &Loss::guesses));
    }
}

/// With an even seed, secrets of one kind have one count, so the search can use its symmetry.
CountedSecrets random_counts(const Rules& rules, unsigned seed) {
    constexpr std::array<std::uint64_t, 8> choices{0, 0, 1, 1, 2, 3, 10, 1000};
    std::mt19937 random(seed);
    std::map<std::uint64_t, std::uint64_t> count_of_group;
    CountedSecrets secrets;
    for (const PackedCode code : all_codes(rules)) {
        const std::uint64_t group =
            seed % 2 == 0 ? search::kind_of_secret(GameRules(rules).code(code), rules) : code;
        const std::uint64_t drawn = secrets.codes.empty() ? 2 : choices[random() % choices.size()];
        if (const std::uint64_t count = count_of_group.emplace(group, drawn).first->second) {
            secrets.codes.push_back(code);
            secrets.counts.push_back(count);
        }
    }
    return secrets;
}

void expect_counted_review(const Rules& rules, unsigned seed, const fs::path& folder) {
    SCOPED_TRACE(describe(rules) + ", seed " + std::to_string(seed));
    const CountedSecrets secrets = random_counts(rules, seed);
    Exhaustive exhaustive(rules,
                          {.count = [&](PackedCode code) { return Cost(secrets.count_of(code)); }});
    const auto [tree, candidates, children] = random_tree(rules, secrets.codes, seed);
    const Review review = LossFinder(rules, folder, 1, secrets).review(tree, 1000, 10);
    Cost total = 0;
    for (const PackedCode secret : secrets.codes) {
        total += Cost(secrets.count_of(secret) * plain_game(tree, secret, rules.length).size());
    }
    EXPECT_EQ(review.optimum, exhaustive.cost(secrets.codes));
    EXPECT_EQ(review.known_loss(), total - exhaustive.cost(secrets.codes));
    for (const Loss& loss : review.losses) {
        const Codes& left = candidates[loss.node];
        Cost after = 0;
        for (const PackedCode secret : left) {
            after += Cost(secrets.count_of(secret));
        }
        EXPECT_EQ(loss.games, after);
        for (const std::uint32_t child : children[loss.node]) {
            after += exhaustive.cost(candidates[child]);
        }
        EXPECT_EQ(loss.guesses, after - exhaustive.cost(left));
        EXPECT_EQ(exhaustive.cost_after(loss.best, left), exhaustive.cost(left));
    }
}

TEST(LossFinder, WithCountsTheLossesAddUpToTheTotalMinusTheOptimumForThoseCounts) {
    const TemporaryFolder folder;
    for (unsigned seed = 0; const Rules& rules : tiny_rules(27)) {
        expect_counted_review(rules, ++seed, folder.path());
        expect_counted_review(rules, ++seed, folder.path());
    }
}

TEST(LossFinder, PositionsThatWereKeptForOtherCountsAreNotUsed) {
    const Rules rules{.lowest = 1, .highest = 6, .repeats = true};
    const TemporaryFolder folder;
    const Codes codes = all_codes(rules);
    const Tree tree = random_tree(rules, codes, 1).tree;
    EXPECT_EQ(LossFinder(rules, folder.path(), 2).review(tree, 1000, 600).optimum, 5625);
    for (const std::uint64_t count : {2, 3}) {
        const CountedSecrets secrets{codes, std::vector(codes.size(), count)};
        EXPECT_EQ(LossFinder(rules, folder.path(), 2, secrets).review(tree, 1000, 600).optimum,
                  Cost(count * 5625));
    }
}

TEST(LossFinder, GivesTheSameReviewFromKeptPositionsEvenIfTheirFileIsDamaged) {
    const Rules rules{.lowest = 1, .highest = 6, .repeats = true};
    const TemporaryFolder folder;
    const Tree tree = random_tree(rules, all_codes(rules), 1).tree;
    const auto review = [&] { return LossFinder(rules, folder.path(), 2).review(tree, 1000, 600); };
    const Review first = review();
    EXPECT_EQ(first.optimum, 5625);
    EXPECT_EQ(review(), first);

    const fs::path file = fs::directory_iterator(folder.path())->path();
    std::string text = read_file(file, 1'000'000);
    ASSERT_NE(text.find(" 5625 "), std::string::npos);
    text.replace(text.find(" 5625 "), 6, " 5624 ");
    std::ofstream(file) << text << "\nhalf a li";
    EXPECT_EQ(review(), first);
}

TEST(StandardForm, IsTheSameForPositionsThatDifferOnlyInNamesAndPlaces) {
    const search::StandardForm one({}, {{0x0123, 1}, {0x1456, 9}});
    const search::StandardForm other({}, {{0x9876, 1}, {0x0127, 9}});
    EXPECT_EQ(one.history(), other.history());
    EXPECT_NE(one.history(), search::StandardForm({}, {{0x0123, 1}, {0x0456, 9}}).history());
    EXPECT_EQ(other.from_standard(other.to_standard(0x5381)), 0x5381U);
}

} // namespace
} // namespace bullpen::loss_finder_test
