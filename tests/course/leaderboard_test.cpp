#include "course/leaderboard/leaderboard.hpp"

#include "course/leaderboard/aliases.hpp"
#include "course/leaderboard/class_ranking.hpp"
#include <gmock/gmock.h>
#include <gtest/gtest.h>

namespace bullpen::leaderboard_test {
namespace {

using namespace course;

using testing::HasSubstr;
using testing::Not;

Grade player(const std::string& student, const std::string& alias, const Score& score) {
    const EntryRecord record{.name = student,
                             .author = "PRIVATE",
                             .description = "PRIVATE",
                             .plugin_hash = "PRIVATE",
                             .status =
                                 score.games() > 0 ? PlayerStatus::played : PlayerStatus::broken,
                             .reason = "PRIVATE",
                             .rounds = {score},
                             .tree_hash = "PRIVATE"};
    return {.submission = {.student = student, .identity = {.id = "PRIVATE"}},
            .alias = alias,
            .trial_results = {{.record = record}},
            .score = 73.21};
}

std::string page_for(const std::vector<Grade>& grades, Assignment assignment = {}) {
    assignment.trials = {assignment.config.settings};
    RankHistory history;
    return leaderboard_html(assignment, grades, assignment.public_trials(), history);
}

TEST(Leaderboard, EqualsShareARankInTheOrderOfTheirAliases) {
    const Score fair{.guess_limit = 9, .histogram = {1, 3}};
    const Score poor{.guess_limit = 9, .histogram = {3}, .verdicts = {{Verdict::crash, 1}}};
    const std::string page =
        page_for({player("a", "zinc owl", fair), player("b", "amber elk", poor),
                  player("c", "jade ox", fair)});
    const auto row = [&](const std::string& rank, const std::string& alias,
                         const std::string& mean) {
        return page.find("<td>" + rank + R"(</td><th scope="row" class="text">)" + alias +
                         "</th><td>" + mean);
    };
    EXPECT_LT(row("1", "jade ox", "1.75"), row("1", "zinc owl", "1.75"));
    EXPECT_LT(row("1", "zinc owl", "1.75"), row("3", "amber elk", "3.25"));
    EXPECT_NE(row("3", "amber elk", "3.25"), std::string::npos);
    EXPECT_THAT(page, HasSubstr("3 in 1, 1 unsolved"));
}

TEST(Leaderboard, ItHoldsNothingPrivateAndItsTitleStaysText) {
    Assignment assignment{.config = {.settings = {.title = "<script>"}}};
    assignment.config.settings.seed = "PRIVATE";
    assignment.rubric.push_back({.name = "PRIVATE", .hidden = true});
    const std::string page =
        page_for({player("PRIVATE", "jade ox", {.guess_limit = 9, .histogram = {1}}),
                  player("PRIVATE 2", "zinc owl", {})},
                 assignment);
    for (const char* text : {"PRIVATE", "73.21", "<script>", "zinc owl"}) {
        EXPECT_THAT(page, Not(HasSubstr(text)));
    }
    EXPECT_THAT(page, HasSubstr("&lt;script&gt;"));
    EXPECT_THAT(page, HasSubstr("1 submission couldn't be played"));
}

TEST(Leaderboard, LongGamesShareBars) {
    Score slow{.guess_limit = 200, .histogram = std::vector<std::uint64_t>(160, 1)};
    EXPECT_THAT(page_for({player("a", "jade ox", slow)}),
                HasSubstr("<title>4 in 1 to 4, 4 in 5 to 8,"));
}

Grade in_two_trials(const std::string& alias, const Score& first, const Score& second) {
    Grade grade = player(alias, alias, first);
    grade.trial_results.push_back(player(alias, alias, second).trial_results.front());
    return grade;
}

TEST(Leaderboard, ATrialThatIsFailedOrDeclinedCostsMoreThanAnyMeanGains) {
    const Score quick{.guess_limit = 50, .histogram = {4}};
    const Score slow{.guess_limit = 50, .histogram = {0, 0, 4}};
    const Score half{.guess_limit = 50, .histogram = {2}, .verdicts = {{Verdict::error, 2}}};
    const std::vector<Grade> grades{
        in_two_trials("declines", quick, {}), in_two_trials("memorises", quick, half),
        in_two_trials("thinks", slow, slow), in_two_trials("broken", {}, {})};
    const auto ranked = rank_class({.trials = {{}, {}}}, grades, {0, 1});
    ASSERT_EQ(ranked.size(), 3);
    EXPECT_EQ(std::tuple(ranked[0].alias, ranked[0].mean), std::tuple("thinks", 3 + 3));
    EXPECT_EQ(std::tuple(ranked[1].alias, ranked[1].mean),
              std::tuple("memorises", 1 + ((1 + 51) / 2)));
    EXPECT_EQ(std::tuple(ranked[2].alias, ranked[2].mean), std::tuple("declines", 1 + 51));
}

TEST(Leaderboard, MovesAreShownUntilTheRankingChangesAgain) {
    const Score quick{.guess_limit = 9, .histogram = {4}};
    const Score slow{.guess_limit = 9, .histogram = {0, 4}};
    RankHistory history;
    const auto page = [&](const std::vector<Grade>& grades) {
        return leaderboard_html({.trials = {{}}}, grades, {0}, history);
    };
    EXPECT_THAT(page({player("a", "elk", quick), player("b", "owl", slow)}),
                Not(HasSubstr("Moved")));
    const std::vector<Grade> swapped{player("a", "elk", slow), player("b", "owl", quick),
                                     player("c", "ox", slow)};
    const std::string moved = page(swapped);
    EXPECT_THAT(moved, testing::ContainsRegex("owl.*up 1.*elk.*down 1.*ox.*<td>new"));
    EXPECT_EQ(page(swapped), moved);
}

TEST(Aliases, TheyDependOnlyOnTheKeyAndOnWhoTheStudentIs) {
    const auto alias = [](const Submission& submission, const std::string& key) {
        std::vector<Grade> grades{{.submission = {.student = "a classmate"}}, {submission}};
        give_aliases(grades, key, {});
        return grades.back().alias;
    };
    const Submission ada{.student = "Ada Lovelace",
                         .identity = {.id = "11", .origin = NameOrigin::moodle}};
    const Submission next_week{.student = "Lovelace, Ada",
                               .identity = {.id = "97", .origin = NameOrigin::moodle}};
    EXPECT_EQ(alias(ada, "key"), alias(next_week, "key"));
    EXPECT_NE(alias(ada, "key"), alias(ada, "another key"));
    EXPECT_NE(alias(ada, "key"), alias({.student = "Ada Byron"}, "key"));
}

TEST(Aliases, ANewcomerWhoDrawsATakenAliasGetsAnother) {
    std::vector<Grade> grades{{.submission = {.student = "new"}}};
    give_aliases(grades, "key", {});
    const std::string drawn = grades.front().alias;
    grades = {{.submission = {.student = "new"}}, {.submission = {.student = "old"}}};
    give_aliases(grades, "key", {{"old", drawn}});
    EXPECT_EQ(grades[1].alias, drawn);
    EXPECT_NE(grades[0].alias, drawn);
}

} // namespace
} // namespace bullpen::leaderboard_test
