#include "course/rubric/assignment.hpp"

#include "course/rubric/handout.hpp"
#include "entries/load_config.hpp"
#include "harness/workspace.hpp"
#include "support/errors.hpp"

#include <fmt/format.h>

namespace bullpen::test::assignment_test {
namespace {

using namespace languages;
using namespace players;
using namespace config;
using namespace tournament;
using namespace course;

using testing::ElementsAre;
using testing::StartsWith;

const std::string criterion = "[[criterion]]\nmetric = 'mean'\nfull = 5\npoints = 10\n";

struct Rubric : testing::Test {
    Workspace work;

    Assignment read(std::string_view toml) const {
        return read_assignment(
            entries::load_config(work.write("a.toml", toml), InstallPaths{build_dir()}));
    }

    void refuses(const std::string& toml, int line, const std::string& words) const {
        SCOPED_TRACE(toml);
        try {
            read(toml);
            ADD_FAILURE() << "it was accepted";
        } catch (const UsageError& error) {
            EXPECT_THAT(error.what(),
                        StartsWith(fmt::format("{}/a.toml:{}: ", work.path().string(), line)));
            EXPECT_THAT(error.what(), HasSubstr(words));
        }
    }
};

TEST(Points, FallInAStraightLineFromFullToZero) {
    const Criterion sloped{.full = 5.3, .zero = 6.5, .points = 60};
    EXPECT_EQ(points_for(sloped, 1), 60);
    EXPECT_EQ(points_for(sloped, 5.3), 60);
    EXPECT_EQ(points_for(sloped, 5.6), 45);
    EXPECT_EQ(points_for(sloped, 28024.0 / 5040), 46.98);
    EXPECT_EQ(points_for(sloped, 6.5), 0);
    EXPECT_EQ(points_for(sloped, 51), 0);
}

TEST(Points, AreAllOrNothingWithoutAZero) {
    const Criterion bar{.full = 7, .points = 10};
    EXPECT_EQ(points_for(bar, 7), 10);
    EXPECT_EQ(points_for(bar, 7.0001), 0);
}

TEST(Metrics, CountEveryRoundButTimeIsThatOfOneMatch) {
    const EntryRecord record{.rounds = {{.histogram = {1, 1}}, {.histogram = {0, 1, 0, 1}}},
                             .cpu_seconds = 3};
    EXPECT_EQ(measure({.metric = Metric::mean}, record), 2.25);
    EXPECT_EQ(measure({.metric = Metric::worst}, record), 4);
    EXPECT_EQ(measure({.metric = Metric::unsolved}, record), 0);
    EXPECT_EQ(measure({.metric = Metric::cpu_seconds}, record), 1.5);
}

TEST_F(Rubric, EachMistakeIsReportedWithItsFileAndLine) {
    const std::string mean = "\n[[criterion]]\nmetric = 'mean'\n";
    refuses("title = 'x'\n", 1, "no rubric");
    refuses("\n[criterion]\nmetric = 'mean'\n", 2, "[[criterion]]");
    refuses("\n[[criterion]]\nfull = 5\npoints = 1\n", 2, "has no \"metric\"");
    refuses(mean + "points = 1\n", 2, "has no \"full\"");
    refuses(mean + "full = 5\n", 2, "has no \"points\"");
    refuses("[[criterion]]\nmetric = 'average'\n", 2, "\"mean\"");
    refuses(mean + "full = '5,3'\n", 4, "\"full\" must be");
    refuses(mean + "full = nan\n", 4, "\"full\" must be");
    refuses(mean + "full = 5\npoints = -1\n", 5, "\"points\" must be");
    refuses("[[criterion]]\nmetric = 'unsolved'\nfull = 5\n", 3, "0 to 1");
    refuses(criterion + "zero = 5\n", 5, "above \"full\"");
    refuses(criterion + "hiden = true\n", 5, "did you mean \"hidden\"?");
    refuses(criterion + "hidden = 'yes'\n", 5, "\"hidden\" must be");
    refuses(criterion + "name = ' '\n", 5, "\"name\" is empty");
    refuses(criterion + "name = 'Score'\n", 1, "is taken");
    refuses(criterion + criterion, 5, "the name \"mean\" is taken");
    refuses(criterion + "rules = { lenght = 3 }\n", 5, "did you mean \"length\"?");
    refuses(criterion + "rules.length = 3\nsecrets = ['0123']\n", 6, "0123");
    refuses("[assignment]\nwithhold = 'codes'\n" + criterion, 2, "\"candidates\"");
    refuses("[assignment]\nlanguages = ['cobol']\n" + criterion, 2, "\"python\"");
    refuses("[assignment]\nlanguages = []\n" + criterion, 2, "is empty");
}

TEST_F(Rubric, CriteriaWithTheSameGamesShareATrialAndInheritTheOtherRules) {
    const Assignment assignment =
        read("secrets = ['1234']\nrules.digits = '1-6'\n" + criterion + "name = 'a'\n" + criterion +
             "name = 'b'\nrules.length = 3\n" + criterion + "name = 'c'\nrules.length = 3\n" +
             criterion + "name = 'd'\nrules.length = 4\n");
    std::vector<std::size_t> trials(assignment.rubric.size());
    std::ranges::transform(assignment.rubric, trials.begin(), &Criterion::trial);
    EXPECT_THAT(trials, ElementsAre(0, 1, 1, 0));
    EXPECT_EQ(assignment.trials.at(1).rules, (Rules{.length = 3, .lowest = 1, .highest = 6}));
    EXPECT_EQ(assignment.trials.at(1).secrets, Secrets(AllSecrets{}));
    EXPECT_EQ(assignment.max_score(), 40);
}

TEST_F(Rubric, OnlyASampleWithAShortSeedEarnsAWarning) {
    EXPECT_TRUE(read("secrets = 100\n" + criterion).seed_warning());
    EXPECT_TRUE(read("seed = 2026\n" + criterion + "secrets = 100\n").seed_warning());
    EXPECT_FALSE(read(criterion).seed_warning());
    EXPECT_FALSE(read("seed = 'c1f09a77be5d3e42'\nsecrets = 100\n" + criterion).seed_warning());
}

TEST_F(Rubric, TheStudentsCopyKeepsEveryPublicSettingExactly) {
    const Assignment original = read(
        "\xef\xbb\xbftitle = \"Üb \\\"1\\\"\\n码\"\r\nseed = 7\r\nrounds = 3\r\n"
        "secrets = ['1234', '4321']\nrules.digits = '1-6'\nlimits.move_seconds = 0.1234567891\n"
        "assignment = { withhold = 'search', languages = ['c'] }\n"
        "[[criterion]]\nmetric = 'mean'\nfull = 5.242857143\nzero = 6.0\npoints = 0.1\n"
        "secrets = 'all'\n[criterion.rules]\nrepeats = true\n");
    const std::string text = students_copy(original);
    EXPECT_THAT(text, HasSubstr("points = 0.1\n"));
    const Assignment copy = read(text);
    EXPECT_EQ(copy.config.settings.title, "Üb \"1\"\n码");
    EXPECT_EQ(copy.config.settings.seed, "7");
    EXPECT_EQ(copy.config.settings.rounds, 3);
    EXPECT_EQ(copy.config.settings.secrets, original.config.settings.secrets);
    EXPECT_EQ(copy.config.settings.limits.move_seconds, 0.1234567891);
    EXPECT_EQ(copy.config.submission_rules.withheld, Withheld::search);
    EXPECT_THAT(copy.config.submission_rules.languages, ElementsAre("c"));
    EXPECT_EQ(copy.rubric.at(0).full, 5.242857143);
    EXPECT_EQ(copy.rubric.at(0).zero, 6);
    EXPECT_EQ(copy.trials.at(1).rules, (Rules{.lowest = 1, .highest = 6, .repeats = true}));
}

TEST_F(Rubric, TheStudentsCopyHoldsNothingPrivate) {
    work.write("private.cpp", "");
    const std::string text = students_copy(
        read("seed = 'private'\nsecrets = 100 # private\n" + criterion + criterion +
             "name = 'private'\nhidden = true\nrules.digits = '2-8'\nsecrets = ['2345']\n"
             "[[strategy]]\nuse = 'private.cpp'\n[[strategy]]\nuse = 'sieve'\n"
             "[[strategy]]\nuse = 'entropy'\noptions.opening = 'private'\n"));
    EXPECT_THAT(text, Not(testing::ContainsRegex("private|hidden|2-8|2345|entropy")));
    const Assignment copy = read(text);
    EXPECT_EQ(copy.rubric.size(), 1U);
    EXPECT_EQ(copy.config.entries.at(0).name, "sieve");
}

} // namespace
} // namespace bullpen::test::assignment_test
