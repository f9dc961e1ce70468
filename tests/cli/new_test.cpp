#include "harness/machine.hpp"
#include "harness/workspace.hpp"

namespace bullpen::test::new_test {
namespace {

class New : public testing::Test, public Workspace {
protected:
    static std::string starter(const std::string& extension) {
        return read_file(source_dir() / "starters" / ("sieve" + extension), 10'000);
    }
};

TEST_F(New, TheStarterOfEachCompiledLanguageIsTheSieve) {
    EXPECT_THAT(bullpen({"new", "mine"}).out, testing::EndsWith(" bullpen check mine.cpp\n"));
    EXPECT_THAT(bullpen({"new", "mine", "--lang", "C"}).out, testing::EndsWith(" mine.c\n"));
    const json results = run({"mine.cpp", "mine.c"});
    EXPECT_EQ(standing(results, "mine.cpp")["total"], 28024);
    EXPECT_EQ(standing(results, "mine.c")["total"], 28024);
}

TEST_F(New, ThePythonStarterIsTheSieveAndItsEditorFindsTheModule) {
    bullpen({"new", "mine", "--lang", "python"});
    const std::string folder = json::parse(read("pyrightconfig.json")).at("extraPaths").at(0);
    EXPECT_TRUE(fs::exists(fs::path(folder) / "bullpen/py.typed"));
    if (!has_python()) {
        GTEST_SKIP() << "this machine lacks Python's headers or library";
    }
    EXPECT_EQ(standing(run({"mine.py"}), "mine")["total"], 28024);
}

TEST_F(New, AKnownExtensionPicksTheLanguage) {
    shell("for name in a.PY b.c c.cc d.v2 team/e; do bullpen new $name; done");
    EXPECT_EQ(read("a.PY"), starter(".py"));
    EXPECT_EQ(read("b.c"), starter(".c"));
    for (const char* file : {"c.cc", "d.v2.cpp", "team/e.cpp"}) {
        EXPECT_EQ(read(file), starter(".cpp")) << file;
    }
}

TEST_F(New, ThePrintedCommandNamesTheFileWhateverItsNameHolds) {
    for (const std::string name : {"策略", "it's $mine", "-dash", "two\nlines"}) {
        const std::string out = bullpen({"new", "--", name}).out;
        const std::string command = out.substr(out.rfind("bullpen check"));
        EXPECT_EQ(shell("bullpen() { cat \"$2\"; }; " + command).out, starter(".cpp")) << out;
    }
}

TEST_F(New, NothingThatExistsIsWrittenOver) {
    write("mine.cpp", "my work");
    write("compile_flags.txt", "my flags");
    write("pyrightconfig.json", "my settings");
    fs::create_symlink("elsewhere", path() / "link.cpp");
    for (const char* name : {"mine", "link"}) {
        const Outcome outcome = bullpen({"new", name});
        EXPECT_EQ(outcome.status, 1);
        EXPECT_THAT(outcome.err, HasSubstr("already exists"));
    }
    EXPECT_THAT(bullpen({"new", "other"}).out, HasSubstr("Wrote other.cpp. Next"));
    EXPECT_THAT(bullpen({"new", "other.py"}).out, HasSubstr("Wrote other.py. Next"));
    EXPECT_EQ(shell("cat mine.cpp compile_flags.txt pyrightconfig.json").out,
              "my workmy flagsmy settings");
    EXPECT_FALSE(fs::exists(path() / "elsewhere"));
}

TEST_F(New, ANameThatCannotBeASourcesIsRefused) {
    for (const std::string arguments :
         {"''", ".", "..", ".cpp", "team/", "mine.so", "mine.py --lang c", "mine --lang cobol"}) {
        EXPECT_EQ(shell("bullpen new " + arguments).status, 2) << arguments;
    }
    EXPECT_TRUE(fs::is_empty(path()));
}

TEST_F(New, TheEditorsFlagsCompileTheStarter) {
    const Outcome outcome = shell(R"(set -e
        bullpen new a/mine.cpp; xargs -d '\n' -a a/compile_flags.txt c++ -fsyntax-only a/mine.cpp
        bullpen new b/mine.c; xargs -d '\n' -a b/compile_flags.txt cc -fsyntax-only b/mine.c)");
    EXPECT_EQ(outcome.status, 0);
    EXPECT_EQ(outcome.err, "");
}

} // namespace
} // namespace bullpen::test::new_test
