// What `check`, `grade` and the autograder say of a result is true, and explains it.
#include "harness/machine.hpp"
#include "harness/workspace.hpp"

#include <sstream>

namespace bullpen::test::feedback_test {
namespace {

const std::string three_secrets = "rules = {length = 1, digits = '1-3'}\n";

std::string criterion(const std::string& name, const std::string& more = "") {
    return "[[criterion]]\nname = '" + name + "'\nmetric = 'mean'\nfull = 3\npoints = 5\n" + more +
           '\n';
}

/// Its games have the secrets 1 to 4.
std::string wider(const std::string& more = "") {
    return criterion("Wider", "rules = {digits = '1-4'}\n" + more);
}

class Feedback : public testing::Test, public Workspace {
protected:
    void SetUp() override {
        if (!has_python()) {
            GTEST_SKIP() << "this machine lacks Python's headers or library";
        }
    }

    /// The sieve, but for what `statement` does first. `wide` tells it of the wider rules.
    void hand_in(const std::string& student, const std::string& statement) const {
        write("class/" + student + ".py", "def guess(p):\n    wide = len(p.codes()) == 4\n    " +
                                              statement + "\n    return p.candidates()[0]\n");
    }

    Outcome check(const std::string& strategy, const std::string& toml) const {
        write("a.toml", toml);
        return bullpen({"check", strategy, "--config", "a.toml"});
    }

    void grade(const std::string& toml) const {
        write("a.toml", toml);
        const Outcome outcome = bullpen({"grade", "a.toml", "class", "--out", "out"});
        ASSERT_EQ(outcome.status, 0) << outcome.err;
    }

    std::string row(const std::string& student) const {
        std::istringstream lines(read("out/grades.csv"));
        std::string line;
        while (std::getline(lines, line) && !line.starts_with('"' + student + '"')) {
        }
        return line;
    }

