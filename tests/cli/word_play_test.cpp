// The commands for an author, in word games.
#include "harness/word_game.hpp"

namespace bullpen::test::word_play_test {
namespace {

class WordPlay : public WordGame {
protected:
    Outcome play(const std::string& arguments, const std::string& input = "") const {
        Outcome outcome = shell("bullpen play --config a.toml " + arguments, input);
        EXPECT_EQ(outcome.status, 0) << outcome.err;
        return outcome;
    }
};

TEST_F(WordPlay, ShowsTheMarksAsTextAndAddsColoursOnlyInATerminal) {
    const Outcome piped = play("--secret abide", "SPEED\nabide\n");
    EXPECT_THAT(piped.out, HasSubstr("  1. speed  --C-C\n"));
    EXPECT_THAT(piped.out, HasSubstr("The word is abide, found in 2 attempts."));
    const std::string command =
        " TERM=xterm script -qec 'bullpen play sieve --config a.toml --secret speed' /dev/null";
    EXPECT_THAT(shell("NO_COLOR=" + command).out, HasSubstr("\x1b[30;103m e \x1b[0m  ---CC"));
    EXPECT_THAT(shell("NO_COLOR=1" + command).out, HasSubstr("abide  ---CC"));
}

TEST_F(WordPlay, ReadsMarksAsPeopleTypeThem) {
    for (const char* marks : {"C---B", "c...b", "y---g", "YBBBG", "10002", "1 0 0 0 2",
                              "🟨⬛⬛⬛🟩", "🟨⬜️⬜️⬜️🟩", "🟦⬛⬛⬛🟧"}) {
        EXPECT_THAT(play("sieve --ask", marks).out, HasSubstr("1. abide  C---B")) << marks;
    }
    for (const char* marks : {"c---", "c---bb", "y-bbg", "c---g", "1 1"}) {
        EXPECT_THAT(play("sieve --ask", marks).err, HasSubstr("is not an answer")) << marks;
    }
}

TEST_F(WordPlay, ARowOfBMeansWhatEarlierAnswersShowedAndIsOtherwiseAskedAgain) {
    const Outcome first = play("sieve --ask", "BBBBB\n");
    EXPECT_THAT(first.err, HasSubstr("could mean a bull or a black tile"));
    EXPECT_THAT(first.out, Not(HasSubstr("1. abide")));
    EXPECT_THAT(play("sieve --ask", "C---B\nBBBBB\n").out, HasSubstr("The word is crane"));
    EXPECT_THAT(play("sieve --ask", "ybbbg\nfuzzy bbbbb\n").out, HasSubstr("2. fuzzy  -----"));
}

TEST_F(WordPlay, ThePersonMayHavePlayedAnotherWord) {
    const Outcome played = play("entropy --ask", "zzzzz -----\nspeed\n--c-c\nundo\nerror b---b\n");
    EXPECT_THAT(played.err, HasSubstr("\"zzzzz\" is not in the list"));
    EXPECT_THAT(played.out, HasSubstr("1. speed  --C-C\n     1 candidate left: abide"));
    EXPECT_THAT(played.out, HasSubstr("1. error  B---B\n     1 candidate left: elder"));
}

TEST_F(WordPlay, AConsoleProgramIsNeverGivenTheAnswerToAnotherWord) {
    write("bot.py", "while True:\n    print('abide')\n    input()\n");
    const Outcome played = play("bot.py --ask", "error b---b\n");
    EXPECT_THAT(played.err, HasSubstr("can't go on from a word"));
    EXPECT_THAT(played.out, HasSubstr("another guess was played"));
}

TEST_F(WordPlay, TakesOneNumberForSharedAndForBulls) {
    write("words.txt", "react\ntrace\n");
    set_rules("answer = 'shared'");
    EXPECT_THAT(play("sieve --ask", "5 in common\ncorrect\n").out,
                HasSubstr("The word is trace, found in 2"));
    set_rules("answer = 'bulls'");
    EXPECT_THAT(play("sieve --ask", "2 bulls\n5\n").out,
                HasSubstr("The word is trace, found in 2"));
}

TEST_F(WordPlay, ACommandThatIsALegalWordNeedsASlash) {
    write("words.txt", "exit\nhint\nquit\nundo\n");
    write("more.txt", "word\n");
    const Outcome played = play("--secret undo", "hint\nquit\nexit\n/hint\n/quit\n");
    EXPECT_THAT(played.err, HasSubstr("or /hint, or /quit"));
    EXPECT_THAT(played.out, HasSubstr("3. exit"));
    EXPECT_THAT(played.out, HasSubstr("Hint: try undo.\nYou gave up."));
}

TEST_F(WordPlay, ATypedWordKeepsItsLetters) {
    write("words.txt", "größe\nλόγος\nёжики\n");
    const Outcome played = play("--secret größe", "ЕЖИКИ\nЕ\u0308ЖИКИ\nλόγος\nGröße\n");
    EXPECT_THAT(played.err, HasSubstr("\"ЕЖИКИ\" is not in the list"));
    EXPECT_THAT(played.out, HasSubstr("The word is größe, found in 3"));
}

TEST_F(WordPlay, AGuessThatIgnoresAHintSaysWhich) {
    set_rules("answer = 'marks'\nhard_mode = 'hints'");
    EXPECT_THAT(play("--secret cynic", "cecum\ncandy\n").err, HasSubstr("contain \"c\" 2 times"));
}

TEST_F(WordPlay, TreesBooksChecksAndComparisonsAgreeWithTheRun) {
    write("words.txt", "ёжики\nёлоча\nкошка\nмошка\nложка\nножка\nab\"c\\\ntrace\nreact\n");
    for (const std::string rules :
         {"answer = 'marks'\nhard_mode = 'hints'", "answer = 'shared'",
          "answer = 'bulls'\nhard_mode = 'strict'", "cows = 'anywhere'\nfree_guesses = true"}) {
        set_rules(rules + "\n[[strategy]]\nuse = 'book'\noptions.tree = 'tree.json'\n" +
                  "[[strategy]]\nuse = 'entropy'");
        succeed({"tree", "entropy", "--config", "a.toml", "--out", "tree.json"});
        const json total = json::parse(read("tree.json")).at("total");
        const json results = run({"a.toml"});
        EXPECT_EQ(standing(results, "book").at("total"), total) << rules;
        EXPECT_EQ(results.at("twins").size(), 1) << rules;
        EXPECT_EQ(results.at("duels").at("book").at("entropy"), 0.5) << rules;
        EXPECT_THAT(succeed({"compare", "entropy", "sieve", "--config", "a.toml"}).out,
                    HasSubstr("entropy takes " + total.dump() + " guesses in all"));
        EXPECT_THAT(succeed({"check", "entropy", "--config", "a.toml"}).out,
                    HasSubstr(total.dump() + " in all"));
    }
}

} // namespace
} // namespace bullpen::test::word_play_test
