// What `check` says about a console program that it misunderstands, or that ends with an error.
#include "harness/programs.hpp"

namespace bullpen::test::dialogue_advice_test {
namespace {

using testing::AllOf;

constexpr const char* two_lines = "return int(input()), int(input())";

class Dialogue : public testing::Test, public Workspace {
protected:
    Outcome check(const std::string& source, const std::string& file = "bot.py",
                  const std::string& config = small_rules) const {
        write(file, source);
        write("t.toml", config);
        return bullpen({"check", file, "--config", "t.toml"});
    }

    /// The key that the advice suggests, after making sure that it cures the program.
    std::string working_key(const std::string& source,
                            const std::string& config = small_rules) const {
        std::string out = check(source, "bot.py", config).out;
        const std::size_t at = out.find("  --console ");
        if (at == std::string::npos) {
            return out;
        }
        std::string key = out.substr(at + 12, out.find('\n', at) - at - 12);
        EXPECT_EQ(shell("bullpen check bot.py --config t.toml --console " + key).status, 0) << out;
        return key;
    }

    json with_secret_123(const std::string& file, const std::string& source) const {
        return play_program(*this, file, source, "", "secrets = ['123']");
    }
};

TEST_F(Dialogue, AProgramThatReadsTheAnswerInAnotherFormIsToldOfReply) {
    for (const char* dialogue :
         {"while len(words := input(f'Is it {guess}? ').split()) != 2: print('Again.')\n"
          "    return map(int, words)",
          "print(guess)\n    while len(words := input('> ').split()) != 2: pass\n"
          "    return map(int, words)",
          "print(guess); return map(int, (input() + ' 1').split()[:2])"}) {
        EXPECT_EQ(working_key(python_sieve(dialogue)), "'reply={bulls} {cows}'") << dialogue;
    }
    EXPECT_EQ(working_key(python_sieve(std::string("print(guess); ") + two_lines),
                          small_rules + std::string("[console]\nreply = '{bulls} {cows}'")),
              R"('reply={bulls}\n{cows}')");
    EXPECT_EQ(working_key(python_sieve(
                  "print(guess); return [int(input('Cows? ')), int(input('Bulls? '))][::-1]")),
              R"('reply={cows}\n{bulls}')");
}

TEST_F(Dialogue, AGuessWithoutItsLeadingZeroIsToldOfGuessInAnyTurn) {
    for (const std::string guesses : {"[456]", "[1237, 456]", "[1237, 1238, 456]"}) {
        EXPECT_EQ(working_key("for n in " + guesses + ": print('Try', n); input(); input()",
                              "secrets = ['0456']"),
                  R"('guess=Try (\w+)')");
    }
}

TEST_F(Dialogue, APatternThatMatchesNothingIsCorrected) {
    EXPECT_EQ(working_key(python_sieve(std::string("print('Try', guess); ") + two_lines),
                          small_rules + std::string("[console]\nguess = 'Guess (\\d+)'")),
              R"('guess=Try (\w+)')");
}

TEST_F(Dialogue, AGuessThatStaysInABufferIsToldOfFlushing) {
    EXPECT_THAT(check(c_sieve({.at_start = "setvbuf(stdout, NULL, _IOFBF, 4096);"}), "bot.c").out,
                AllOf(HasSubstr("flush"), Not(HasSubstr("--console"))));
}

TEST_F(Dialogue, ThereIsNoAdviceIfEveryGameIsSolved) {
    const Outcome outcome = check(python_sieve(
        std::string("print(f'{left[-1]} is possible, but I try {guess}'); ") + two_lines));
    EXPECT_EQ(outcome.status, 0);
    EXPECT_THAT(outcome.out, Not(HasSubstr("Advice")));
}

TEST_F(Dialogue, AMistakeOfItsOwnIsNotBlamedOnTheDialogue) {
    for (const char* mistake : {"len(left) < 24 and undefined", "len(left) == 3 and undefined",
                                "len(left) == 1 and input('Again?')"}) {
        const Outcome outcome =
            check(python_sieve(mistake + std::string("; print('Try', guess); ") + two_lines,
                               mistake == std::string("len(left) < 24 and undefined")
                                   ? ""
                                   : "print('Think of a code such as 341.')"));
        EXPECT_EQ(outcome.status, 1) << mistake;
        EXPECT_THAT(outcome.out, Not(HasSubstr("Advice"))) << mistake;
    }
}

TEST_F(Dialogue, ACodeInAnErrorIsNoGuess) {
    const std::string caught = "import traceback\ntry: {}['123']\nexcept KeyError as error: ";
    for (const std::string& source : std::vector<std::string>{
             "print({}['123'])", "import sys; sys.stdout.flush(); assert False, 123",
             "raise SystemExit('cannot open 123')", caught + "traceback.print_exc()",
             caught + "traceback.print_exc(); input()", caught + "print(repr(error))",
             "print(432); input(); input(); print({}['123'])"}) {
        const json program = with_secret_123("bot.py", source);
        EXPECT_EQ(program["unsolved"], 1) << source;
        EXPECT_EQ(program["fault_details"][0]["verdict"], "error") << source;
    }
}

TEST_F(Dialogue, AnUncaughtExceptionInCppIsAnErrorAndAFailedAssertionIsACrash) {
    const json thrown = with_secret_123(
        "bot.cpp", "#include <stdexcept>\nint main() { throw std::runtime_error(\"123\"); }");
    EXPECT_EQ(thrown["fault_details"][0]["verdict"], "error");
    EXPECT_THAT(thrown["fault_details"][0]["message"], HasSubstr("std::runtime_error"));
    const json failed =
        with_secret_123("bot.c", "#include <assert.h>\nint main() { assert(0 == 123); }");
    EXPECT_EQ(failed["fault_details"][0]["verdict"], "crash");
}

TEST_F(Dialogue, AnAnnouncedSecretAndPromptsOnStderrStillCount) {
    for (const char* dialogue :
         {"len(left) == 1 and sys.exit('It must be ' + guess); print(guess); ",
          "len(left) == 1 and sys.exit(print('It must be', guess)); print(guess); ",
          "print('Error-free guess:', guess, file=sys.stderr); "}) {
        EXPECT_THAT(play_program(*this, "bot.py", python_sieve(dialogue + std::string(two_lines))),
                    PlaysAsTheSieve())
            << dialogue;
    }
}

} // namespace
} // namespace bullpen::test::dialogue_advice_test
