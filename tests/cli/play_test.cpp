#include "harness/entries.hpp"

namespace bullpen::test::play_test {
namespace {

using testing::EndsWith;
using testing::StartsWith;

// After 0123 misses, 6 * 5 * 4 * 3 codes are left, and the sieve takes the lowest.
constexpr auto first_turn = "  1. 0123  0 bulls, 0 cows\n     360 candidates left\n";
constexpr auto last_turn = "  2. 4567  4 bulls, 0 cows\nThe number is 4567, found in 2 attempts.\n";

Outcome naughty(const std::string& options, const std::string& secret = "4567") {
    return Workspace().shell("bullpen play " + plugin("naughty") + " --secret " + secret +
                             " --option " + options);
}

Outcome answer(std::string_view typed) {
    return Workspace().bullpen({"play", "sieve", "--ask"}, typed);
}

/// Runs a command on a pseudo-terminal. In the dialogue, `at PROMPT KEYS` waits and then types.
Outcome at_terminal(const std::string& command, const std::string& dialogue) {
    return Workspace().shell("mkfifo keys screen\nenv --default-signal script -qec 'exec " +
                             command + R"(' /dev/null <keys >screen &
        exec 5>keys 6<screen
        at() {
            local seen='' byte
            while [[ $seen != *"$1" ]] && IFS= read -r -N1 -t60 -u6 byte; do seen+=$byte; done
            printf %s "$seen"; printf "$2" >&5
        }
        )" + dialogue + "\ntimeout 60 cat <&6; wait $!");
}

TEST(Play, ShowsEachGuessAndTheCandidatesLeft) {
    const Outcome outcome = Workspace().bullpen({"play", "sieve", "--secret", "4567"});
    EXPECT_EQ(outcome.out, std::string(first_turn) + last_turn);
    EXPECT_EQ(outcome.status, 0);
}

TEST(Play, AsksForASecretUntilItIsLegal) {
    const Outcome outcome = Workspace().bullpen({"play", "substitution"}, "1123\r\n4356\r\n");
    EXPECT_THAT(outcome.err, HasSubstr("repeats the digit 1"));
    EXPECT_THAT(outcome.out, HasSubstr("1234  0 bulls, 2 cows"));
    EXPECT_THAT(outcome.out, HasSubstr("4356, found in 10 attempts"));
}

TEST(Play, ShowsWhatAPluginPrintsAsPlainTextBeforeItsGuess) {
    EXPECT_EQ(naughty("does=print --option text=$'\\e[2Jhi'").out,
              std::string(first_turn) + "   | \\x1b[2Jhi\n   | to stderr\n" + last_turn);
}

TEST(Play, SaysWhereItCutsOutputShort) {
    EXPECT_THAT(naughty("does=print --option text=" + std::string(70'000, 'x')).out,
                EndsWith(std::string("x\n     (output past 64 KiB is not shown)\n") + last_turn));
}

TEST(Play, AFaultShowsItsVerdictMessageAndPosition) {
    const Outcome outcome = naughty("does=throw --option text=oops");
    EXPECT_EQ(outcome.out,
              std::string(first_turn) + "Unsolved: error: oops\nPosition: after 0123 (0B 0C)\n");
    EXPECT_EQ(outcome.status, 0);
    EXPECT_THAT(naughty("does=abort").out, HasSubstr("Unsolved: crash: "));
    EXPECT_EQ(naughty("guess=1123 --option where=0").out,
              "Unsolved: illegal_guess: the guess \"1123\" repeats the digit 1\n"
              "Position: before the first guess\n");
    EXPECT_THAT(naughty("guess=0123 --option where=everywhere").out,
                HasSubstr(std::string(" 50. 0123  0 bulls, 0 cows\n     360 candidates left\n") +
                          "Unsolved: out_of_guesses: not solved within 50 guesses"));
}

TEST(Play, FailsIfTheStrategyCannotPlay) {
    const Outcome outcome = Workspace().bullpen({"play", plugin("no_entry"), "--ask"});
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.err, StartsWith("no_entry is broken: "));
}

TEST(Play, WarnsOfAnOptionThatWasNeverRead) {
    EXPECT_THAT(naughty("dose=print").err, HasSubstr("never read its option \"dose\""));
    const Outcome quiet = naughty("does=print");
    EXPECT_EQ(quiet.status, 0);
    EXPECT_EQ(quiet.err, "");
}

TEST(Play, EndOfInputEndsEveryKindOfGameCleanly) {
    for (const char* command : {"bullpen play", "bullpen play sieve", "bullpen play sieve --ask"}) {
        const Outcome outcome = Workspace().shell(command);
        EXPECT_EQ(outcome.status, 0) << command;
        EXPECT_THAT(outcome.out, HasSubstr("End of input")) << command;
    }
}

TEST(PlayAsk, NeedsAStrategy) {
    EXPECT_EQ(Workspace().bullpen({"play", "--ask"}).status, 2);
}

TEST(PlayAsk, AsksAgainAfterATypoOrAnImpossibleAnswer) {
    const Outcome outcome = answer("o o\r\n3 1\r\n9 9\r\n0A0B\r\n4b0c\r\n");
    EXPECT_THAT(outcome.err, HasSubstr("\"o o\" is not an answer"));
    EXPECT_THAT(outcome.err, HasSubstr("impossible: no secret gives 3 bulls, 1 cow to 0123"));
    EXPECT_THAT(outcome.err, HasSubstr("impossible: no secret gives 9 bulls, 9 cows to 0123"));
    EXPECT_THAT(outcome.out, EndsWith(std::string(first_turn) + "Is it 4567?\n" + last_turn));
}

TEST(PlayAsk, NamesAnswersThatContradictEachOtherAndCanUndoThem) {
    const Outcome outcome = answer("undo\n0 0\n0 1\nUNDO\n4 0\n");
    EXPECT_THAT(outcome.err, HasSubstr("nothing to undo"));
    EXPECT_THAT(outcome.err, HasSubstr("contradict each other; no secret gives them all:\n"
                                       "  1. 0123  0 bulls, 0 cows\n  2. 4567  0 bulls, 1 cow\n"));
    EXPECT_THAT(outcome.out, EndsWith("The number is 0123, found in 1 attempt.\n"));
}

TEST(PlayAsk, ThePersonsThinkingDoesNotCountAgainstTheStrategy) {
    const Workspace workspace;
    workspace.write("t.toml", "[limits]\nmove_seconds = 0.1\n"); // it may sleep for 1.2 s
    EXPECT_THAT(
        workspace
            .shell("(sleep 1.6; echo 0 0; echo 4 0) | bullpen play sieve --ask --config t.toml")
            .out,
        EndsWith(last_turn));
}

TEST(PlayAlone, ScoresThePersonsLegalGuesses) {
    const Outcome outcome = Workspace().bullpen({"play", "--secret", "4567"}, "0123\n456\n4567\n");
    EXPECT_EQ(outcome.out, std::string(first_turn) + last_turn +
                               "\nYour game, compared with perfect play:\nYou played perfectly.\n");
    EXPECT_THAT(outcome.err, HasSubstr("the guess \"456\""));
}

TEST(PlayAlone, AHintNamesTheLastCandidate) {
    const Outcome outcome =
        Workspace().bullpen({"play", "--secret", "4567"}, "0123\n4589\n8967\n4568\nhint\n");
    EXPECT_THAT(outcome.out, HasSubstr("1 candidate left\nHint: try 4567.\n"));
}

TEST(PlayAlone, TheSecretIsRandomUnlessASeedIsGiven) {
    const Workspace workspace;
    EXPECT_THAT(workspace.bullpen({"play"}, "give up\n").out,
                StartsWith("You gave up. The secret was "));
    const auto secrets = [&](const std::string& flags) {
        return workspace
            .shell("for i in 1 2 3 4 5; do bullpen play " + flags + "; done | sort -u | wc -l")
            .out;
    };
    EXPECT_EQ(secrets("--seed 7"), "1\n");
    EXPECT_NE(secrets("--seed $i"), "1\n");
    EXPECT_NE(secrets(""), "1\n");
}

TEST(PlayAtATerminal, EachPromptAppearsBeforeItsAnswerIsTyped) {
    const Outcome outcome =
        at_terminal("bullpen play sieve --ask", R"(at 'answer: ' '0A0B\r'; at 'answer: ' '4,0\r')");
    EXPECT_THAT(outcome.out, HasSubstr("Is it 0123?\r\nYour answer: 0A0B\r\n  1. 0123"));
    EXPECT_THAT(outcome.out, EndsWith("found in 2 attempts.\r\n"));
    EXPECT_EQ(outcome.status, 0);
}

TEST(PlayAtATerminal, CtrlDEndsTheGameAndCtrlCInterruptsIt) {
    const Outcome ended = at_terminal("bullpen play --secret 4567", R"(at 'guess: ' '\004')");
    EXPECT_THAT(ended.out, HasSubstr("Your guess: \r\nEnd of input"));
    EXPECT_EQ(ended.status, 0);
    EXPECT_EQ(at_terminal("bullpen play sieve --ask", R"(at 'answer: ' '\003')").status, 130);
}

TEST(PlayDebug, TheManualsRecipeStopsGdbInTheStrategy) {
    const Workspace workspace;
    workspace.write("mine.cpp", R"(#include <bullpen/strategy.hpp>
        bullpen::Code guess(const bullpen::Position& position) {
            const int left = position.candidates().size();
            return position.candidates()[left - 1];
        }
        BULLPEN_STRATEGY(guess))");
    fs::copy(source_dir() / "docs/play.md", workspace.path());
    const Outcome outcome =
        workspace.shell(R"-(eval "$(sed -n '/^```sh/,/^```$/{/^```/!p}' play.md)" | cat)-",
                        "next\nprint left\nquit\n");
    EXPECT_THAT(outcome.err, HasSubstr("Compiling mine.cpp"));
    EXPECT_THAT(outcome.out, HasSubstr("return position.candidates()[left - 1];")) << outcome.err;
    EXPECT_THAT(outcome.out, HasSubstr("$1 = 5040"));
    EXPECT_THAT(outcome.out, HasSubstr("Unsolved: ")) << "quitting gdb must end the game";
}

} // namespace
} // namespace bullpen::test::play_test