    static void expect_failed(const Outcome& outcome, const std::string& cause) {
        EXPECT_EQ(outcome.status, 1) << outcome.err;
        EXPECT_THAT(outcome.out, Not(HasSubstr("No faults")));
        EXPECT_THAT(outcome.out, HasSubstr("every game of the criterion \"Wider\""));
        EXPECT_THAT(outcome.out, HasSubstr(cause));
    }
};

TEST_F(Feedback, CheckFailsIfAPublicCriterionsGamesFailButNotIfAHiddenOnesDo) {
    hand_in("mine", "if wide: return '9'");
    expect_failed(check("class/mine.py", three_secrets + wider()), "illegal_guess");
    const Outcome hidden = check("class/mine.py", three_secrets + wider("hidden = true"));
    EXPECT_EQ(hidden.status, 0);
    EXPECT_THAT(hidden.out, HasSubstr("Only hidden criteria judge the next games"));
    EXPECT_THAT(hidden.out, HasSubstr("illegal_guess"));
}

TEST_F(Feedback, CheckFailsIfAPublicCriterionsRulesAreDeclined) {
    const Outcome later = check("substitution", criterion("Wider", "rules = {length = 3}"));
    expect_failed(later, "It declined these rules");
    EXPECT_THAT(later.out, Not(HasSubstr("Played with")));
    expect_failed(check("substitution", three_secrets + criterion("Wider")), "declines these");
}

TEST_F(Feedback, TooManyGuessesCostPointsButAreNoFaultAndTheFigureShowsWhy) {
    const Outcome outcome =
        check("sieve", "criterion = [{metric = 'mean', full = 5.5603, points = 10}]");
    EXPECT_EQ(outcome.status, 0);
    const std::string line = "5.56032 guesses on average; all the points at 5.5603 or less";
    EXPECT_THAT(outcome.out, HasSubstr("0 of 10\n  " + line)); // 28024 / 5040 is 5.560317...

    hand_in("mine", "pass");
    grade(read("a.toml"));
    EXPECT_THAT(read("out/feedback/mine.txt"), HasSubstr(line));
    ASSERT_EQ(bullpen({"autograder", "a.toml", "--grade", "class"}).status, 0);
    EXPECT_THAT(read("results.json"), HasSubstr(line));
}

TEST_F(Feedback, CheckDoesNotSayThatAbandonedGamesWerePlayed) {
    hand_in("mine", "while p.history(): pass");
    const Outcome outcome = check("class/mine.py", "limits.move_seconds = 0.2");
    EXPECT_THAT(outcome.out, Not(HasSubstr("played all")));
    // The first position to be asked holds the 360 secrets that share no digit with 0123.
    EXPECT_THAT(outcome.out, HasSubstr("It solved 1 of 5040 games, with 4679 abandoned.\n"
                                       "An unsolved game counts as 51 guesses."));
}

TEST_F(Feedback, AGradeThatDependsOnATimeoutHasANote) {
    hand_in("slow", "while wide: pass");
    hand_in("wrong", "raise RuntimeError('timeout')");
    write("class/liar.py", "raise SystemExit('timeout while loading')\ndef guess(p): pass\n");
    write("class/stuck.py", "while True: pass\ndef guess(p): pass\n");
    grade(three_secrets + "limits = {move_seconds = 0.2, match_seconds = 1}\n" + criterion("Own") +
          wider());
    EXPECT_THAT(row("slow"), HasSubstr("its grade depends on a timeout in trial 2"));
    EXPECT_THAT(row("stuck"), HasSubstr("its grade depends on a timeout\""));
    EXPECT_THAT(row("liar"), Not(HasSubstr("depends on")));
    EXPECT_THAT(row("wrong"), Not(HasSubstr("depends on")));
    for (const std::string student : {"slow", "stuck"}) {
        EXPECT_THAT(read("out/feedback/" + student + ".txt"), HasSubstr("depends on a timeout"));
    }
    EXPECT_THAT(read("out/feedback/wrong.txt"), Not(HasSubstr("depends on")));
}

TEST_F(Feedback, CheckPlaysTheFirstTrialOnce) {
    const std::string calls = (path() / "calls").string();
    hand_in("mine", "p.history() or open('" + calls + "', 'a').write('x')");
    const std::string toml = three_secrets + "sandbox = 'off'\n";
    check("class/mine.py", toml);
    const std::string without_rubric = read("calls");
    ASSERT_NE(without_rubric, "");
    write("calls", "");
    check("class/mine.py", toml + criterion("Own"));
    EXPECT_EQ(read("calls"), without_rubric);
}

TEST_F(Feedback, AGradeGivesTheAdviceOfCheckEvenFromStoredMatchesAndNamesNoCommand) {
    write("class/counts.py", "n = 0\ndef guess(p):\n    global n\n    n += 1\n"
                             "    return p.candidates()[-1 if n == 1 else 0]\n");
    write("class/talks.py", "bulls, cows = input('1? ').split()\n");
    write("class/pasted.cpp", "def guess(p):\n    return p.candidates()[0]\n");
    for (int run = 0; run < 2; ++run) {
        grade(three_secrets + "[console]\n" + criterion("Own") + wider());
        for (const std::string folder : {"out/feedback/", "out/feedback-public/"}) {
            EXPECT_THAT(read(folder + "counts.txt"), HasSubstr("It keeps state between calls"));
            EXPECT_THAT(read(folder + "talks.html"), HasSubstr("read the whole answer"));
            EXPECT_THAT(read(folder + "pasted.txt"),
                        HasSubstr("looks like Python, not C++, so name the file pasted.py"));
        }
        EXPECT_EQ(shell("grep -c 'keeps state' out/feedback/counts.txt").out, "1\n");
        EXPECT_EQ(shell("grep -rE -e '--console|bullpen |config' out/feedback*/").out, "");
    }
}

TEST_F(Feedback, TheMostCommonFaultsAreGroupedByCause) {
    for (const std::string student : {"ann", "bob", "cy", "MyError"}) {
        write("class/" + student + ".py", std::string(student.size(), '\n') + "def guess(p)\n");
    }
    write("class/di.py", "import missing_module\ndef guess(p): pass\n");
    hand_in("ed", "1 / 0");
    hand_in("flo", "len(p.history()) / 0");
    hand_in("gil", "[][0]");
    grade(three_secrets + criterion("Own") + wider());
    const std::string report = read("out/report.html");
    for (const char* line :
         {"<b>4 submissions</b>: broken: an error while loading (SyntaxError)",
          "<b>1 submission</b>: broken: an error while loading (ModuleNotFoundError)",
          "<b>2 submissions</b>: games lost with the verdict error (ZeroDivisionError)",
          "<b>1 submission</b>: games lost with the verdict error (IndexError)"}) {
        EXPECT_TRUE(report.find(line) != report.npos) << line;
    }
}

TEST_F(Feedback, ATwinInSomeTrialsOnlyIsDescribedAsThat) {
    // No bundled strategy opens with the same guess twice, or three times.
    hand_in("ann", "if len(p.history()) < 2: return '2'");
    hand_in("bob", "if len(p.history()) < 2: return '2'  # a copy");
    hand_in("cy", "if len(p.history()) < 2 + wide: return '2'");
    hand_in("di", "if len(p.history()) < 3 - wide: return '2'");
    grade(three_secrets + criterion("Own") + wider());
    EXPECT_THAT(row("ann"), HasSubstr("\"twin of bob; twin of cy in trial 1 only; "
                                      "twin of di in trial 2 only\""));
    EXPECT_THAT(row("cy"), HasSubstr("\"twin of bob, ann in trial 1 only\""));
}

} // namespace
} // namespace bullpen::test::feedback_test
