// Criteria that measure a formula or a rank, or that have limits of their own.
#include "harness/course.hpp"

namespace bullpen::test::formula_marks_test {
namespace {

// `sieve` needs as many guesses as the secret says.
const std::string four_secrets = "rules = { length = 1, digits = '1-4' }\n";

class FormulaMarks : public Course {
protected:
    void SetUp() override {
        hand_in("class/ada.so", "sieve");
        write("a.toml", four_secrets + R"(game_score = "solved ? 12 / guesses : -4"
[[criterion]]
name = "Inherited"
metric = "game_score"
full = 7
zero = 4
points = 30
[[criterion]]
name = "Short"
metric = "game_score"
limits = { guesses = 1, memory_mib = 900 }
full = 1
zero = -3
points = 20
[[criterion]]
name = "Own"
metric = "game_score"
game_score = '0.7 + 0.1 * (colours == 5)'
rules = { digits = "1-5" }
full = 0.8
points = 10
)");
    }
};

TEST_F(FormulaMarks, AHigherScoreEarnsMoreUnderEachCriterionsFormulaAndLimits) {
    grade();
    EXPECT_EQ(grades("Inherited").at("ada"), "22.5"); // The mean is 6.25.
    EXPECT_EQ(grades("Short").at("ada"), "15");       // It is (12 - 4 - 4 - 4) / 4.
    EXPECT_EQ(grades("Own").at("ada"), "10");         // 0.7 + 0.1 is a little less than 0.8.
    EXPECT_THAT(read("out/feedback/ada.txt"),
                testing::AllOf(HasSubstr("(at most 1 guess a game, 900 MiB)"),
                               HasSubstr("A game score of 0 on average; all the points at 1 or "
                                         "more, and none at -3 or less."),
                               HasSubstr("solved ? 12 / guesses : -4")));

    shell("sed -i 's/0.7 +/0.6 +/' a.toml");
    EXPECT_THAT(grade().out, HasSubstr("the rubric changed (Own 10 -> 0)"));
}

TEST_F(FormulaMarks, TheStudentsCopyAndTheAutograderGiveTheSamePoints) {
    succeed({"handout", "a.toml", "--out", "students.toml"});
    EXPECT_THAT(bullpen({"check", "class/ada.so", "--config", "students.toml"}).out,
                HasSubstr("Score: 47.5 of 60"));

    succeed({"autograder", "a.toml", "--grade", "class"});
    const json results = json::parse(read("results.json"));
    EXPECT_EQ(results["score"], 47.5);
    EXPECT_EQ(results["tests"][0]["status"], "failed");
    EXPECT_EQ(results["tests"][2]["status"], "passed");
    EXPECT_EQ(results["leaderboard"][0]["order"], "desc");
}

TEST_F(FormulaMarks, AWrongCriterionIsRefusedWithItsLine) {
    const std::string start = "\n[[criterion]]\npoints = 1\nfull = 1\n";
    const std::map<std::string, std::string> mistakes{
        {start + "metric = 'game_score'", "a.toml:5: there is no formula"},
        {start + "metric = 'mean'\ngame_score = '1'", "a.toml:6: this criterion doesn't use"},
        {start + "metric = 'game_score'\nzero = 2", "a.toml:6: \"zero\" must be below"},
        {start + "metric = 'rank'\nzero = 50", "a.toml:6: \"zero\" must be a number from 0 to 1"},
        {start + "metric = 'mean'\nlimits.guesses = 0", "a.toml:6: \"guesses\" must be"},
        {start + "metric = 'game_score'\ngame_score = '1 / (61 - guesses)'\nlimits.guesses = 60",
         "a.toml:6: \"game_score\" isn't a finite number for an unsolved game"},
        {"game_score = '1 / (colours - 6)'" + start + "metric = 'game_score'\nrules.digits = '1-6'",
         "limits of the criterion in line 2"}};
    for (const auto& [config, message] : mistakes) {
        write("a.toml", config);
        EXPECT_THAT(refusal("class"), HasSubstr(message));
    }
}

class RankMarks : public Course {
protected:
    /// The only secret is 0, and this work needs so many guesses for it.
    void hand_in_taking(const fs::path& file, int guesses) const {
        write(file, "# " + file.string() + "\ndef guess(position):\n    return str(" +
                        std::to_string(guesses - 1) + " - len(position.history()))\n");
    }

