// The expected points are worked out from the rubric and the strategies' known totals: on the
// classic rules the sieve takes 28024 guesses (9 at worst) and entropy 26424 (8); on Mastermind
// they take 7471 and 5722.
#include "harness/entries.hpp"
#include "harness/machine.hpp"

#include <fmt/format.h>

#include <set>
#include <sstream>

namespace bullpen::test::grade_test {
namespace {

using testing::ContainsRegex;
using testing::ElementsAre;
using testing::StartsWith;

const std::string rubric = R"(
criterion = [
  {name = "Average", metric = "mean", full = 5.3, zero = 6.5, points = 60},
  {name = "Solved", metric = "unsolved", full = 0, zero = 0.5, points = 20},
  {name = "Longest", metric = "worst", full = 8, points = 10},
  {name = "Mastermind", metric = "mean", full = 4.5, zero = 6.5, points = 10, hidden = true, rules = {digits = "1-6", repeats = true}}]
)";
const std::string small = "rules = {length = 3, digits = '1-6'}\n"
                          "criterion = [{metric = 'unsolved', full = 0, points = 10}]\n";

std::string cpp(const std::string& body) {
    return "#include <bullpen/strategy.hpp>\n#include <cmath>\n#include <cstdio>\n"
           "#include <cstdlib>\nbullpen::Code guess(const bullpen::Position& p) {\n" +
           body + "\n}\nBULLPEN_STRATEGY(guess)\n";
}
std::string python(const std::string& body) {
    return "import bullpen\ndef guess(p):\n    " + body + "\n";
}

const std::string lowest = "return p.candidates().front();";
const std::string greedy =
    "return p.best_guess(bullpen::sum_of([](double n) { return n * std::log(n); }));";

const std::map<std::string, std::string> homework{
    {"good", cpp(greedy)},
    {"weak", cpp(lowest)},
    {"typo", cpp("return nonsense;")},
    {"crasher", cpp("if (p.history().size() == 1 && p.history()[0].answer == bullpen::Answer{})"
                    " std::abort();" +
                    lowest)},
    {"looper", cpp("for (volatile int n = 0;; n = 1) {}")},
    {"empty", ""},
    {"snoop", cpp(R"(if (std::fopen("a.toml", "r") || std::fopen("class/good.cpp", "r")))" +
                  greedy + lowest)}};

// The sieve earns 60 (6.5 - 28024/5040) / 1.2 and 10 (6.5 - 7471/1296) / 2. The crasher loses the
// 360 games that begin with no bull or cow, which leaves it 20 (0.5 - 360/5040) / 0.5.
const std::map<std::string, std::string> earned{
    {"good", R"(100,100,"played",false,60,20,10,10,)"},
    {"weak", R"(70.66,100,"played",false,46.98,20,0,3.68,)"},
    {"snoop", R"(70.66,100,"played",false,46.98,20,0,3.68,)"},
    {"crasher", R"(17.14,100,"played",false,0,17.14,0,0,"crash: )"},
    {"looper", R"(0,100,"played",false,0,0,0,0,"timeout: )"},
    {"typo", R"(0,100,"broken",false,0,0,0,0,"it )"},
    {"empty", R"(0,100,"broken",false,0,0,0,0,"it )"}};

class Grading : public testing::Test, public Workspace {
protected:
    void hand_in(const std::string& student) {
        write("class/" + student + ".cpp", homework.at(student));
    }
    /// A bundled strategy's library, which needs no compiling.
    void hand_in_built(const std::string& student, const std::string& strategy) {
        write("class/" + student + ".so",
              read(build_dir() / "libexec/bullpen/strategies" / (strategy + ".so")));
    }
    Outcome grade(const std::string& toml, const std::string& place = "class") {
        write("a.toml", toml);
        Outcome outcome = bullpen({"grade", "a.toml", place, "--out", "out"});
        EXPECT_EQ(outcome.status, 0) << outcome.err;
        return outcome;
    }
    /// What follows the student's name in grades.csv; empty if they have no row.
    std::string row(const std::string& student) const {
        const std::string name = '"' + student + "\",";
        std::istringstream lines(read("out/grades.csv"));
        for (std::string line; std::getline(lines, line);) {
            if (line.starts_with(name)) {
                return line.substr(name.size());
            }
        }
        return "";
    }
    std::string feedback(const std::string& student) const {
        return read("out/feedback/" + student + ".txt");
    }
    json results() const { return json::parse(read("out/results.json")); }
    void expect_the_class_graded() const {
        for (const auto& [student, cells] : earned) {
            EXPECT_THAT(row(student), StartsWith(cells)) << student;
        }
        EXPECT_EQ(std::ranges::count(read("out/grades.csv"), '\n'), 1 + earned.size());
    }
};

class GradingPython : public Grading {
protected:
    void SetUp() override {
        if (!has_python()) {
            GTEST_SKIP() << "this machine lacks Python's headers or library";
        }
    }
};

TEST_F(Grading, AClassGetsTheRubricsGradesFromAFolderACanvasZipAndAMoodleZip) {
    int id = 100;
    for (const auto& [student, source] : homework) {
        hand_in(student);
        write(fmt::format("canvas/{0}_{1}_9{1}_{0}.cpp", student, ++id), source);
        write(fmt::format("moodle/{0}_{1}_assignsubmission_file/{0}.cpp", student, id), source);
    }
    const std::string toml = "limits.move_seconds = 1\n" + rubric;
    EXPECT_THAT(grade(toml).out, HasSubstr("70.66  weak\n"));
    EXPECT_THAT(read("out/grades.csv"),
                StartsWith(R"("student","score","max_score","status","late","Average","Solved",)"));
    expect_the_class_graded();
    EXPECT_THAT(feedback("weak"), HasSubstr("Average: 46.98 of 60\n  5.5603 guesses on average"));
    EXPECT_THAT(feedback("crasher"), HasSubstr("secret 4567:\n    1. 0123  0 bulls, 0 cows\n"));
    EXPECT_THAT(feedback("typo"), HasSubstr("nonsense"));
    for (const auto& reader : homework) {
        for (const auto& other : homework) {
            EXPECT_EQ(feedback(reader.first).find(other.first) != std::string::npos,
                      reader == other)
                << reader.first << " reads of " << other.first;
        }
    }
    for (const std::string system : {"canvas", "moodle"}) {
        SCOPED_TRACE(system);
        fs::remove(path() / "out/grades.csv");
        const Outcome zipped =
            shell(fmt::format("cd {0}; cmake -E tar cf ../{0}.zip --format=zip *", system));
        ASSERT_EQ(zipped.status, 0) << zipped.err;
        grade(toml, system + ".zip");
        expect_the_class_graded();
    }
}

TEST_F(Grading, BaselinesAreRankedButNotGradedAndAreFreeOfTheTerms) {
    hand_in("weak");
    grade(rubric + "assignment = {withhold = 'search', languages = ['cpp']}\n" +
          bundled("entropy"));
    EXPECT_EQ(standing(results(), "entropy")["rank"], 1);
    EXPECT_EQ(standing(results(), "entropy")["total"], 26424);
    EXPECT_EQ(row("entropy"), "");
    EXPECT_FALSE(fs::exists(path() / "out/feedback/entropy.txt"));
}

TEST_F(Grading, ACriterionWhoseRulesAreDeclinedScoresNothing) {
    hand_in_built("picky", "substitution");
    const std::string criteria = "criterion = [{metric = 'worst', full = 35, points = 3, rules = "
                                 "{length = 4}}, {metric = 'mean', full = 99, points = 4}]\n";
    grade("rules.length = 3\n" + criteria);
    EXPECT_THAT(row("picky"), StartsWith(R"(3,7,"unsupported",false,3,0,"needs 4 distinct)"));
    EXPECT_THAT(feedback("picky"), HasSubstr("mean: 0 of 4\n  It declined these rules."));
}

TEST_F(GradingPython, WhatIsWithheldFailsInEitherLanguageAndSaysWhy) {
    hand_in("good");
    hand_in("weak");
    write("class/good_py.py", python("return p.best_guess(bullpen.max_of(lambda n: n))"));
    write("class/parts_py.py", python("return min(p.candidates(), key=lambda c: max(p.parts(c)))"));
    write("class/weak_py.py", python("return p.candidates()[0]"));
    write("class/own_py.py", python("return next(c for c in p.codes() if all(bullpen.score("
                                    "t.guess, c) == t.answer for t in p.history()))"));
    const auto expect = [&](const std::string& withheld, const std::set<std::string>& passing) {
        grade(small + "assignment.withhold = '" + withheld + "'\n");
        for (const char* student : {"good", "weak", "good_py", "parts_py", "weak_py", "own_py"}) {
            EXPECT_THAT(row(student),
                        ContainsRegex(passing.contains(student) ? "^10,"
                                                                : "^0,.*this assignment withholds"))
                << student << " without " << withheld;
        }
    };
    expect("nothing", {"good", "weak", "good_py", "parts_py", "weak_py", "own_py"});
    expect("search", {"weak", "weak_py", "own_py"});
    expect("candidates", {"own_py"});
}

TEST_F(Grading, ALanguageThatIsNotTakenScoresNothing) {
    hand_in("weak");
    hand_in_built("built", "sieve");
    write("class/snake.py", python("return p.candidates()[0]"));
    grade(small + "assignment.languages = ['cpp', 'c']\n");
    EXPECT_THAT(row("weak"), StartsWith("10,"));
    EXPECT_THAT(row("built"), ContainsRegex("^0,.*broken.*it is a built library"));
    EXPECT_THAT(row("snake"), HasSubstr("it is Python, and this assignment takes only C++ or C"));
}

TEST_F(GradingPython, AHiddenCriterionCatchesAMemorisedTree) {
    write("class/parrot.py", python("return ['12', '21'][len(p.history())]"));
    write("class/honest.py", python("return p.candidates()[0]"));
    grade("rules = {length = 2, digits = '1-2'}\ncriterion = [{metric = 'mean', full = 1.5, "
          "points = 6}, {metric = 'unsolved', full = 0, points = 4, hidden = true, rules = "
          "{digits = '1-3'}}]\n");
    EXPECT_THAT(row("honest"), StartsWith("10,"));
    EXPECT_THAT(row("parrot"), StartsWith(R"(6,10,"played",false,6,0,)"));
    EXPECT_THAT(feedback("parrot"), HasSubstr("IndexError"));
}

TEST_F(Grading, ASampleWithAGuessableSeedEarnsAWarning) {
    hand_in_built("one", "sieve");
    EXPECT_THAT(grade("seed = 7\nsecrets = 9\n" + small).err, HasSubstr("warning: the seed is guessable"));
    EXPECT_THAT(bullpen({"handout", "a.toml"}).err, HasSubstr("warning: the seed is guessable"));
    EXPECT_THAT(grade(small).err, Not(HasSubstr("warning")));
}

TEST_F(GradingPython, PlayThatDoesNotRepeatIsFlaggedAtNoCostEvenWhenGradedAgain) {
    write("class/dice.py", "import secrets\n" + python("return secrets.choice(p.candidates())"));
    hand_in_built("fair", "random-consistent");
    for (int time = 0; time < 2; ++time) {
        EXPECT_THAT(grade(small).err, HasSubstr("the play of dice doesn't repeat"));
        EXPECT_THAT(row("dice"), ContainsRegex("^10,.*its play doesn't repeat"));
        EXPECT_THAT(row("fair"), Not(HasSubstr("repeat")));
    }
}

TEST_F(Grading, TwinsAreHintedToTheTeacherAloneAndLoseNothing) {
    hand_in("weak");
    hand_in_built("copier", "sieve");
    hand_in_built("other", "minimax");
    grade(rubric);
    EXPECT_THAT(row("weak"), ContainsRegex(R"(^70.66,.*"twin of sieve \(bundled\), copier")"));
    EXPECT_THAT(row("other"), HasSubstr("\"twin of minimax (bundled)\""));
    EXPECT_EQ(standing(results(), "sieve (bundled)")["total"], 28024);
    EXPECT_THAT(feedback("weak"), Not(ContainsRegex("copier|twin")));
}

TEST_F(Grading, IdenticalBrokenFilesDoNotPutOneStudentsNameInAnothersFeedback) {
    for (const std::string extension : {".cpp", ".py", ".so"}) {
        fs::remove_all(path() / "class");
        write("class/first" + extension, "(");
        write("class/second" + extension, "(");
        grade(small);
        EXPECT_THAT(feedback("first"), Not(HasSubstr("second")));
        EXPECT_THAT(feedback("second"), Not(HasSubstr("first")));
    }
}

TEST_F(Grading, ANameThatLooksLikeAFormulaStaysText) {
    hand_in_built("=cmd|' calc'!A0", "sieve");
    grade(small);
    EXPECT_THAT(row("'=cmd|' calc'!A0"), StartsWith("10,"));
    EXPECT_THAT(read("out/standings.csv"), HasSubstr("\"'=cmd|"));
}

TEST_F(Grading, TheSandboxIsRequiredUnlessTheFileSaysOtherwise) {
    hand_in("snoop");
    grade(rubric);
    EXPECT_EQ(results()["settings"]["sandbox"], "required");
    EXPECT_THAT(row("snoop"), StartsWith("70.66,"));
    grade("sandbox = 'off'\n" + rubric);
    EXPECT_THAT(row("snoop"), StartsWith("100,"));
}

TEST_F(Grading, GradingAgainPlaysOnlyTheLateSubmission) {
    const auto stored = [&] {
        return shell("find out -name '*.match' -printf '%p %i %T@\\n' | sort").out;
    };
    hand_in("weak");
    hand_in("typo");
    grade(rubric);
    write("before", stored());
    hand_in("good");
    grade(rubric);
    write("after", stored());
    EXPECT_EQ(shell("comm -23 before after").out, "");
    EXPECT_EQ(shell("comm -13 before after | wc -l").out, "2\n"); // one in each trial
    EXPECT_THAT(row("good"), StartsWith("100,"));
}

TEST_F(Grading, GradingAgainDropsWhatIsOutOfDateAndKeepsTheTeachersOwnFiles) {
    hand_in_built("stays", "sieve");
    hand_in_built("leaves", "sieve");
    grade(rubric);
    fs::remove(path() / "class/leaves.so");
    write("out/feedback/notes.txt", "Mine\n");
    write("out/gradebook.csv", "");
    EXPECT_THAT(grade(small).err, HasSubstr("gradebook.csv doesn't hold these grades"));
    EXPECT_EQ(shell("ls out/feedback").out, "notes.txt\nstays.html\nstays.txt\n");
    EXPECT_FALSE(fs::exists(path() / "out/trial-2"));
}

TEST_F(GradingPython, WhatBreaksWhileLoadingIsLoadedInOnlyOneTrial) {
    write("class/loud.py", "print('loading')\nraise ValueError('unfinished')\n");
    grade(rubric);
    EXPECT_THAT(read("out/output/loud.1.log"), HasSubstr("loading"));
    EXPECT_FALSE(fs::exists(path() / "out/trial-2/output"));
    EXPECT_THAT(feedback("loud"), HasSubstr("It is broken: loud.py:2: ValueError: unfinished"));
    EXPECT_THAT(feedback("loud"), Not(ContainsRegex("It is broken.*It is broken")));
}

TEST_F(Grading, EachCommandInTheReportReplaysItsFault) {
    hand_in_built("slow", "sieve");
    grade("limits.guesses = 2\n" + rubric + bundled("entropy") + "name = 'slow'\n");
    for (const char* name : {"slow", "slow (baseline)"}) {
        const json fault = standing(results(), name)["fault_details"][0];
        const Outcome replay = shell(fault["command"]);
        EXPECT_THAT(replay.out, HasSubstr("out_of_guesses")) << fault << replay.err;
    }
    const json other = json::parse(read("out/trial-2/results.json"));
    EXPECT_EQ(standing(other, "slow")["fault_details"][0]["command"], "");
}

TEST_F(Grading, CheckingAgainstTheHandoutPrintsThePublicPartOfTheSameGrade) {
    hand_in("weak");
    write("a.toml", rubric);
    ASSERT_EQ(bullpen({"handout", "a.toml", "--out", "copy.toml"}).status, 0);
    EXPECT_THAT(read("copy.toml"), Not(ContainsRegex("Mastermind|hidden|1-6")));
    EXPECT_THAT(bullpen({"check", "class/weak.cpp", "--config", "copy.toml"}).out,
                HasSubstr("Score: 66.98 of 90\n\nAverage: 46.98 of 60\n"));
    EXPECT_THAT(bullpen({"check", "class/weak.cpp", "--config", "a.toml"}).out,
                HasSubstr("Score: 70.66 of 100\n"));
    EXPECT_EQ(bullpen({"handout", "a.toml", "--out", "./a.toml"}).status, 2);
    EXPECT_EQ(read("a.toml"), rubric);
}

TEST_F(GradingPython, TheReadyAssignmentGradesItsClassAndItsStartersAsItSays) {
    const fs::path ready = source_dir() / "configs/assignment";
    fs::copy(ready / "class", path() / "class");
    fs::copy(ready / "starter.cpp", path() / "class/cpp.cpp");
    fs::copy(ready / "starter.py", path() / "class/python.py");
    grade(read(ready / "assignment.toml"));
    std::vector<double> scores;
    for (const char* student :
         {"student-01", "student-02", "student-03", "student-04", "student-05", "cpp", "python"}) {
        scores.push_back(std::stod(row(student)));
    }
    EXPECT_THAT(scores, ElementsAre(100, 80, 20, 0, 0, 20, 20));
}

} // namespace
} // namespace bullpen::test::grade_test
