#include "harness/course.hpp"

namespace bullpen::test::returned_feedback_test {
namespace {

using testing::ContainsRegex;

// Under the hidden rules the sieve's mean is 7471/1296 = 5.7647, and `optimal` declines to play.
const std::string rubric = R"(
criterion = [
  {name = "Average", metric = "mean", full = 5.3, points = 60},
  {name = "Surprise", metric = "mean", full = 5.987, points = 37.25, hidden = true, rules = {digits = "2-7", repeats = true}}]
)";

class ReturnedFeedback : public Course {
protected:
    ReturnedFeedback() { write("a.toml", rubric); }
    std::string names_in(const std::string& zip) const {
        return shell("cmake -E tar tf " + zip).out;
    }
};

TEST_F(ReturnedFeedback, NoFileForBeforeTheDeadlineHoldsAnythingOfAHiddenCriterion) {
    hand_in("class/ada.so", "sieve");
    hand_in("class/bo.so", "substitution");
    write("class/cy.so", "broken");
    write("adjustments.csv", "student,add,comment\nada,1,Surprise went well\n");
    grade("class --adjustments adjustments.csv");
    const std::string search =
        R"(grep -rlE 'Surprise|2-7|1,?296|5\.987|5\.76|37\.25|97\.25|38\.25|[Tt]rial 2' )";
    shell("mkdir early; cp -r out/leaderboard.html "
          "out/feedback-public early;"
          "cd early; cmake -E tar xf ../out/feedback-public.zip");
    write("early/a.toml", succeed({"handout", "a.toml"}).out);
    EXPECT_THAT(read("early/ada.txt"), HasSubstr("Score on the public criteria: 0 of 60"));
    EXPECT_EQ(shell(search + "early").out, "");
    EXPECT_EQ(shell(search + "out/feedback/ada.* out/leaderboard-final.html | wc -l").out, "3\n");
}

TEST_F(ReturnedFeedback, AMemorisedTableWinsOnlyThePublicLeaderboard) {
    hand_in("class/parrot.so", "optimal");
    hand_in("class/honest.so", "sieve");
    grade();
    CsvRow aliases = grades("alias");
    EXPECT_THAT(read("out/leaderboard.html"),
                ContainsRegex(aliases["parrot"] + ".*" + aliases["honest"]));
    EXPECT_THAT(read("out/leaderboard-final.html"),
                ContainsRegex(aliases["honest"] +
                              "</th><td>5.5603</td><td>5.7647</td><td>11.3250</td>.*" +
                              aliases["parrot"]));
}

TEST_F(ReturnedFeedback, TheZipIsLaidOutLikeMoodlesDownload) {
    hand_in("class/Ada King_1_assignsubmission_file/a.so", "sieve");
    hand_in("class/Bo Chen_2_assignsubmission_file_b.so", "sieve");
    grade();
    EXPECT_EQ(names_in("out/feedback.zip"), "Ada King_1_assignsubmission_file/feedback.txt\n"
                                            "Ada King_1_assignsubmission_file/feedback.html\n"
                                            "Bo Chen_2_assignsubmission_file_feedback.txt\n"
                                            "Bo Chen_2_assignsubmission_file_feedback.html\n");
}

TEST_F(ReturnedFeedback, ForCanvasEachFileKeepsItsDownloadedName) {
    hand_in("class/kingada_LATE_1_91_a-2.so", "sieve");
    hand_in("b.so", "sieve");
    shell("cmake -E tar cf class/chenbo_2_92_work.zip --format=zip b.so");
    grade();
    EXPECT_EQ(names_in("out/feedback.zip"), "chenbo_2_92_work.zip\nkingada_LATE_1_91_a-2.so\n");
    shell("cmake -E tar xf out/feedback.zip");
    EXPECT_EQ(read("kingada_LATE_1_91_a-2.so"), read("out/feedback/kingada.txt"));
    EXPECT_EQ(names_in("chenbo_2_92_work.zip"), "chenbo.txt\nchenbo.html\n");
}

TEST_F(ReturnedFeedback, TheTeachersReportHasThePointsAndUsersTextStaysText) {
    hand_in("class/<img src=x> #1.so", "sieve");
    write("class/bo.cpp", "#error <script>\n");
    write("class/cy.cpp", "(");
    write("adjustments.csv", "student,comment\nbo,<script>\n");
    grade("class --adjustments adjustments.csv");
    const std::string report = read("out/report.html");
    for (const char* text :
         {"<td><b>37.25</b></td><td>0</td><td>37.25</td>", "0 to under 9.73</th><td>2</td>",
          "<b>2 submissions</b>: broken: it ", R"(href="trial-2/report.html")",
          R"(href="feedback/bo.html")", R"(href="feedback/_img%20src%3Dx_%20%231%7E)"}) {
        EXPECT_TRUE(report.find(text) != report.npos) << text;
    }
    EXPECT_EQ(shell("exec 2>&1; grep -l '<img src=x' out/report.html out/feedback/*.html; "
                    "grep -l '<script' out/feedback/*.html")
                  .out,
              "");
    succeed({"report", "out"});
    EXPECT_TRUE(read("out/report.html") == report);
}

TEST_F(ReturnedFeedback, ACriterionCanRequireThatEveryGameIsSolved) {
    hand_in("class/ada.so", "sieve");
    write("a.toml",
          "limits.guesses = 8\ncriterion = [{metric = 'cpu_seconds', full = 999, points = 1},"
          "{name = 'Strict', metric = 'cpu_seconds', full = 999, points = 2, require_solved = "
          "true}]");
    hand_in("class/bo.so", "entropy");
    grade();
    EXPECT_EQ(grades(), (CsvRow{{"ada", "1"}, {"bo", "3"}}));
    EXPECT_THAT(read("out/feedback/ada.txt"), HasSubstr("only if every game is solved"));
}

} // namespace
} // namespace bullpen::test::returned_feedback_test