    void SetUp() override {
        write("a.toml", config);
        hand_in_taking("class/ada.py", 2);
        hand_in_taking("class/bo.py", 4);
        hand_in_taking("class/cy.py", 4);
        hand_in_taking("class/di.py", 6);
        write("class/ed.py", "def guess(:\n");
    }

    // The baseline needs one guess.
    const std::string config = R"(rules.length = 1
secrets = ["0"]
[[strategy]]
use = "sieve"
[[criterion]]
name = "Standing"
metric = "rank"
full = 0
zero = 1
points = 100
)";
    // Of the five, 0, 1.5 and 3 are ahead.
    CsvRow expected{{"ada", "100"}, {"bo", "70"}, {"cy", "70"}, {"di", "40"}, {"ed", "0"}};
};

TEST_F(RankMarks, TiesShareTheMeanPlaceAndBaselinesDontCount) {
    grade();
    EXPECT_EQ(grades(), expected);
    EXPECT_THAT(read("out/feedback/bo.txt"), HasSubstr("30% of the class ranks ahead"));
    EXPECT_THAT(read("out/feedback-public/bo.txt"), Not(HasSubstr("Standing")));

    shell("rm class/ada.py");
    EXPECT_THAT(grade().out, HasSubstr("bo: 70 -> 87.5: the work in the class changed"));
}

TEST_F(RankMarks, LateWorkIsPlacedAgainstTheClassAndMovesNobody) {
    hand_in_taking("class/fay.py", 1);
    hand_in_taking("class/gus.py", 4);
    hand_in_taking("class/hal.py", 5);
    write("late.csv", "student,days_late\nfay,1\ngus,1\nhal,2\n");
    expected.insert({{"fay", "100"}, {"gus", "70"}, {"hal", "40"}});
    for (const std::string rank_by : {"mean", "duel"}) {
        write("a.toml", "rank_by = '" + rank_by + "'\n" + config);
        grade("class --adjustments late.csv");
        EXPECT_EQ(grades(), expected) << rank_by;
    }
}

TEST_F(RankMarks, ReplacedWorkMovesNobodyEvenWhenTheClassIsGradedAgain) {
    grade();
    hand_in_taking("fixed.py", 3);
    grade("fixed.py --only di");
    expected["di"] = "80";
    EXPECT_EQ(grades(), expected);
    EXPECT_THAT(grade().out, HasSubstr("No grade changed"));

    write("late.csv", "student,days_late\ndi,3\n");
    grade("class --adjustments late.csv");
    EXPECT_EQ(grades(), expected);
}

TEST_F(RankMarks, WorkThatALateUploadReplacesStaysInTheClass) {
    hand_in_taking("canvas/ada_1_11_mine.py", 2);
    hand_in_taking("canvas/bo_2_12_mine.py", 4);
    grade("canvas");
    shell("rm canvas/ada*");
    hand_in_taking("canvas/ada_LATE_1_13_mine.py", 6);
    for (int run = 0; run < 2; ++run) {
        grade("canvas");
        EXPECT_EQ(grades(), (CsvRow{{"ada", "0"}, {"bo", "50"}}));
    }
}

TEST_F(RankMarks, ACriterionRanksInItsOwnTrialAndByItsOwnFormula) {
    write("a.toml", config + "limits.guesses = 5\ngame_score = 'solved * guesses'\n");
    grade();
    EXPECT_EQ(grades(),
              (CsvRow{{"ada", "60"}, {"bo", "90"}, {"cy", "90"}, {"di", "40"}, {"ed", "0"}}));
}

TEST_F(RankMarks, CheckLeavesItOutAndTheAutograderRefusesIt) {
    write("a.toml", config + "[[criterion]]\nmetric = 'mean'\nfull = 2\npoints = 7\n");
    succeed({"handout", "a.toml", "--out", "students.toml"});
    EXPECT_THAT(succeed({"check", "class/ada.py", "--config", "students.toml"}).out,
                testing::AllOf(HasSubstr("Score: 7 of 7"), HasSubstr("place in the class"),
                               Not(HasSubstr("Standing"))));
    for (const std::string flags : {"", "--grade class"}) {
        const Outcome refused = shell("bullpen autograder a.toml " + flags);
        EXPECT_EQ(refused.status, 2);
        EXPECT_THAT(refused.err, HasSubstr("a.toml:7: the metric \"rank\" needs the whole class"));
    }
}

} // namespace
} // namespace bullpen::test::formula_marks_test
