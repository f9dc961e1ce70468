// The starters play the games of words, and every kind of answer.
#include "harness/word_programs.hpp"

namespace bullpen::test::word_starters_test {
namespace {

const std::vector<std::string> new_rules{
    "words = 'any script.txt'\nmore_guesses = 'words.txt'\nanswer = 'marks'\nhard_mode = 'hints'",
    "words = 'words.txt'\nanswer = 'shared'\nfree_guesses = true",
    "words = 'words.txt'\nanswer = 'bulls'",
    "length = 3\ndigits = '1-3'\nrepeats = true\nanswer = 'marks'\ncows = 'anywhere'"};

class Starters : public Workspace {
protected:
    Starters() {
        write("words.txt", prompt_words);
        write("any script.txt", std::string(prompt_words) + "кокос\nсокол\nкошка\n1+2=3\n𐐨a𐐨𐐩b\n");
    }
};

struct Starter {
    std::string language;
    std::string file;
    std::string tool;
};

class WordStarter : public testing::TestWithParam<Starter>, public Starters {};

TEST_P(WordStarter, PlaysAsTheSieve) {
    const auto& [language, file, tool] = GetParam();
    if (!has_tool(tool)) {
        GTEST_SKIP();
    }
    succeed({"new", "mine", "--lang", language});
    for (const std::string& rules : new_rules) {
        const json results = run_config("[rules]\n" + rules, {file, "sieve"});
        const json mine = standing(results, "mine");
        EXPECT_EQ(mine["unsolved"], 0) << mine;
        EXPECT_EQ(mine["histogram"], standing(results, "sieve")["histogram"]) << rules;
    }
}

INSTANTIATE_TEST_SUITE_P(
    Languages, WordStarter,
    testing::Values(Starter{"c", "mine.c", "cc"}, Starter{"java", "mine.java", "javac"},
                    Starter{"javascript", "mine.js", "node"}, Starter{"rust", "mine.rs", "rustc"},
                    Starter{"go", "mine.go", "go"}, Starter{"pascal", "mine.pas", "fpc"}),
    [](const auto& test) { return test.param.language; });

class WordGames : public testing::Test, public Starters {};

TEST_F(WordGames, TheStartersForWithheldFunctionsWinEveryGame) {
    write("a.toml", "[assignment]\nwithhold = 'score'\n");
    std::vector<std::string> files{"in_c.c", "in_cpp.cpp"};
    if (has_python()) {
        files.emplace_back("in_python.py");
    }
    for (const std::string& file : files) {
        succeed({"new", file, "--config", "a.toml"});
    }
    for (const std::string& rules : new_rules) {
        const json results = run_config(read("a.toml") + "[rules]\n" + rules, files);
        for (const json& starter : results["standings"]) {
            EXPECT_EQ(starter["unsolved"], 0) << starter;
        }
    }
}

TEST_F(WordGames, AServerOfTheFirstProtocolIsUnsupportedInThem) {
    write("old.py",
          "print('bullpen 1')\nwhile True: print('ready' if input()[0] == 'r' else '')\n");
    for (const std::string& rules : {new_rules.front(), new_rules.back()}) {
        const json old = standing(run_config("[rules]\n" + rules, {"old.py", "sieve"}), "old");
        EXPECT_EQ(old["status"], "unsupported");
        EXPECT_THAT(old["reason"], HasSubstr("\"bullpen 2\""));
    }
}

TEST_F(WordGames, AServerMayPrintItsGuessAsAWord) {
    write("two.txt", "да\nok\n");
    write("s.py", R"(import sys
print('bullpen 2')
for line in sys.stdin:
    word, *rest = line.split()
    if word == 'rules': print('ready')
    if word == 'position': print('guess', 'ДА' if rest[1:] == '1 24 20 0 0 --'.split() else 'ok')
)");
    const json results = run_config("[rules]\nwords = 'two.txt'\nanswer = 'marks'", {"s.py"});
    EXPECT_EQ(standing(results, "s")["histogram"], json({1, 1}));
}

} // namespace
} // namespace bullpen::test::word_starters_test
