// What was made with the release dee25ca still works. tests/data/dee25ca/README.md describes it.
#include "harness/machine.hpp"
#include "harness/workspace.hpp"

#include <sys/utsname.h>

namespace bullpen::test::earlier_release_test {
namespace {

constexpr int sieve_total = 28024;

class EarlierRelease : public testing::Test, public Workspace {
protected:
    EarlierRelease() {
        fs::copy(source_dir() / "tests/data/dee25ca", path(), fs::copy_options::recursive);
    }

    json stored_results() const { return json::parse(read("results/results.json")); }
};

class EarlierBuiltPlugins : public EarlierRelease {
protected:
    void SetUp() override {
        utsname system{};
        if (uname(&system) != 0 || std::string_view(system.machine) != "x86_64") {
            GTEST_SKIP() << "they were built for x86-64";
        }
    }
};

TEST_F(EarlierBuiltPlugins, Play) {
    const json results = run({"x86_64/in-c.so", "x86_64/in-cpp.so", "x86_64/loop.so"});
    for (const char* name : {"in-c", "in-cpp", "loop"}) {
        EXPECT_EQ(standing(results, name)["total"], sieve_total) << name;
    }
}

TEST_F(EarlierBuiltPlugins, ANewRunGivesTheStoredFiguresButReusesNoStoredMatch) {
    const json before = stored_results();
    const Outcome outcome = bullpen({"run", "tournament.toml", "--out", "results"});
    ASSERT_EQ(outcome.status, 0) << outcome.err;
    EXPECT_THAT(outcome.err, Not(HasSubstr("Reused")));
    const json after = stored_results();
    for (const json& old_row : before.at("standings")) {
        const json new_row = standing(after, old_row.at("name"));
        for (const char* field : {"status", "rank", "total", "histogram", "faults"}) {
            EXPECT_EQ(new_row.at(field), old_row.at(field)) << old_row.at("name") << field;
        }
        for (const json& match : new_row.at("matches")) {
            EXPECT_THAT(before.dump(), Not(HasSubstr(match.get<std::string>())));
        }
    }
}

TEST_F(EarlierBuiltPlugins, AndASourceInCAreUnsupportedInTheNewGames) {
    for (const char* rules : {"words = ['cat', 'dog']", "answer = 'marks'", "cows = 'anywhere'",
                              "hard_mode = 'strict'"}) {
        write("new.toml", std::string("[rules]\n") + rules);
        const json results =
            run({"x86_64/in-cpp.so", "x86_64/loop.so", "in-c.c", "sieve", "--config", "new.toml"});
        for (const char* name : {"in-c", "in-cpp", "loop"}) {
            EXPECT_EQ(standing(results, name)["status"], "unsupported") << name << rules;
        }
    }
}

TEST_F(EarlierRelease, SourcesInCAndCppCompileAndPlay) {
    const json results = run({"in-c.c", "in-cpp.cpp", "loop.cpp"});
    for (const char* name : {"in-c", "in-cpp", "loop"}) {
        EXPECT_EQ(standing(results, name)["total"], sieve_total) << name;
    }
}

TEST_F(EarlierRelease, ASourceInPythonPlays) {
    if (!has_python()) {
        GTEST_SKIP() << "this machine lacks Python's headers or library";
    }
    EXPECT_EQ(standing(run({"in-python.py"}), "in-python")["total"], sieve_total);
}

TEST_F(EarlierRelease, AnAssignmentGivesTheSameGrades) {
    const Outcome outcome = shell("mkdir class; cp in-c.c class/ann.c\n"
                                  "bullpen grade assignment.toml class --out out");
    ASSERT_EQ(outcome.status, 0) << outcome.err;
    // The sieve takes 7471 guesses at Mastermind: 40 (6.5 - 7471 / 1296) / 2 is 14.71.
    EXPECT_THAT(read("out/grades.csv"), HasSubstr(R"("ann",74.71,100,"played",false,60,14.71,)"));
}

TEST_F(EarlierRelease, AResultsFolderOpens) {
    const Outcome outcome = bullpen({"report", "results"});
    ASSERT_EQ(outcome.status, 0) << outcome.err;
    const std::string page = read("results/report.html");
    for (const char* words :
         {"Three of six", "bad-opening", "illegal_guess", "random-consistent"}) {
        EXPECT_NE(page.find(words), std::string::npos) << words;
    }
}

TEST_F(EarlierRelease, ATreeFilePlaysInBook) {
    const json results = run_config("rules = {length = 3, digits = '1-6'}\n"
                                    "[[strategy]]\nuse = 'book'\noptions = {tree = 'tree.json'}\n");
    EXPECT_EQ(standing(results, "book")["total"], json::parse(read("tree.json")).at("total"));
}

} // namespace
} // namespace bullpen::test::earlier_release_test
