// The table of languages, and which programs a config lets in.
#include "harness/programs.hpp"

namespace bullpen::test::languages_test {
namespace {

struct Starter {
    std::string language;
    std::string file;
    std::string tool;
};

class LanguageStarter : public testing::TestWithParam<Starter>, public Workspace {};

TEST_P(LanguageStarter, PlaysAsTheSieveUnderAnyRules) {
    const auto& [language, file, tool] = GetParam();
    if (!has_tool(tool)) {
        GTEST_SKIP();
    }
    ASSERT_EQ(bullpen({"new", "mine", "--lang", language}).status, 0);
    for (const auto& [rules, total] :
         std::map<std::string, int>{{"", 28024},
                                    {"leading_zero = false", 24813},
                                    {"digits = '1-6'\nrepeats = true", 7471}}) {
        const json mine = standing(run_config("[rules]\n" + rules, {file}), "mine");
        EXPECT_EQ(mine["total"], total) << mine;
        EXPECT_EQ(mine["method"], "position_server");
        EXPECT_EQ(mine["precision"], "exact");
    }
}

INSTANTIATE_TEST_SUITE_P(Languages, LanguageStarter,
                         testing::Values(Starter{"java", "mine.java", "javac"},
                                         Starter{"javascript", "mine.js", "node"},
                                         Starter{"rust", "mine.rs", "rustc"},
                                         Starter{"go", "mine.go", "go"},
                                         Starter{"pascal", "mine.pas", "fpc"}),
                         [](const auto& test) { return test.param.language; });

struct ConsoleProgram {
    std::string tool;
    std::string file;
    std::string method;
    std::string source;
};

class ConsoleLanguage : public testing::TestWithParam<ConsoleProgram>, public Workspace {};

TEST_P(ConsoleLanguage, ReadsEachAnswerAtItsPrompt) {
    const auto& [tool, file, method, source] = GetParam();
    if (!has_tool(tool)) {
        GTEST_SKIP();
    }
    write(file, "\xef\xbb\xbf" + source);
    const json game = standing(run_config("[rules]\nlength = 1\ndigits = '1-4'", {file}), "game");
    EXPECT_EQ(game["histogram"], json({1, 1, 1, 1})) << game;
    EXPECT_EQ(game["method"], method);
}

// Each of these counts upwards until it gets a bull.
INSTANTIATE_TEST_SUITE_P(
    Languages, ConsoleLanguage,
    testing::Values(ConsoleProgram{"node", "game.js", "process_per_game", R"(
const io = require("readline").createInterface({input: process.stdin, output: process.stdout});
const ask = n => io.question(`Is it ${n}? Bulls: `, b => io.question("Cows: ", c => ask(n + 1 + +b)));
ask(1);)"},
                    ConsoleProgram{"rustc", "game.rs", "copies", R"(fn main() { for n in 1.. {
    println!("Is it {}?", n);
    for _ in 0..2 { std::io::stdin().read_line(&mut String::new()).unwrap(); }
} })"},
                    ConsoleProgram{"go", "game.go", "process_per_game", R"(package main
import "fmt"
func main() { for n, bulls, cows := 1, 0, 0; bulls == 0; n++ { fmt.Println(n); fmt.Scan(&bulls, &cows) } })"},
                    ConsoleProgram{"fpc", "game.pas", "copies",
                                   R"(uses crt; var n, bulls, cows: integer;
begin clrscr; for n := 1 to 4 do begin writeln('Is it ', n, '?'); readln(bulls); readln(cows) end end.)"}),
    [](const auto& test) { return test.param.tool; });

class Languages : public testing::Test, public Workspace {};

TEST_F(Languages, JavaMayHavePackagesAndSeveralFilesInAnyEncoding) {
    if (!has_tool("javac")) {
        GTEST_SKIP();
    }
    write("work/src/game/Solver.java",
          "package game;\r\n" + java_sieve({.at_start = "util.Words.greet();"}));
    write("work/src/util/Words.java",
          "package util; public class Words { public static void greet() { "
          "System.out.println(\"\xcf\xf0\xe8\xe2\xe5\xf2\"); } }");
    const json results = run_config(
        R"(secrets = ["124", "432"])" + ('\n' + std::string(small_rules)), {"work", "sieve"});
    EXPECT_EQ(standing(results, "work")["histogram"], standing(results, "sieve")["histogram"])
        << results;
}

TEST_F(Languages, AConfigCanAddALanguage) {
    EXPECT_THAT(play_program(*this, "game.txt", c_sieve(), R"([language.plain]
extensions = [".txt"]
build = ["gcc", "-xc", "{sources}", "-o", "{program}"]
run = ["{program}"])"),
                PlaysAsTheSieve());
}

TEST_F(Languages, AMissingToolchainStopsTheRunAndNamesThePackage) {
    write("Solver.java", java_sieve());
    write("t.toml", "[language.java]\nbuild = ['no-such-javac', '{sources}']\n");
    const Outcome outcome = bullpen({"run", "t.toml", "Solver.java"});
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.err, HasSubstr("apt install default-jdk-headless"));
}

