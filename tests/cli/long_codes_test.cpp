// Each kind of player and each command, with long codes and in games that are too large to list.
#include "harness/course.hpp"
#include "harness/entries.hpp"
#include "harness/machine.hpp"

namespace bullpen::test::long_codes_test {
namespace {

using testing::AllOf;

const std::string large_rules = "[rules]\nlength = 12\ndigits = 'u-z'\nrepeats = true\n";
const std::string large = "secrets = 6\n" + large_rules;
const std::string quick_entropy =
    bundled("sampled-entropy") + "options = {sample = 10, changes = 10}\n";
const std::string binary = "[rules]\nlength = 10\ndigits = '0-1'\nrepeats = true\n";

/// It tries each digit in one place after another, and looks only at the bulls.
constexpr const char* python_program = R"(
def ask(code):
    print('Guess:', ''.join(code))
    return (int(input()), input())[0]
code = ['u'] * 12
best = ask(code)
for place in range(12):
    for digit in 'vwxyz':
        bulls = ask(code[:place] + [digit] + code[place + 1:])
        if bulls > best:
            code[place], best = digit, bulls
            break
        if bulls < best:
            break
)";

class LongCodes : public Course {
protected:
    LongCodes() { write("large.toml", large); }

    Outcome in_large(std::vector<std::string> arguments, std::string_view input = "") const {
        arguments.insert(arguments.end(), {"--config", "large.toml"});
        return bullpen(arguments, input);
    }
};

TEST_F(LongCodes, TheStartersAndALoopPlayAsRandomConsistentDoes) {
    for (const char* file : {"a.cpp", "b.c", "c.py"}) {
        ASSERT_EQ(in_large({"new", file}).status, 0);
    }
    write("d.py", "def play(game):\n    while True:\n        game.ask(game.sample(1)[0])\n");
    const json results =
        run_config("rounds = 4\n" + large, {"a.cpp", "b.c", "c.py", "d.py", "random-consistent"});
    const json expected = standing(results, "random-consistent");
    EXPECT_EQ(expected["unsolved"], 0);
    EXPECT_TRUE(expected["interval"].is_array());
    for (const char* name : {"a", "b", "c", "d"}) {
        EXPECT_EQ(standing(results, name)["histogram"], expected["histogram"]) << name;
    }
    EXPECT_EQ(results["twins"].at(0).size(), 5);
}

TEST_F(LongCodes, AStrategyThatNeedsAListIsUnsupportedAndIsToldOfSample) {
    write("p.py", "def guess(position): return position.codes()[0]\n");
    const json results = run_config(large + quick_entropy, {"sieve", "entropy", "p.py"});
    for (const char* name : {"sieve", "entropy", "p"}) {
        EXPECT_EQ(standing(results, name)["status"], "unsupported") << name;
        EXPECT_THAT(standing(results, name)["reason"].get<std::string>(), HasSubstr("sample"));
    }
    EXPECT_EQ(standing(results, "sampled-entropy")["unsolved"], 0);
}

TEST_F(LongCodes, ALibraryPlaysOnlyCodesThatItHasRoomFor) {
    hand_in("short.so", "sieve");
    write("long.so", read(build_dir() / "libexec/bullpen/strategies-for-long-codes/sieve.so"));
    const json results = run_config(binary, {"short.so", "long.so"});
    EXPECT_EQ(standing(results, "short")["status"], "unsupported");
    EXPECT_THAT(standing(results, "short")["reason"].get<std::string>(), HasSubstr("room for 8"));
    EXPECT_EQ(standing(results, "long")["unsolved"], 0);
    EXPECT_EQ(standing(run({"long.so"}), "long")["total"], 28024);
}

TEST_F(LongCodes, ThePythonSdkScoresAsPlainCodeDoes) {
    write("p.py", R"(import random
from bullpen import Code, score
def guess(position):
    seeded = random.Random(32)
    for _ in range(500):
        a, b = ([seeded.randrange(seeded.choice([2, 36])) for _ in range(32)] for _ in 'ab')
        bulls = sum(x == y for x, y in zip(a, b))
        cows = sum(min(a.count(x), b.count(x)) for x in set(a)) - bulls
        assert score(Code(a), Code(b)) == position.score(Code(a), Code(b)) == (bulls, cows)
    return 'z' * 32
)");
    const json results = run_config("secrets = ['" + std::string(32, 'z') +
                                        "']\nrules = {length = 32, digits = '0-z', repeats = true}",
                                    {"p.py"});
    EXPECT_EQ(standing(results, "p")["total"], 1);
}

TEST_F(LongCodes, OtherNamesForTheDigitsGiveTheSameGames) {
    EXPECT_EQ(standing(run_config("rules = {digits = 'u-z', repeats = true}", {"sieve"}),
                       "sieve")["total"],
              7471);
}

TEST_F(LongCodes, AConsoleProgramReadsAnswersOfTwoDigits) {
    write("p.py", python_program);
    const json results =
        run_config("secrets = ['vvvvvvvvvvvv', 'uuuuuuuuuuuw']\n" + large_rules, {"p.py"});
    EXPECT_EQ(standing(results, "p")["total"], (1 + 12) + (1 + 11 + 2));
}

TEST_F(LongCodes, AServersStarterDeclinesUntilItDoesWithoutTheLists) {
    if (!has_tool("node")) {
        GTEST_SKIP();
    }
    in_large({"new", "s.js"});
    EXPECT_EQ(standing(run_config(large, {"s.js"}), "s")["status"], "unsupported");
    std::string text = read("s.js");
    text = std::regex_replace(text, std::regex("needsLists = true"), "needsLists = false");
    write("s.js", std::regex_replace(text, std::regex(R"(return position.candidates\[0\])"),
                                     "return codeOf(position.history[0]?.bulls === 11 ? "
                                     "'uuuuuuuuuuuz' : 'uuuuuuuuuuuu')"));
    const json results = run_config("secrets = ['uuuuuuuuuuuz']\n" + large_rules, {"s.js"});
    EXPECT_EQ(standing(results, "s")["total"], 2);
}

TEST_F(LongCodes, APersonGuessesOrAnswers) {
    const Outcome guessed =
        in_large({"play", "--secret", "uuuuuuuuuuvw"}, "uuuuuuuuuuwv\nhint\nUUUUUUUUUUVW\n");
    EXPECT_THAT(guessed.out, AllOf(HasSubstr("10 bulls, 2 cows"), HasSubstr("Hint: try "),
                                   HasSubstr("found in 2 attempts"), Not(HasSubstr("candidate"))));
    const Outcome answered =
        in_large({"play", "random-consistent", "--ask"}, "11 1\n12 1\n10 0\n12 0\n");
    EXPECT_THAT(answered.out + answered.err,
                AllOf(HasSubstr("no secret gives 11 bulls, 1 cow"),
                      HasSubstr("no secret gives 12 bulls, 1 cow"), HasSubstr("10 bulls, 0 cows"),
                      HasSubstr("found in 2 attempts")));
}

TEST_F(LongCodes, TreeAndCompareUseTheSecretsOfTheConfig) {
    const json played = standing(run_config(large, {"random-consistent"}), "random-consistent");
    ASSERT_EQ(in_large({"tree", "random-consistent", "--out", "tree.json"}).status, 0);
    EXPECT_EQ(standing(run_config(large, {"book", "--option", "tree=tree.json"}), "book")["total"],
              played["total"]);
    write("large.toml", large + quick_entropy);
    const Outcome compared =
        in_large({"compare", "random-consistent", "sampled-entropy", "--format", "json"});
    EXPECT_EQ(json::parse(compared.out)["totals"][0], played["total"]);
    EXPECT_THAT(compared.err, HasSubstr("only the config's 6 secrets"));
}

TEST_F(LongCodes, WhateverNeedsEveryCodeSaysSo) {
    for (const Outcome& refused : {in_large({"solve"}), in_large({"review", "sieve"})}) {
        EXPECT_EQ(refused.status, 2);
        EXPECT_THAT(refused.err, HasSubstr("too large to list"));
    }
    const Outcome ran = bullpen({"run", "large.toml", "random-consistent", "--review"});
    EXPECT_EQ(ran.status, 0);
    EXPECT_THAT(ran.err, HasSubstr("too large to list"));
    const Outcome checked = in_large({"check", "random-consistent"});
    EXPECT_EQ(checked.status, 0);
    EXPECT_THAT(checked.out, AllOf(HasSubstr("too large to list"), HasSubstr("sampled-entropy")));
}

TEST_F(LongCodes, LongCodesThatCanBeListedAreSolvedAndReviewed) {
    write("words.txt", "abbreviations\naccommodating\nextraordinary\nunderstanding\n");
    write("t.toml", "rules.words = 'words.txt'\n");
    // The first guess wins once, and tells the three other words apart.
    EXPECT_EQ(json::parse(succeed({"solve", "--config", "t.toml"}).out)["total"], 1 + (3 * 2));
    EXPECT_THAT(succeed({"check", "entropy", "--config", "t.toml"}).out,
                HasSubstr("Each of its guesses is a best one"));
}

TEST_F(LongCodes, ShardsAndStoredResultsGiveTheSameStandings) {
    const std::string config =
        "rounds = 3\n" + large + bundled("random-consistent") + quick_entropy;
    const json whole = without_times(run_config(config));
    for (const char* shard : {"0/2", "1/2"}) {
        succeed({"run", "t.toml", "--out", "shared", "--shard", shard});
    }
    EXPECT_EQ(without_times(run({"t.toml", "--out", "shared"})), whole);
    const std::string page = read("shared/report.html");
    succeed({"report", "shared"});
    EXPECT_EQ(read("shared/report.html"), page);
}

TEST_F(LongCodes, TheStudentsCopyPlaysASampleInPlaceOfPrivateSecrets) {
    const std::string criterion = "[[criterion]]\nmetric = 'unsolved'\nfull = 0\npoints = 1\n";
    write("s.txt", "uvwxyzuvwxyz\n");
    const std::vector<std::string> configs{"secrets = {file = 's.txt'}\n" + large_rules + criterion,
                                           "secrets = ['uvwxyzuvwxyz']\n" + large_rules +
                                               criterion + "name = 'other'\nhidden = true\n" +
                                               criterion + "secrets = ['uuuuuuuuuuuu']\n"};
    for (const std::string& config : configs) {
        write("a.toml", config);
        write("copy.toml", succeed({"handout", "a.toml"}).out);
        EXPECT_THAT(read("copy.toml"), AllOf(HasSubstr("secrets = 50"), Not(HasSubstr("uvwxyz"))));
        succeed({"check", "random-consistent", "--config", "copy.toml"});
    }
}

TEST_F(LongCodes, ACopyOfABundledStrategyIsItsTwin) {
    write("a.toml", "secrets = ['uvwxyzzyxwvu']\n" + large_rules +
                        "[[criterion]]\nmetric = 'unsolved'\nfull = 0\npoints = 1\n");
    write("class/ada.py", "def guess(position): return position.sample(1)[0]\n");
    grade();
    EXPECT_EQ(grades()["ada"], "1");
    EXPECT_THAT(grades("notes")["ada"], HasSubstr("twin of random-consistent"));
}

TEST_F(LongCodes, AStructInAFileOfAnyNameIsGradedOnFifteenPlaces) {
    fs::copy(source_dir() / "configs/large-cpp", path(), fs::copy_options::recursive);
    write("class/eve/hand in (2).cpp", read("class/ada/my_mastermind.cpp"));
    write("a.toml", "seed = 'a seed that nobody can guess'\n" + read("assignment.toml"));
    grade();
    // It needs at most 1 + 15 * 14 guesses, which is worth more than 9.8 points.
    EXPECT_GT(std::stod(grades()["ada"]), 9.8);
    EXPECT_EQ(grades()["eve"], grades()["ada"]);
    EXPECT_THAT(grades("notes")["ada"], HasSubstr("twin of eve"));
}

TEST_F(LongCodes, APythonClassIsGradedByAFormulaOnTwentyPlaces) {
    fs::copy(source_dir() / "configs/large-python", path(), fs::copy_options::recursive);
    fs::rename(path() / "assignment.toml", path() / "a.toml");
    grade();
    // It needs at most 25 + (19 + 18 + ... + 1) + 1 guesses, and 2500 / sqrt(216) is above 150.
    EXPECT_EQ(grades()["bob"], "10");
}

} // namespace
} // namespace bullpen::test::long_codes_test
