// No real entry should get below the optimum, so these records are made up.
#include "course/feedback/student_feedback.hpp"
#include "course/grading/grading.hpp"
#include "course/leaderboard/class_ranking.hpp"
#include "report/formats.hpp"
#include "standings/impossible_total.hpp"

#include <gmock/gmock.h>

namespace bullpen::impossible_total_test {
namespace {

using namespace course;
using testing::HasSubstr;

/// 5,040 games, in the shape of the optimal tree's, with this many guesses saved on its 26,274.
EntryRecord classic(std::uint64_t saved, bool random = false, std::size_t rounds = 1) {
    const Score score{.guess_limit = 50,
                      .histogram = {1, 7, 63, 697 + saved, 2424 - saved, 1774, 74}};
    return {.name = "sly", .random = random, .rounds = std::vector(rounds, score)};
}

bool is_disqualified(EntryRecord record, const config::Settings& settings = {}) {
    standings::disqualify_if_impossible(record, settings);
    return record.status == PlayerStatus::disqualified;
}

TEST(ImpossibleTotal, OneGuessBelowTheOptimumIsTooFewForAFixedStrategy) {
    ASSERT_EQ(classic(0).rounds[0].total(), 26274);
    EXPECT_FALSE(is_disqualified(classic(0)));
    EXPECT_TRUE(is_disqualified(classic(1)));
}

TEST(ImpossibleTotal, GivingUpUnderALowLimitIsNotImpossible) {
    const Score score{
        .guess_limit = 2, .histogram = {1, 13}, .verdicts = {{Verdict::out_of_guesses, 5026}}};
    EXPECT_FALSE(is_disqualified({.rounds = {score}}, {.limits = {.guesses = 2}}));
}

TEST(ImpossibleTotal, FreeGuessesHaveTheirOwnOptimum) {
    EXPECT_FALSE(is_disqualified(classic(20), {.rules = Rules{.free_guesses = true}}));
    EXPECT_TRUE(is_disqualified(classic(21), {.rules = Rules{.free_guesses = true}}));
}

TEST(ImpossibleTotal, OnlyEverySecretCountedAlikeHasAnOptimum) {
    std::vector<CodeId> codes = GameRules().secrets();
    CountedSecrets counted{codes, std::vector<std::uint64_t>(codes.size(), 2)};
    const EntryRecord twice = classic(100, false, 2);
    const EntryRecord doubled{.rounds = {total_score(twice)}};
    EXPECT_TRUE(is_disqualified(classic(100), {.secrets = codes}));
    EXPECT_TRUE(is_disqualified(doubled, {.secrets = counted}));
    counted.counts[0] = 1;
    counted.counts[1] = 3;
    EXPECT_FALSE(is_disqualified(doubled, {.secrets = counted}));
    EXPECT_FALSE(is_disqualified(classic(100), {.secrets = config::Sample{2520}}));
    codes.resize(2520);
    EXPECT_FALSE(is_disqualified(classic(100), {.secrets = codes}));
    EXPECT_FALSE(is_disqualified(classic(100), {.rules = Rules{.highest = 10}}));
}

TEST(ImpossibleTotal, ARandomEntryMayBeLucky) {
    // Optimal trees that are drawn anew for each game have a standard deviation of 55 in their
    // total, so 250 guesses are saved more often than once in a million.
    EXPECT_FALSE(is_disqualified(classic(250, true)));
    EXPECT_TRUE(is_disqualified(classic(250, true, 20)));
    EXPECT_TRUE(is_disqualified(classic(1477, true))); // a mean of 4.92
    EntryRecord unrepeatable = classic(250);
    unrepeatable.repeats = false;
    EXPECT_FALSE(is_disqualified(unrepeatable));
    EXPECT_TRUE(is_disqualified({.random = true, .rounds = {{50, {5040}}}}));
}

TEST(ImpossibleTotal, OneLongGameDoesNotHideAMeanFarBelowTheOptimum) {
    EntryRecord record = classic(1477, true);
    record.rounds[0].histogram.resize(12);
    --record.rounds[0].histogram[6];
    record.rounds[0].histogram.back() = 1;
    EXPECT_TRUE(is_disqualified(record));
}

TEST(ImpossibleTotal, HasNoRankInAnyFormatAndTheReasonIsGiven) {
    standings::Results results;
    EntryRecord honest = classic(0);
    honest.name = "honest";
    results.standings = standings::rank_records({classic(1), honest}, results.settings);
    ASSERT_EQ(results.ranked().size(), 1);
    EXPECT_EQ(results.ranked()[0].record.name, "honest");
    for (const auto format :
         {report::as_table, report::as_markdown, report::as_csv, report::as_json}) {
        EXPECT_THAT(format(results),
                    testing::AllOf(HasSubstr("disqualified"),
                                   HasSubstr("26273 guesses is below the optimum of 26274")));
    }
}

TEST(ImpossibleTotal, ScoresNothingInThatTrialOnly) {
    const Assignment assignment{.rubric = {{.name = "first", .full = 6, .points = 10},
                                           {.name = "second", .full = 6, .points = 1, .trial = 1}},
                                .trials = {{}, {.rules = Rules{.free_guesses = true}}}};
    Grade grade{.alias = "sly", .trial_results = {{classic(5)}, {classic(5)}}};
    EXPECT_TRUE(rank_class(assignment, {grade}, {0}).empty());
    EXPECT_EQ(figure_cells(rank_class(assignment, {grade}, {0, 1}).at(0)).at(0), "disqualified");
    apply_rubric(grade, assignment);
    EXPECT_EQ(grade.score, 1);
    EXPECT_THAT(grade.first_problem(), HasSubstr("below the optimum"));
    EXPECT_THAT(criterion_part(assignment, grade, 0).body, HasSubstr("below the optimum"));
}

} // namespace
} // namespace bullpen::impossible_total_test
