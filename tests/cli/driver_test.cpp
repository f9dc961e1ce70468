// An assignment that provides the program that runs.
#include "harness/course.hpp"
#include "harness/programs.hpp"

namespace bullpen::test::driver_test {
namespace {

// Each driver asks the student's code for one guess, and the only secret is 123. A student's own
// main guesses something else, so the score tells which of them ran.
constexpr const char* python_driver = "import solver\nprint(solver.first())\ninput()\n";
constexpr const char* python_solver = "def first(): return 123\n";
constexpr const char* python_game = "print(432)\ninput()\n";
constexpr const char* c_driver = "#include <stdio.h>\nint first(void);\n"
                                 "int main(void) { printf(\"%d\\n\", first()); getchar(); }\n";
constexpr const char* c_game = "#include <stdio.h>\nint first(void) { return 123; }\n"
                               "int main(void) { puts(\"432\"); getchar(); }\n";

class Driver : public Course {
protected:
    void assign(const std::string& keys, const std::string& console = "[console]\n") const {
        write("a.toml", "secrets = ['123']\n[assignment]\n" + keys + '\n' + console + small_rules +
                            "[[criterion]]\nmetric = 'unsolved'\nfull = 0\npoints = 1\n");
    }
    Outcome check(const std::string& file, const std::string& config = "a.toml") const {
        return bullpen({"check", file, "--config", config});
    }
};

TEST_F(Driver, RunsAlthoughAProvidedHelperHasAGameOfItsOwn) {
    write("driver.py", python_driver + std::string("import mastermind\n"));
    write("mastermind.py", "'For the driver.'\nif __name__ == '__main__':\n    input('432')\n");
    assign("provide = ['driver.py', 'mastermind.py']");
    write("class/ada/solver.py", python_solver);
    write("class/bob/solver.py", python_solver);
    write("class/bob/main.py", python_game);
    write("class/bob/backup/driver.py", python_game);
    write("class/bob/driver.py", python_game);
    write("class/eve/solver.py",
          python_solver + std::string("def guess(position): return '432'\n"));
    write("class/joe/other.py", python_game);
    hand_in("class/sue.so", "sieve");
    grade();
    EXPECT_EQ(grades(),
              (CsvRow{{"ada", "1"}, {"bob", "1"}, {"eve", "1"}, {"joe", "0"}, {"sue", "0"}}));
    EXPECT_THAT(grades("reason")["joe"], HasSubstr("No module named 'solver'"));
    EXPECT_THAT(grades("reason")["sue"], HasSubstr("driver.py needs source files"));
    EXPECT_THAT(check("class/bob").out,
                HasSubstr("The program that played is the assignment's driver.py."));
}

TEST_F(Driver, ThatDoesNotCompileIsTheReasonAndTheStudentsMainNeverPlays) {
    write("run.c", "#define main students_main\n#include \"solver.c\"\n#undef main\n" +
                       std::string(c_driver));
    assign("provide = ['run.c']");
    write("class/ada/solver.c", c_game);
    write("class/bob/mine.c", c_sieve());
    grade();
    EXPECT_EQ(grades(), (CsvRow{{"ada", "1"}, {"bob", "0"}}));
    EXPECT_EQ(grades("status")["bob"], "broken");
    EXPECT_THAT(grades("reason")["bob"], HasSubstr("solver.c: No such file"));
}

TEST_F(Driver, IsLinkedWithAFileThatHasAMainOfItsOwn) {
    write("test.c", c_driver);
    assign("provide = ['test.c']");
    write("class/ada/main.c", c_game);
    write("class/bob/mine.py", python_sieve());
    grade();
    EXPECT_EQ(grades(), (CsvRow{{"ada", "1"}, {"bob", "0"}}));
    EXPECT_THAT(grades("reason")["bob"], HasSubstr("first"));
}

TEST_F(Driver, InJavaIsNotMistakenForAStudentsClassOfTheSameName) {
    if (!has_tool("javac")) {
        GTEST_SKIP() << "javac is not installed";
    }
    const auto main_that_prints = [](const std::string& guess) {
        return "{ public static void main(String[] a) throws Exception { System.out.println(" +
               guess + "); System.in.read(); } }\n";
    };
    write("Run.java", "class Judge " + main_that_prints("Main.FIRST"));
    assign("provide = ['Run.java']");
    write("ada/Main.java",
          "class Main { static int FIRST = 123; }\nclass Run " + main_that_prints("432"));
    write("ada/own/Judge.java", "package own;\nclass Judge " + main_that_prints("432"));
    const Outcome outcome = check("ada");
    EXPECT_EQ(outcome.status, 0) << outcome.out;
}

TEST_F(Driver, TwoThatCouldRunAreRefusedBeforeAnythingIsGraded) {
    write("class/ada/solver.py", python_solver);
    for (const auto& [ending, text] :
         CsvRow{{".py", python_driver},
                {".c", c_driver},
                {".java", "class A { public static void main(String[] a) {} }"},
                {".js", "console.log(require('./solver').first())"},
                {".pas", "program A; begin end."}}) {
        write("one" + ending, text);
        write("two" + ending, text);
        assign(std::string("provide = ['one").append(ending).append("', 'two").append(ending) +
               "']");
        EXPECT_THAT(refusal("class"), testing::AllOf(HasSubstr("a.toml:3: one" + ending),
                                                     HasSubstr("main = \"one" + ending)));
    }
    EXPECT_FALSE(fs::exists(path() / "out"));
}

TEST_F(Driver, MainChoosesItAndAnotherChoiceIsPlayedAgain) {
    write("kit/one.py", python_driver);
    write("kit/two.py", "import solver\n" + std::string(python_game));
    write("class/ada/solver.py", python_solver);
    const std::string provide = "provide = ['kit/one.py', 'kit/two.py']\n";
    assign(provide + "main = 'two.py'", "");
    grade();
    EXPECT_EQ(grades()["ada"], "0");
    assign(provide + "main = 'kit/one.py'", "");
    grade();
    EXPECT_EQ(grades()["ada"], "1");

    write("kit/copy.toml", bullpen({"handout", "a.toml"}).out);
    EXPECT_THAT(read("kit/copy.toml"), HasSubstr("main = \"one.py\""));
    EXPECT_EQ(check("class/ada", "kit/copy.toml").status, 0);
    ASSERT_EQ(bullpen({"autograder", "a.toml"}).status, 0);
    EXPECT_THAT(shell("unzip -p autograder.zip assignment.toml").out,
                testing::ContainsRegex("main = .one.py"));
}

TEST_F(Driver, MainMustNameAProvidedSource) {
    write("driver.py", python_driver);
    write("words.txt", "");
    write("class/ada/solver.py", python_solver);
    for (const auto& [value, message] : CsvRow{{"'drivr.py'", "did you mean \"driver.py\""},
                                               {"'words.txt'", "a source file"},
                                               {"true", "or false"}}) {
        assign("provide = ['driver.py', 'words.txt']\nmain = " + value);
        EXPECT_THAT(refusal("class"), testing::AllOf(HasSubstr("a.toml:4:"), HasSubstr(message)));
    }
}

TEST_F(Driver, HelpersLeaveTheStudentsOwnProgramToRun) {
    write("kit.py", "import sys\nfor n in range(3): sys.intern(str(n))\n"
                    "if __name__ == '__main__':\n    input('432')\n");
    write("class/ada/game.py", python_sieve());
    assign("provide = ['kit.py']");
    EXPECT_THAT(check("class/ada").out,
                HasSubstr("The program that played is the one in game.py."));

    write("kit.c", "// int main(void) {}\n#ifdef TEST\nint main(void) {}\n#endif\n");
    write("tool.c", c_game);
    write("bob/game.c", c_sieve());
    for (const char* keys : {"provide = ['kit.c']", "provide = ['tool.c']\nmain = false"}) {
        assign(keys);
        EXPECT_THAT(check("bob").out, HasSubstr("The program that played is the one in game.c."));
    }
}

TEST_F(Driver, NeedsNoConsoleTable) {
    write("driver.py", python_driver);
    write("solver.py", python_solver);
    assign("provide = ['driver.py']", "");
    EXPECT_EQ(check("solver.py").status, 0);
}

TEST_F(Driver, AProgramThatTestsAPluginIsNone) {
    write("try_it.py", "import bullpen\n" + std::string(python_driver));
    write("test_it.py", "import solver\nprint(solver.guess)\n");
    write("solver.py", "def guess(position): return position.candidates()[0]\n");
    assign("provide = ['try_it.py', 'test_it.py']", "");
    const Outcome outcome = check("solver.py");
    EXPECT_EQ(outcome.status, 0);
    EXPECT_THAT(outcome.out, HasSubstr("The strategy that played is the one in solver.py."));
}

} // namespace
} // namespace bullpen::test::driver_test
