#include "game/digits.hpp"
#include "referee/walk.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <functional>

namespace bullpen::limits_test {
namespace {

using namespace referee;

const Rules small{.length = 3, .highest = 5}; // 120 codes

/// Takes its guess from the number of turns so far, and ignores every answer.
class DeafPlayer : public Player {
public:
    explicit DeafPlayer(std::size_t different_guesses) : period_(different_guesses) {}

    std::vector<Reply> ask(std::span<const PackedHistory> positions) override {
        std::vector<Reply> replies;
        for (const PackedHistory& path : positions) {
            replies.emplace_back(unpack(codes_[path.size() % period_], small.length));
        }
        return replies;
    }

private:
    std::vector<PackedCode> codes_ = all_codes(small);
    std::size_t period_;
};

Score score_of(std::size_t different_guesses, const WalkLimits& limits, Walk& played) {
    DeafPlayer player(different_guesses);
    played = walk(small, all_codes(small), 200, player, {}, limits);
    return score_tree(played.tree, 200);
}

TEST(WalkLimits, TryingEveryCodeInTurnStaysWithinThem) {
    Walk played;
    EXPECT_EQ(score_of(120, {}, played).total(), 120 * 121 / 2);
}

TEST(WalkLimits, RepeatedGuessesGetTheAnswersThatTheyGotBefore) {
    Walk played;
    EXPECT_EQ(score_of(2, {}, played).verdicts.at(Verdict::out_of_guesses), 118);
    for (const Fault& fault : played.faults) {
        for (const auto& [guess, answer] : fault.history) {
            ASSERT_EQ(answer_of(answer), score(unpack(guess, 3), unpack(fault.secret, 3)));
        }
    }
}

TEST(WalkLimits, PastEitherLimitTheUnfinishedGamesAreAbandonedAndTheirBranchesDropped) {
    for (const auto& [limits, words] : {std::pair(WalkLimits{.positions = 1000}, "1000 positions"),
                                        std::pair(WalkLimits{.steps = 9000}, "9000 steps")}) {
        Walk played;
        const Score score = score_of(120, limits, played);
        const std::size_t solved = score.histogram.size();
        EXPECT_THAT(solved, testing::AllOf(testing::Gt(5), testing::Lt(20)));
        EXPECT_THAT(score.histogram, testing::Each(1));
        EXPECT_EQ(score.verdicts.at(Verdict::abandoned), 120 - solved);
        EXPECT_THAT(played.faults.front().message, testing::HasSubstr(words));
        EXPECT_LT(played.tree.size(), 300);
    }
}

} // namespace
} // namespace bullpen::limits_test
