#include "harness/entries.hpp"

namespace bullpen::test::check_test {
namespace {

using testing::ContainsRegex;

class Check : public testing::Test, public Workspace {
protected:
    /// Checks mine.cpp, in which `before` is line 2 and `body` line 4. If the body doesn't return,
    /// the strategy plays as the sieve.
    Outcome check(const std::string& before, const std::string& body,
                  const std::string& flags = "") const {
        write("mine.cpp", "#include <bullpen/strategy.hpp>\n" + before +
                              "\nbullpen::Code guess(const bullpen::Position& position) {\n" +
                              body +
                              "\nreturn position.candidates().front();\n}\n"
                              "BULLPEN_STRATEGY(guess)\n");
        return shell("bullpen check mine.cpp " + flags);
    }

    /// The statement runs on line 4, in the games that answer 0123 with four cows.
    void expect_crash(const std::string& before, const std::string& statement,
                      const std::string& site) const {
        const Outcome outcome = check(before, "if (position.history().size() == 1 && "
                                              "position.history()[0].answer.cows == 4) { " +
                                                  statement + " }");
        EXPECT_EQ(outcome.status, 1);
        // Of the 24 orders of four digits, 9 leave none in its place; 1032 is the lowest.
        EXPECT_THAT(outcome.out, HasSubstr("Fault: crash in 9 games"));
        EXPECT_THAT(outcome.out, HasSubstr("bullpen play mine.cpp --secret 1032"));
        EXPECT_THAT(outcome.out, HasSubstr(site));
    }

    static void expect_lapse(const Outcome& outcome, const std::string& cause,
                             const std::string& remedy) {
        EXPECT_EQ(outcome.status, 1);
        EXPECT_THAT(outcome.out, HasSubstr("its play doesn't repeat"));
        EXPECT_THAT(outcome.out, HasSubstr(cause));
        EXPECT_THAT(outcome.out, HasSubstr(remedy));
        EXPECT_THAT(outcome.out, Not(ContainsRegex("mine\\.[a-z]+:[0-9]"))) << "it blames a line";
    }
};

TEST_F(Check, ASoundStrategyGetsItsFiguresItsPlaceAndItsHardestSecrets) {
    const Outcome outcome = check("", "");
    EXPECT_EQ(outcome.status, 0) << outcome.err;
    EXPECT_THAT(outcome.out, HasSubstr("5.5603 guesses on average, and 9 at worst")); // 28024/5040
    EXPECT_THAT(outcome.out, ContainsRegex("\n +1 +1  #\n +2 +13  #\n"));
    EXPECT_THAT(outcome.out, ContainsRegex("\n> +[0-9]+ +5.5603 +9 +0  mine\n"));
    EXPECT_THAT(outcome.out, ContainsRegex("\n  +[0-9]+ +5.5603 +9 +0  sieve\n"));
    EXPECT_THAT(outcome.out, Not(HasSubstr("Advice")));
    EXPECT_EQ(shell("ls -A").out, "mine.cpp\n");

    const std::size_t hardest = outcome.out.find(" (9)");
    ASSERT_NE(hardest, std::string::npos);
    EXPECT_THAT(bullpen({"play", "sieve", "--secret", outcome.out.substr(hardest - 4, 4)}).out,
                HasSubstr("found in 9"));
}

TEST_F(Check, ASecondCheckCompilesNothingAndStillShowsTheWarnings) {
    // The folder's name makes the source new to the cache.
    const std::string comment = "// " + path().string();
    EXPECT_EQ(check(comment, "int unused;").err, "Compiling mine.cpp\n");
    const Outcome second = check(comment, "int unused;");
    EXPECT_EQ(second.err, "");
    EXPECT_THAT(second.out, HasSubstr("warning: unused variable"));
    EXPECT_EQ(second.status, 0);
}

TEST_F(Check, ACompileErrorIsAFault) {
    const Outcome outcome = check("", "position.candidate();");
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.out, ContainsRegex("mine.cpp:4:[0-9]+: error"));
}

TEST_F(Check, EveryBundledStrategyPasses) {
    const Outcome outcome = shell("for file in \"$(dirname \"$(command -v bullpen)\")\"/../libexec/"
                                  "bullpen/strategies/*.so; do name=$(basename \"$file\" .so)\n"
                                  "bullpen check $name >$name.txt || echo $name; done");
    EXPECT_EQ(outcome.out, "");
    EXPECT_THAT(read("substitution.txt"), HasSubstr("its guess can tell it nothing"));
    EXPECT_THAT(read("random-consistent.txt"), HasSubstr("No faults"));
}

TEST_F(Check, AStrategyThatOnlyCachesATablePasses) {
    const Outcome outcome =
        check("#include <vector>",
              "static std::vector<bullpen::Code> table(position.codes().begin(), "
              "position.codes().end()); if (position.history().empty()) { return table[7]; }");
    EXPECT_EQ(outcome.status, 0) << outcome.out;
}

TEST_F(Check, AStaticTurnCounterIsCaught) {
    expect_lapse(
        check("", "static int turn = 0; if (turn++ == 0) { return bullpen::Code(\"4567\"); }"),
        "A static or global variable changes a guess", "position.history().size()");
}

TEST_F(Check, RandIsCaughtThoughEachProcessGetsTheSameNumbers) {
    expect_lapse(check("#include <cstdlib>",
                       "return position.candidates()[rand() % position.candidates().size()];"),
                 "random numbers of its own, as with rand()", "position.random(n)");
}

TEST_F(Check, TheClockIsCaughtThoughItRepeatsWithinASecond) {
    expect_lapse(check("#include <ctime>",
                       "return position.candidates()[time(0) % position.candidates().size()];"),
                 "from outside the game", "position.random(n)");
}

TEST_F(Check, TheRemedyIsInTheStrategysLanguage) {
    write("mine.c", R"(#include <bullpen/plugin.h>
#include <stdlib.h>
static bullpen_status guess(const bullpen_position* position, bullpen_code* code) {
    size_t count = 0;
    const bullpen_code* candidates = position->candidates(position, &count);
    *code = candidates[rand() % count];
    return BULLPEN_OK;
}
const bullpen_plugin bullpen_entry = {BULLPEN_ABI_VERSION, sizeof(bullpen_plugin), 0, 0, guess};
)");
    expect_lapse(bullpen({"check", "mine.c"}), "as with rand().", "position->random(position, n)");
}

TEST_F(Check, PythonsMistakesAreCaughtToo) {
    write("mine.py", "turn = 0\ndef guess(position):\n    global turn\n    turn += 1\n"
                     "    return position.candidates()[-1 if turn == 1 else 0]\n");
    expect_lapse(bullpen({"check", "mine.py"}), "A global variable changes a guess",
                 "len(position.history())");
    write("mine.py", "import random\ndef guess(position):\n"
                     "    return random.choice(position.candidates())\n");
    EXPECT_EQ(bullpen({"check", "mine.py"}).status, 0);
}

TEST_F(Check, ABadPointerIsTracedToItsLine) {
    expect_crash("", "*(volatile int*)64 = 1;", "bad pointer\n    mine.cpp:4:");
}

TEST_F(Check, ADivisionByZeroIsTracedToItsLine) {
    expect_crash("int share(int games, int parts) { return games / parts; }",
                 "volatile int zero = 0; return position.codes()[share(7, zero)];",
                 "division by zero\n    mine.cpp:2:");
}

TEST_F(Check, AFailedAssertionIsTracedToItsLine) {
    expect_crash("#include <cassert>", "assert(1 > 2);", "`1 > 2' failed.\n    mine.cpp:4:");
}

TEST_F(Check, EndlessRecursionIsTracedToItsLine) {
    expect_crash(
        "int deep(volatile int* n) { volatile int m = *n + 1; return m ? deep(&m) + m : 0; }",
        "volatile int n = 1; deep(&n);", "huge local array\n    mine.cpp:2:");
}

TEST_F(Check, ABadIndexIsTracedToTheStrategysLineAndNotTheLibrarys) {
    expect_crash("#include <vector>",
                 "std::vector<bullpen::Code> few(1); return few[position.codes().size() << 30];",
                 "an index is out of range\n    mine.cpp:4:");
}

TEST_F(Check, ACrashThatNeedsEarlierCallsIsTracedToo) {
    EXPECT_THAT(check("#include <cstdlib>", "static int calls; if (++calls == 4000) abort();").out,
                HasSubstr("it aborts\n    mine.cpp:4:"));
}

TEST_F(Check, EachVerdictHasItsShortestGameAndACommandThatShowsIt) {
    write("t.toml", "[limits]\nguesses = 7\n");
    const Outcome outcome = check("",
                                  "if (position.history().size() > 0 && "
                                  "position.history().back().answer.cows == 4) { throw \"oops\"; }",
                                  "--config t.toml");
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.out, HasSubstr("Fault: out_of_guesses"));
    EXPECT_THAT(outcome.out, HasSubstr("secret 1032, and ends after 0123 (0B 4C):\n  oops\n"));
    EXPECT_THAT(outcome.out,
                HasSubstr("Where: the exception is thrown at this line\n    mine.cpp:"));
    const std::string command = "bullpen play mine.cpp --secret 1032 --config t.toml --seed 0";
    EXPECT_THAT(outcome.out, HasSubstr(command));
    EXPECT_THAT(shell(command).out, HasSubstr("oops"));
}

