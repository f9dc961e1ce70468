#include "harness/workspace.hpp"

namespace bullpen::test::gradebook_test {
namespace {

/// Ada hands in a strategy that solves every game, and Émile a file that isn't a library.
class GradedClass : public testing::Test {
protected:
    GradedClass() {
        here.write("lab.toml", "title = \"Lab 3\"\nsandbox = \"auto\"\n"
                               "[[criterion]]\nname = \"Solves\"\nmetric = \"unsolved\"\n"
                               "full = 0\npoints = 20\n");
        here.write("class/emile_zola.so", "not a library");
        fs::copy_file(build_dir() / "libexec/bullpen/strategies/sieve.so",
                      here.path() / "class/ada_lovelace.so");
    }

    Outcome grade(const std::string& more = "") const {
        return here.shell("bullpen grade lab.toml class --out out " + more);
    }

    Workspace here;
};

TEST_F(GradedClass, TheTeachersGradebookComesBackFilledIn) {
    const std::string head = "Student,ID,Section,Lab 3 (77)\r\nPoints Possible,,,20.00\r\n";
    const std::string book = head + "\"Lovelace, Ada\",1,A,\r\n\"Zola, Émile\",2,A,\r\nBo,3,A,\r\n";
    here.write("book.csv", book);
    const Outcome outcome = grade("--gradebook book.csv");
    ASSERT_EQ(outcome.status, 0) << outcome.err;
    EXPECT_EQ(here.read("out/gradebook.csv"),
              head + "\"Lovelace, Ada\",1,A,20.00\r\n\"Zola, Émile\",2,A,0.00\r\nBo,3,A,\r\n");
    EXPECT_THAT(outcome.err, HasSubstr("Bo (line 5 of the gradebook) has no submission"));
    EXPECT_EQ(here.read("book.csv"), book);
}

TEST_F(GradedClass, ALaterRunFillsInTheSameGradebookAgain) {
    const std::string head = "Student,ID,Section,Lab 3 (77)\n";
    here.write("book.csv", head + "Ada Lovelace,1,A,\nEmile Zola,2,A,\n");
    ASSERT_EQ(grade("--gradebook book.csv").status, 0);
    here.shell("rm book.csv; mv class/ada_lovelace.so class/emile_zola.so");
    ASSERT_EQ(grade().status, 0);
    EXPECT_EQ(here.read("out/gradebook.csv"), head + "Ada Lovelace,1,A,\nEmile Zola,2,A,20.00\n");
}

TEST_F(GradedClass, AGradebookThatCantBeFilledStopsItBeforeAnyoneIsPlayed) {
    here.write("book.xlsx", "PK\3\4");
    const Outcome outcome = grade("--gradebook book.xlsx");
    EXPECT_EQ(outcome.status, 2);
    EXPECT_THAT(outcome.err, HasSubstr("book.xlsx is a workbook"));
    EXPECT_FALSE(fs::exists(here.path() / "out"));
}

TEST_F(GradedClass, TheLeaderboardShowsFiguresAndNoNames) {
    const Outcome outcome = grade();
    ASSERT_EQ(outcome.status, 0) << outcome.err;
    const std::string page = here.read("out/leaderboard.html");
    EXPECT_THAT(page, HasSubstr("<td>5.5603</td>")); // 28,024 guesses in 5,040 games
    for (const char* name : {"lovelace", "zola", "sieve"}) {
        EXPECT_THAT(page, Not(HasSubstr(name)));
    }
}

} // namespace
} // namespace bullpen::test::gradebook_test
