#include "harness/entries.hpp"

namespace bullpen::test::sources_test {
namespace {

class Sources : public testing::Test, public Workspace {
protected:
    static std::string strategy(const std::string& body, const std::string& before = "") {
        return "#include <bullpen/strategy.hpp>\n" + before +
               "\nbullpen::Code guess(const bullpen::Position& position) {\n" + body +
               "\n}\nBULLPEN_STRATEGY(guess)\n";
    }
    static std::string sieve(const std::string& before = "") {
        return strategy("return position.candidates().front();", before);
    }
    static std::string reason(const json& results, const std::string& name) {
        const json row = standing(results, name);
        return row["status"] == "broken" ? row["reason"] : row["status"];
    }
};

TEST_F(Sources, AFolderGivesAFullRankingWithAReasonBesideEachFailure) {
    write("class/good.cpp", sieve());
    write("class/good.c", "this isn't C");
    write("class/-Ünï 码.CPP", "\xef\xbb\xbf" + sieve());
    write("class/typo.cpp", strategy("return position.candidate();"));
    write("class/crashes.cpp",
          strategy("return *static_cast<bullpen::Code*>(\n(void*)position.history().size());"));
    write("class/loops.cpp", strategy("while (true) { position.random(2); }"));
    write("class/unlinked.cpp", strategy("return helper();", "bullpen::Code helper();"));
    write("class/wide.cpp", std::string("\xff\xfex\0", 4));
    write("class/empty.cpp", "");
    write("class/team/main.cpp",
          strategy("return position.candidates()[first()];", "#include \"lib/first.h\""));
    write("class/team/lib/first.h", "extern \"C\" int first();");
    write("class/team/lib/first.c", "int first(void) { int class = 0; return class; }");
    for (const char* stray :
         {"README.md", ".DS_Store", "._good.cpp", "__MACOSX/x.cpp", "notes/a.txt"}) {
        write(fs::path("class") / stray, "stray");
    }
    const json results = run_config("limits.move_seconds = 0.2\n[[strategy]]\nuse = 'class'\n");
    EXPECT_EQ(results["standings"].size(), 10);
    for (const char* name : {"good.cpp", "-Ünï 码", "team"}) {
        EXPECT_EQ(standing(results, name)["total"], 28024) << name;
    }
    EXPECT_THAT(reason(results, "good.c"), HasSubstr("it doesn't compile: good.c:1:"));
    EXPECT_THAT(reason(results, "typo"),
                testing::ContainsRegex("^[^\n]*typo.cpp:4:[^\n]*candidate"));
    EXPECT_THAT(reason(results, "unlinked"),
                HasSubstr("compile: undefined reference to `helper()'"));
    EXPECT_THAT(reason(results, "wide"), HasSubstr("wide.cpp:1:1: error: 'x'"));
    EXPECT_THAT(reason(results, "empty"), HasSubstr("BULLPEN_STRATEGY"));
    EXPECT_EQ(standing(results, "crashes")["faults"], json({{"crash", 5040}}));
    EXPECT_EQ(standing(results, "loops")["faults"], json({{"timeout", 5040}}));
}

TEST_F(Sources, OnlyWhatChangedIsCompiledAgain) {
    write("mine.cpp", strategy("return position.candidates().END();", "#include \"end.hpp\""));
    write("end.hpp", "#include <bullpen/strategy.hpp>\n#define END front");
    const auto compiles = [&](const std::string& environment = "") {
        return shell("rm -rf reports; BULLPEN_CACHE=cache " + environment +
                     " bullpen run mine.cpp >table && grep -c Compiling reports/*/*.log")
            .out;
    };
    EXPECT_EQ(compiles(), "1\n");
    write("unrelated.hpp", "");
    shell("touch mine.cpp");
    EXPECT_EQ(compiles(), "0\n");
    write("end.hpp", "#define END back");
    EXPECT_EQ(compiles(), "1\n");
    write("other-compiler", "#!/bin/sh\nexec c++ \"$@\"\n");
    shell("chmod +x other-compiler");
    EXPECT_EQ(compiles("BULLPEN_CXX=./other-compiler"), "1\n");
}

TEST_F(Sources, AStrategysOwnScoreFunctionIsUsedWhereItClashesWithTheSdks) {
    // Without a namespace, the call finds both functions. The SDK's would give 3 bulls.
    write("mine.cpp",
          strategy("const bullpen::Code code(\"123\");\n"
                   "const bool is_own = score(code, code).bulls == 1;\n"
                   "const bool has_sdks = bullpen::score(code, code).bulls == 3;\n"
                   "return is_own && has_sdks ? position.candidates().front() : bullpen::Code();",
                   "bullpen::Answer score(const bullpen::Code&, const bullpen::Code&) {\n"
                   "return {1, 0}; }"));
    const json results = run_config("rules = {length = 1, digits = '1-3'}", {"mine.cpp"});
    ASSERT_EQ(reason(results, "mine"), "played");
    EXPECT_EQ(standing(results, "mine")["total"], 1 + 2 + 3);
}

TEST_F(Sources, TheCompilerCannotReadOtherPeoplesFiles) {
    const std::string other = write("class/other.hpp", "// the key\n");
    write("class/includes.cpp", sieve("#include \"" + other + "\""));
    write("class/embeds.cpp", sieve(R"(asm(".data; .incbin \")" + other + R"(\"; .text");)"));
    write("class/beside.cpp", sieve("#include \"other.hpp\""));
    write("class/linked/main.cpp", sieve("#include \"link.hpp\""));
    fs::create_symlink(other, path() / "class/linked/link.hpp");
    const std::string folder = "[[strategy]]\nuse = 'class'\n";
    const json open = run_config("sandbox = 'off'\n" + folder);
    EXPECT_EQ(reason(open, "includes"), "played");
    EXPECT_EQ(reason(open, "embeds"), "played");
    const json closed = run_config(folder);
    for (const char* name : {"includes", "embeds", "beside", "linked"}) {
        EXPECT_THAT(reason(closed, name), HasSubstr("its own files are in reach")) << name;
    }
}

TEST_F(Sources, ABombEndsAtALimit) {
    write("huge.c", R"(asm(".data; .fill 200000000, 1, 1");)");
    write("deep.cpp", "template <class T> struct Bomb : Bomb<T*> {};\nBomb<int> bomb;");
    write("waits.c", "#include \"/dev/stdout\"\n#error no");
    const json results = run({"huge.c", "deep.cpp", "waits.c"});
    EXPECT_THAT(reason(results, "huge"), HasSubstr("the compiler wrote more than 128 MiB"));
    EXPECT_THAT(reason(results, "deep"), HasSubstr("template instantiation depth"));
    EXPECT_THAT(reason(results, "waits"), HasSubstr("it doesn't compile"));
}

TEST_F(Sources, AStrategyOfTooManyFilesIsRefused) {
    write("many/main.cpp", sieve());
    shell("touch many/{1..1000}.txt");
    EXPECT_THAT(reason(run({"many"}), "many"), HasSubstr("limit of 1000 files"));
}

TEST_F(Sources, AMissingCompilerIsNotTheEntrantsFault) {
    write("mine.cpp", sieve());
    const Outcome outcome = shell("BULLPEN_CXX=no-such-compiler bullpen run mine.cpp");
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.err, HasSubstr("apt install g++"));
}

TEST_F(Sources, AFolderIsOneStrategyOrSeveralByWhatItHoldsOrTheConfigSays) {
    write("class/ada.cpp", sieve());
    write("class/Jo.java", "");
    write("class/team/main.py",
          "from helper import pick\ndef guess(position):\n    return pick(position)\n");
    write("class/team/helper.py", "def pick(position):\n    return position.candidates()[0]\n");
    const json several = run({"class"});
    EXPECT_EQ(standing(several, "ada")["total"], 28024);
    EXPECT_EQ(standing(several, "team")["total"], 28024);
    EXPECT_THAT(bullpen({"run", "class"}).err, HasSubstr("class/Jo.java"));
    EXPECT_EQ(standing(run({"class/team"}), "team")["total"], 28024);
    EXPECT_EQ(
        standing(run_config("[[strategy]]\nuse = 'class/team'\ntogether = true"), "team")["total"],
        28024);
}

TEST_F(Sources, ASlipWithFilesGetsItsOwnAdvice) {
    write("wrong.c", sieve());
    write("lonely.py", "import helper\ndef guess(position): pass\n");
    write("both/starter.cpp", sieve());
    write("both/mine.py", "def guess(position): pass\n");
    const json results =
        run_config("[[strategy]]\nuse = 'both'\ntogether = true", {"wrong.c", "lonely.py"});
    EXPECT_THAT(reason(results, "both"),
                HasSubstr("starter.cpp and mine.py each define a strategy"));
    EXPECT_THAT(reason(results, "wrong"), HasSubstr("rename it to .cpp"));
    EXPECT_THAT(reason(results, "lonely"), HasSubstr("name their folder"));
}

TEST_F(Sources, ACheckStopsAtItsFirstTimeout) {
    write("t.toml", "limits.move_seconds = 0.2");
    write("loops.cpp", strategy("while (position.history().size() == 2) { position.random(2); }\n"
                                "return position.candidates().front();"));
    const Outcome outcome = bullpen({"check", "loops.cpp", "--config", "t.toml"});
    EXPECT_THAT(outcome.out, HasSubstr("a check stops at its first timeout"));
    EXPECT_THAT(outcome.out, HasSubstr("loops has 1 fault."));
}

TEST_F(Sources, AFoldersNameGoesBeforeItsEntries) {
    shell("mkdir class; cp " + plugin("naughty") + " class/sieve.so");
    const json results = run_config(bundled("sieve") + "[[strategy]]\nuse = 'class'\n" +
                                    "[[strategy]]\nuse = 'class'\nname = 'again'\n");
    for (const char* name : {"sieve", "sieve.so", "again/sieve"}) {
        EXPECT_EQ(standing(results, name)["total"], 28024) << name;
    }
}

} // namespace
} // namespace bullpen::test::sources_test
