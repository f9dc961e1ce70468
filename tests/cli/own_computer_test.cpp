// What runs on a student's own computer must play here, and the same in every command.
#include "harness/entries.hpp"
#include "harness/machine.hpp"

#include <boost/algorithm/string/replace.hpp>

#include <map>

namespace bullpen::test::own_computer_test {
namespace {

using Files = std::map<std::string, std::string>;

const std::string sieve_py = "def guess(position):\n    return position.candidates()[0]\n";
const std::string other_py = "def guess(position):\n    return position.candidates()[-1]\n";

/// Python whose strategy plays only if this expression is "01".
std::string opens_with(const std::string& expression, const std::string& before = "") {
    return before + "\ndef guess(position):\n    assert " + expression +
           " == '01'\n    return position.candidates()[0]\n";
}

/// In C, which is quick to compile. It guesses the candidate at this index.
std::string picks(const std::string& index, const std::string& before = "") {
    return "#include <bullpen/plugin.h>\n" + before + R"(
static bullpen_status guess(const bullpen_position* position, bullpen_code* code) {
    size_t count = 0;
    *code = position->candidates(position, &count)[)" +
           index + R"(];
    return BULLPEN_OK;
}
const bullpen_plugin bullpen_entry = {BULLPEN_ABI_VERSION, sizeof(bullpen_plugin), 0, 0, guess};
)";
}

class OwnComputer : public testing::Test, public Workspace {
protected:
    void SetUp() override {
        if (!has_python()) {
            GTEST_SKIP() << "this machine lacks Python's headers or library";
        }
        write("a.toml", rules + "[[criterion]]\nmetric = 'unsolved'\nfull = 0\npoints = 10\n");
    }

    void hand_in(const std::string& student, const Files& files) const {
        for (const auto& [name, content] : files) {
            write(fs::path("class") / student / name, content);
        }
    }

    static std::string trouble(const json& row) {
        return row["status"] != "played"      ? row["reason"]
               : row["fault_details"].empty() ? ""
                                              : row["fault_details"][0]["message"];
    }

    std::string trouble_of(const std::string& name, std::vector<std::string> arguments) const {
        arguments.insert(arguments.begin(), write("rules.toml", rules));
        return trouble(standing(run(arguments), name));
    }

    /// Every folder of the class gets all the points from each command.
    void expect_all_play() const {
        const Outcome graded = bullpen({"grade", "a.toml", "class", "--out", "out"});
        ASSERT_EQ(graded.status, 0) << graded.err;
        const json results = json::parse(read("out/results.json"));
        for (const fs::path& folder : fs::directory_iterator(path() / "class")) {
            const std::string name = folder.filename();
            SCOPED_TRACE(name);
            EXPECT_EQ(trouble(standing(results, name)), "");
            EXPECT_EQ(trouble_of(name, {folder}), "");
            const Outcome checked = bullpen({"check", folder, "--config", "a.toml"});
            EXPECT_EQ(checked.status, 0) << checked.out << checked.err;
            succeed({"autograder", "a.toml", "--grade", folder, "--out", "one.json"});
            EXPECT_EQ(json::parse(read("one.json"))["score"], 10);
        }
    }

    json class_results() const { return run_config(rules + "[[strategy]]\nuse = 'class'\n"); }