TEST_F(Check, AGuessThatSplitsNoSampleIsNotIdle) {
    write("t.toml", "secrets = [\"9876\"]\n");
    const Outcome outcome = bullpen({"check", "sieve", "--config", "t.toml"});
    EXPECT_EQ(outcome.status, 0);
    EXPECT_THAT(outcome.out, Not(HasSubstr("Advice")));
}

TEST_F(Check, ARepeatedGuessGetsAdviceAndIsNoFault) {
    const Outcome outcome =
        check("", "if (position.history().size() < 2) { return bullpen::Code(\"0123\"); }");
    EXPECT_EQ(outcome.status, 0);
    // A guess of four digits has 14 answers, and one of them wins.
    EXPECT_THAT(outcome.out, HasSubstr("at 13 positions its guess can tell it nothing"));
}

TEST_F(Check, DecliningTheRulesIsNoFaultButNothingIsChecked) {
    write("t.toml", "[rules]\nlength = 3\n");
    const Outcome outcome = bullpen({"check", "substitution", "--config", "t.toml"});
    EXPECT_EQ(outcome.status, 0);
    EXPECT_THAT(outcome.out, HasSubstr("nothing was checked"));
}

TEST_F(Check, ItShowsTheStartOfWhatWasPrintedAndWarnsOfUnreadOptions) {
    const Outcome outcome = check("#include <cstdio>", R"(puts("\x1b[2Jhi");)", "--option dept=2");
    EXPECT_THAT(outcome.out, HasSubstr("It printed:\n  \\x1b[2Jhi\n"));
    EXPECT_LT(outcome.out.size(), 4000);
    EXPECT_THAT(outcome.err, HasSubstr("never read its option \"dept\""));
}

} // namespace
} // namespace bullpen::test::check_test