TEST_F(Languages, AWrongPlaceholderIsAConfigErrorWithItsLine) {
    write("t.toml", "[language.ruby]\nextensions = ['.rb']\nrun = ['ruby', '{file}']\n");
    const Outcome outcome = bullpen({"run", "t.toml", "sieve"});
    EXPECT_EQ(outcome.status, 2);
    EXPECT_THAT(outcome.err, HasSubstr("t.toml:3: \"{file}\" has an unknown placeholder"));
}

TEST_F(Languages, AFolderOfEntriesAdmitsProgramsOnlyIfTheConfigSaysSo) {
    write("class/ada.py", "def guess(position): return position.candidates[0]");
    write("class/bob.py", python_sieve());
    write("class/Tool.java", "not even Java");
    const std::string config = small_rules + std::string("[[strategy]]\nuse = 'class'\n");
    write("t.toml", config);
    const Outcome before = bullpen({"run", "t.toml", "--format", "json"});
    EXPECT_EQ(json::parse(before.out)["standings"].size(), 2);
    EXPECT_THAT(standing(json::parse(before.out), "bob")["reason"], HasSubstr("[console] table"));
    EXPECT_THAT(before.err, HasSubstr("[console] table"));

    fs::remove(path() / "class/Tool.java");
    EXPECT_EQ(standing(run_config(config + "[console]"), "bob")["unsolved"], 0);
}

TEST_F(Languages, AnAssignmentGradesProgramsInTheLanguagesThatItNames) {
    write("class/ada.py", python_sieve());
    write("class/bob.c", c_sieve());
    write("t.toml", small_rules + std::string(R"([console]
[assignment]
languages = ["python", "java"]
[[criterion]]
name = "Solves"
metric = "unsolved"
full = 0
points = 10)"));
    const Outcome graded = bullpen({"grade", "t.toml", "class"});
    EXPECT_THAT(graded.out, HasSubstr("10.00  ada"));
    EXPECT_THAT(graded.out,
                HasSubstr(" 0.00  bob  - it is C, and this assignment takes only Python or Java"));

    write("upload/ada.py", python_sieve());
    ASSERT_EQ(bullpen({"autograder", "t.toml", "--grade", "upload", "--out", "out.json"}).status,
              0);
    EXPECT_EQ(json::parse(read("out.json"))["score"], 10);
}

TEST_F(Languages, TheTeachersDriverReplacesTheStudentsCopy) {
    if (!has_tool("javac")) {
        GTEST_SKIP();
    }
    fs::copy(source_dir() / "configs/interface", path(), fs::copy_options::recursive);
    write("class/bob/Driver.java", "This copy is broken.");
    std::string config = read("assignment.toml");
    config.replace(config.find("secrets = 30"), 12,
                   "secrets = 2\nseed = 'change this, and keep it private'");
    write("assignment.toml", config);
    const Outcome graded = bullpen({"grade", "assignment.toml", "class"});
    ASSERT_EQ(graded.status, 0) << graded.err;
    EXPECT_THAT(graded.out, HasSubstr("10.00  ada"));
    EXPECT_THAT(graded.out, HasSubstr(" 0.00  bob  - illegal_guess"));
}

} // namespace
} // namespace bullpen::test::languages_test