    const std::string rules = "rules = {length = 2, digits = '0-3'}\n";
};

TEST_F(OwnComputer, DataOfAnyKindIsFoundByARelativePath) {
    hand_in("plain", {{"main.py", opens_with("open('first.txt').read()")}, {"first.txt", "01"}});
    hand_in("kinds", {{"main.py", opens_with("read('a.png') + read('data/b.pdf') + read('c.zip')",
                                             "read = lambda name: open(name).read()")},
                      {"a.png", "0"},
                      {"data/b.pdf", "1"},
                      {"c.zip", ""}});
    hand_in("above", {{"hw/src/main.py", opens_with("open('data/a').read() + open('../b').read()")},
                      {"hw/data/a", "0"},
                      {"hw/b", "1"}});
    hand_in("compiled", {{"main.c", picks(R"(fgetc(file ? file : (file = fopen("n.gz", "r"))) * 0)",
                                          "#include <stdio.h>\nstatic FILE* file;")},
                         {"n.gz", "0"}});
    expect_all_play();
}

TEST_F(OwnComputer, PythonHelpersPackagesDriversAndCopiesLeaveOneStrategy) {
    hand_in("helper", {{"main.py", "import solver\nguess = None\ndef guess(p):\n"
                                   "    return solver.guess(p.candidates())"},
                       {"solver.py", "def guess(codes):\n    return codes[0]"}});
    hand_in("imported", {{"main.py", "from helper import guess"}, {"helper.py", sieve_py}});
    hand_in("package", {{"bulls/__init__.py", "from .mine import guess"},
                        {"bulls/mine.py", opens_with("A + B", "from .a import A\n"
                                                              "from bulls.b import B")},
                        {"bulls/a.py", "A = '0'"},
                        {"bulls/b.py", "B = '1'"}});
    hand_in("relative", {{"__init__.py", ""},
                         {"mine.py", opens_with("a.A", "from . import a")},
                         {"a.py", "A = '01'"}});
    hand_in("drivers", {{"mine.py", sieve_py},
                        {"mine (1).py", sieve_py},
                        {"game.py", "import mine\ndef play(secret): pass\nguess = input()"},
                        {"test_mine.py", "import mine\ndef guess(x): pass"},
                        {"notes.py", "'''\ndef guess(position):\n'''"}});
    hand_in("loop", {{"main.py", "def guess(codes):\n return codes[0]\ndef play(game):\n"
                                 " while True: game.ask(guess(game.candidates()))"}});
    hand_in("exits", {{"main.py.txt", sieve_py + "print('tested')\nexit()"}});
    hand_in("waits", {{"main.py", sieve_py + "input('Press Enter')\nquit()"}});
    expect_all_play();
}

TEST_F(OwnComputer, PythonFindsItsDataAsAScriptDoes) {
    hand_in("chdir", {{"main.py", opens_with("open('a').read()", "import os\nos.chdir('data')")},
                      {"data/a", "01"}});
    hand_in("paths",
            {{"random.py", opens_with("open(sys.path[0] + '/a').read() + open(here + '/b').read()",
                                      "import os, random, sys\nassert random.choice\n"
                                      "here = os.path.dirname(sys.argv[0])")},
             {"a", "0"},
             {"b", "1"}});
    hand_in("pickle", {{"main.py", opens_with("pickle.load(open('t.pkl', 'rb')).first",
                                              "import pickle\nclass Book: first = '01'")},
                       {"t.pkl", "c__main__\nBook\n(tR."}});
    hand_in("sqlite", {{"main.py", opens_with("book.execute('select * from t').fetchone()[0]",
                                              "import sqlite3\nbook = sqlite3.connect('b.db')")}});
    ASSERT_EQ(shell("python3 -", "import sqlite3\nsqlite3.connect('class/sqlite/b.db').execute("
                                 "\"create table t as select '01'\")")
                  .status,
              0);
    expect_all_play();
}

TEST_F(OwnComputer, ANameLikeAToolsOrOtherLineEndingsDoNotHideTheWork) {
    hand_in("packages", {{"main.py", opens_with("A + build.deep.b.B",
                                                "from debug.a import A\nimport build.deep.b")},
                         {"debug/a.py", "A = '0'"},
                         {"build/deep/b.py", "B = '1'"},
                         {"dist/main.py", other_py}});
    hand_in("hidden", {{"main.py", opens_with("open('.opening').read()")}, {".opening", "01"}});
    hand_in("python-copy", {{"main.py", sieve_py},
                            {"main - Copy.py", boost::replace_all_copy(sieve_py, "\n", "\r\n")}});
    hand_in("c-copy", {{"main.c", picks("0")},
                       {"main - Copy.c", boost::replace_all_copy(picks("0"), "\n", "\r\n")}});
    expect_all_play();
    EXPECT_EQ(trouble_of("main", {"class/hidden/main.py"}), "");
}

TEST_F(OwnComputer, ACallOfInputThatCutsTheFileShortIsNamed) {
    const std::string start = "def guess(p): return pick(p)\n";
    const std::string pick = "def pick(p): return p.candidates()[0]\n";
    hand_in("helper", {{"main.py", start + "input()\n" + pick}});
    hand_in("table", {{"main.py", "def guess(p): return T[0]\nT = {}\ninput()\nT[0] = '01'"}});
    hand_in("again", {{"main.py", sieve_py + "input()\n" + other_py}});
    const json results = class_results();
    for (const auto& [name, words] :
         Files{{"helper", "main.py:2: a strategy has no keyboard, so the call of input() ended"},
               {"table", "KeyError: 0 (the call of input() at main.py:3 ended the file"},
               {"again", "main.py:3: EOFError"}}) {
        EXPECT_THAT(trouble(standing(results, name)), HasSubstr(words));
    }
}

TEST_F(OwnComputer, CheckSaysWhichOfSeveralFilesPlayed) {
    hand_in("python",
            {{"compare.py", "import solver\ndef guess(p): return '01'"}, {"solver.py", sieve_py}});
    hand_in("c", {{"mine.c", picks("0")}, {"test.c", "int main(void) {}"}});
    for (const auto& [name, file] : Files{{"python", "compare.py"}, {"c", "mine.c"}}) {
        EXPECT_THAT(bullpen({"check", "class/" + name, "--config", "a.toml"}).out,
                    HasSubstr("The strategy that played is the one in " + file));
    }
}

TEST_F(OwnComputer, IncludedSourcesDriversAndCopiesAreNotLinked) {
    const std::string work = picks("zero() + none()", "#include \"a b.c\"\nint none(void);");
    hand_in("all", {{"mine.c", work},
                    {"mine - Copy.c", work},
                    {"a b.c", "size_t zero(void) { return 0; }"},
                    {"none.c", "int none(void) { return 0; }"},
                    {"main.c", "#include \"mine.c\"\nint main(void) {}"},
                    {"test.c", "int none(void) { return 99; }\nint main(void) {}"},
                    {"console.c", "#include <conio.h>\nint main(void) {}"},
                    {"plot.py", "import matplotlib"}});
    const std::string only_cpp = picks("int{}");
    hand_in("capital", {{"mine.C", only_cpp}});
    hand_in("old-capital", {{"MINE.C", picks("class", "static int class;")}});
    hand_in("endings", {{"mine.c++", picks("a() + b()", "int a(), b();")},
                        {"a.cp", "int a() { return 0; }"},
                        {"b.cpp.txt", "int b() { return 0; }"}});
    hand_in("python", {{"mine.py", sieve_py}, {"bench.c", "int main(void) {}"}});
    expect_all_play();
}

TEST_F(OwnComputer, WhatToolsLeaveBehindCountsAgainstNoLimit) {
    hand_in("ide", {{"main.py", opens_with("open('first.gz').read()")},
                    {"first.gz", "01"},
                    {"env/pyvenv.cfg", ""},
                    {"env/Scripts/tool.py", other_py},
                    {"env/Lib/site-packages/x.py", other_py},
                    {"build/lib/main.py", other_py},
                    {"cmake-build-debug/x.cpp", "junk"}});
    ASSERT_EQ(shell("cd class/ide; mkdir -p x64/Debug node_modules; touch build/{1..1001}.txt; "
                    "truncate -s 17M a.pch x64/Debug/a.log node_modules/a.js report.pdf; "
                    "ln -s /etc/passwd outside.txt; ln -s main.py inside.py; ln -s gone lost")
                  .status,
              0);
    expect_all_play();
    EXPECT_EQ(shell("find out/submissions -name outside.txt").out, "");
}

TEST_F(OwnComputer, AStarterIsNeverGradedInPlaceOfTheWork) {
    hand_in("python", {{"starter.py", sieve_py}, {"mine.py", other_py}});
    hand_in("python-typo", {{"starter.py", sieve_py}, {"mine.py", "def guess(position)\n"}});
    hand_in("c", {{"starter.c", picks("0")}, {"mine.c", picks("count - 1")}});
    hand_in("c-typo", {{"starter.c", picks("0")}, {"mine.c", picks("typo")}});
    const json results = class_results();
    for (const auto& [name, words] : Files{{"python", "mine.py and starter.py each define"},
                                           {"python-typo", "mine.py and starter.py each define"},
                                           {"c", "mine.c and starter.c each define"},
                                           {"c-typo", "it doesn't compile: mine.c:"}}) {
        EXPECT_THAT(trouble(standing(results, name)), HasSubstr(words));
    }
}

TEST_F(OwnComputer, ASingleFileUsesTheNeighboursThatItMentionsButNotItsRivals) {
    write("mine.py", opens_with("open('data/a.txt').read() + helper.B", "import helper"));
    write("data/a.txt", "0");
    write("helper.py", "B = '1'");
    write("copies.py", "from mine import guess");
    write("peeks.py", opens_with("open('a.toml').read()"));
    write("follows.py", opens_with("open('link.txt').read()"));
    fs::create_symlink(write("elsewhere/key", "01"), path() / "link.txt");
    const json results =
        run({write("rules.toml", rules), "mine.py", "copies.py", "peeks.py", "follows.py"});
    EXPECT_EQ(trouble(standing(results, "mine")), "");
    EXPECT_THAT(trouble(standing(results, "copies")), HasSubstr("ModuleNotFoundError"));
    EXPECT_THAT(trouble(standing(results, "peeks")), HasSubstr("PermissionError"));
    EXPECT_THAT(trouble(standing(results, "follows")), HasSubstr("PermissionError"));
}

TEST_F(OwnComputer, AConfigsFilesAreFoundBesideTheStrategysOwnData) {
    write("shared/b.txt", "1");
    write("exam/c.txt", "");
    hand_in("ada",
            {{"main.py", opens_with("read('a.txt') + read('../shared/b.txt') + read('c.txt')",
                                    "read = lambda name: open(name).read()")},
             {"a.txt", "0"}});
    write("exam/t.toml",
          rules + "[[strategy]]\nuse = '../class'\nfiles = ['../shared/b.txt', 'c.txt']");
    EXPECT_EQ(trouble(standing(run({"exam/t.toml"}), "ada")), "");
}

TEST_F(OwnComputer, ReadingItsOwnFileLeavesNoTraceForTheNextRound) {
    hand_in("ada", {{"main.py", "import os\nbefore = os.stat('a.txt').st_atime_ns\n"
                                "open('a.txt').read()\n"
                                "assert os.stat('a.txt').st_atime_ns == before\n" +
                                    sieve_py},
                    {"a.txt", "0"}});
    EXPECT_EQ(trouble(standing(class_results(), "ada")), "");
}

TEST_F(OwnComputer, AdviceFitsTheCase) {
    hand_in("import", {{"main.py", "import helper\n" + sieve_py}});
    hand_in("link", {{"main.c", picks("helper()", "int helper(void);")}});
    hand_in("conio", {{"main.c", picks("0", "#include <conio.h>")}});
    hand_in("windows", {{"main.c", picks("0", "#include <Windows.h>")}});
    hand_in("pause", {{"main.c", picks("system(\"pause\")", "#include <stdlib.h>")}});
    hand_in("cls", {{"main.py", "import os\nos.system('cls')\n" + sieve_py}});
    hand_in("msvcrt", {{"main.py", "import msvcrt\n" + sieve_py}});
    hand_in("case", {{"main.py", opens_with("open('A.TXT').read()")}, {"a.txt", "01"}});
    const json results = class_results();
    for (const auto& [name, words] : Files{{"import", "No module named 'helper'"},
                                           {"link", "none of its files defines it"},
                                           {"conio", "conio.h exists only on Windows; remove"},
                                           {"windows", "windows.h exists only on Windows; remove"},
                                           {"pause", "remove that call"},
                                           {"cls", "remove that call"},
                                           {"msvcrt", "msvcrt exists only on Windows; remove"},
                                           {"case", "its file is a.txt"}}) {
        EXPECT_THAT(trouble(standing(results, name)), HasSubstr(words));
        EXPECT_THAT(trouble(standing(results, name)), Not(HasSubstr("name their folder")));
    }
    EXPECT_THAT(trouble_of("Jo", {write("Jo.hs", "main = pure ()")}), HasSubstr("[language]"));
    EXPECT_THAT(trouble_of("hw", {write("hw.zip", "PK")}), HasSubstr("unpack it"));
}

TEST_F(OwnComputer, ABuildHasALimitOnDiskAndZerosTakeNoRoomInTheCache) {
    hand_in("many", {{"a.c", "char a[70 << 20] = {1};"},
                     {"b.c", "char b[70 << 20] = {1};"},
                     {"main.c", picks("0")}});
    hand_in("full", {{"main.c", picks("0", R"(asm(".data; .fill 4400000, 8, -1; .text");)")}});
    hand_in("zeros", {{"main.c", picks("table[count]", "char table[40 << 20] = {1};")}});
    write("t.toml", rules + "[[strategy]]\nuse = 'class'\n");
    const json results =
        json::parse(shell("BULLPEN_CACHE=cache bullpen run t.toml --format json").out);
    EXPECT_THAT(trouble(standing(results, "many")), HasSubstr("limit of 128 MiB"));
    EXPECT_THAT(trouble(standing(results, "full")), HasSubstr("limit of 32 MiB"));
    EXPECT_EQ(trouble(standing(results, "zeros")), "");
    EXPECT_LT(std::stoi(shell("du -k cache/*/plugin.so").out), 1024);
}

TEST_F(OwnComputer, TheAutograderUnpacksAZipAsGradeDoes) {
    write("main.py", sieve_py);
    shell("mkdir one; python3 -m zipfile -c one/hw.zip main.py");
    succeed({"autograder", "a.toml", "--grade", "one", "--out", "one.json"});
    EXPECT_EQ(json::parse(read("one.json"))["score"], 10);
}

} // namespace
} // namespace bullpen::test::own_computer_test
