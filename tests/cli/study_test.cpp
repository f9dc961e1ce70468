// Sweeps, the payoff matrix and pictures of trees, as docs/study.md describes them.
#include "harness/entries.hpp"
#include "harness/machine.hpp"

namespace bullpen::test::study_test {
namespace {

using testing::ElementsAre;
using testing::EndsWith;

const std::string three_codes = "rules = {length = 1, digits = '1-3'}\n";

/// Opens with the option "guess", and then plays like the sieve.
const std::string opener =
    "[[strategy]]\nname = 'mine'\nuse = " + json(plugin("naughty")).dump() + "\n";

std::vector<std::string> names_in(const json& results) {
    std::vector<std::string> names;
    for (const json& row : results.at("standings")) {
        names.push_back(row.at("name"));
    }
    return names;
}

class Study : public testing::Test, protected Workspace {
protected:
    Study() {
        write("t.toml", three_codes + "secrets = ['2', '3']\n");
        fs::copy_file(plugin("naughty"), path() / "mine.so");
    }

    std::string refusal(const std::string& arguments) const {
        const Outcome outcome = shell("bullpen " + arguments);
        EXPECT_EQ(outcome.status, 2) << arguments;
        return outcome.err;
    }
};

TEST_F(Study, ASweepPlaysEachCombinationAndNamesTheBest) {
    const json results = run_config(three_codes + "secrets = ['3']\n" + opener +
                                    "sweep = {where = [0, 1], guess = ['2', '3']}\n");
    EXPECT_THAT(names_in(results), ElementsAre("mine:where=0,guess=3", "mine:where=1,guess=3",
                                               "mine:where=0,guess=2", "mine:where=1,guess=2"));
    EXPECT_EQ(standing(results, "mine:where=1,guess=3")["total"], 2);
    EXPECT_EQ(results["sweeps"][0]["best"], "mine:where=0,guess=3");
    EXPECT_EQ(results["sweeps"][0]["options"], json({"where", "guess"}));
    const std::string best =
        "The best setting of mine is where = 0, guess = 3, with 1.0000 guesses";
    EXPECT_THAT(succeed({"run", "t.toml"}).out, HasSubstr(best));

    const std::string page = read("reports/t/report.html");
    EXPECT_NE(page.find(best), page.npos);
    succeed({"report", "reports/t"});
    EXPECT_TRUE(read("reports/t/report.html") == page);
}

TEST_F(Study, ASweptSourceIsCompiledOnceHoweverManyJobsThereAre) {
    write("first.c", read_file(source_dir() / "starters/sieve.c", 100'000));
    const Outcome outcome = shell("BULLPEN_CACHE=$PWD/cache bullpen run t.toml first.c -j 4 "
                                  "--sweep unused=1,2,3,4 >table 2>errors\n"
                                  "grep -c Compiling reports/t/tournament.log\n"
                                  "grep -c 'first never read its option' errors");
    EXPECT_EQ(outcome.out, "1\n1\n");
}

TEST_F(Study, EachSweptOptionHasAColumnWithANameOfItsOwn) {
    const std::string csv =
        shell("bullpen run t.toml mine.so --format csv --sweep mean=-1.50,=1+2 "
              "--sweep option_mean=0123 --sweep rank=a --option fixed=1 | cut -d, -f2-")
            .out;
    EXPECT_THAT(csv, HasSubstr(R"(,"option_option_mean","option_mean","option_rank")"
                               "\n"));
    EXPECT_THAT(csv, HasSubstr(",-1.50,\"0123\",\"a\"\n"));
    EXPECT_THAT(csv, EndsWith(",\"'=1+2\",\"0123\",\"a\"\n"));
}

TEST_F(Study, AnEntryOutsideTheSweepHasAnEmptyCell) {
    write("t.toml", three_codes + bundled("sieve"));
    const std::string csv =
        shell("bullpen run t.toml mine.so --sweep a=7 --format csv | grep '\"sieve\"'").out;
    EXPECT_THAT(csv, EndsWith(",\n"));
}

TEST_F(Study, OnlyTakesASweepOrOneOfItsSettings) {
    const std::string config = three_codes + bundled("sieve") + opener + "sweep.a = [1, 2]\n";
    EXPECT_THAT(names_in(run_config(config, {"--only", "mine"})),
                ElementsAre("mine:a=1", "mine:a=2"));
    EXPECT_THAT(names_in(run_config(config, {"--only", "mine:a=2"})), ElementsAre("mine:a=2"));
}

TEST_F(Study, TheCommandOfAFaultReplaysItsSetting) {
    for (const std::string& own : {std::string(), opener, opener + "sweep.does = ['throw']\n"}) {
        const std::string name = own.empty()     ? "mine.so:does=throw"
                                 : own == opener ? "mine:does=throw"
                                                 : "mine:does=throw:where=blank";
        const json results = run_config(three_codes + own, {name, "--sweep", "text=one,two"});
        const std::string command = results["standings"][1]["fault_details"][0]["command"];
        const Outcome outcome = shell(command + " 2>&1");
        EXPECT_THAT(outcome.out, HasSubstr("error: two")) << command;
    }
}

TEST_F(Study, CompareTakesTwoSettingsOfOneFile) {
    write("swept.toml", read("t.toml") + opener + "options.where = 0\nsweep.guess = [1, 3]\n");
    for (const std::string arguments :
         {"--config t.toml mine.so --option where=0 --sweep guess=1,3",
          "--config t.toml mine.so:guess=1 mine.so:guess=3 --option where=0",
          "--config swept.toml mine:guess=1 mine:guess=3"}) {
        const json comparison =
            json::parse(shell("bullpen compare --format json " + arguments).out);
        EXPECT_EQ(comparison["names"], json({"mine:guess=1", "mine:guess=3"})) << arguments;
        EXPECT_EQ(comparison["totals"], json({2 + 3, 3 + 1})) << arguments;
    }
    EXPECT_THAT(refusal("compare mine.so --sweep a=1,2,3"), HasSubstr("this makes 3"));
    EXPECT_THAT(refusal("compare mine.so"), HasSubstr("name two different strategies"));
}

TEST_F(Study, ASettingMayHaveAColonAndItsOptionsInAnyOrder) {
    write("swept.toml", read("t.toml") + opener + "sweep = {a = ['1:2', 'x,y'], b = [1]}\n");
    for (const auto& [typed, name] : {std::pair("mine.so:a=1:2,b=1", "mine:a=1:2,b=1"),
                                      std::pair("mine:b=1,a=x,y", "mine:a=x,y,b=1")}) {
        const std::string config = typed[4] == '.' ? "t.toml" : "swept.toml";
        const json comparison = json::parse(
            succeed({"compare", typed, "sieve", "--config", config, "--format", "json"}).out);
        EXPECT_EQ(comparison["names"][0], name);
    }
    EXPECT_THAT(bullpen({"tree", "mine:b=2", "--config", "swept.toml"}).err,
                HasSubstr(R"(such as "mine:a=x,y,b=1")"));
}

TEST_F(Study, AnOptionIsSetOnlyOnce) {
    for (const std::string arguments :
         {"run sieve --option a=1 --option a=2", "tree sieve --option a=1 --option a=1",
          "run sieve --sweep a=1,2 --sweep a=3", "run sieve --sweep a=1,2 --option a=3",
          "check sieve:a=1 --option a=2"}) {
        EXPECT_THAT(refusal(arguments), HasSubstr(R"(the option "a" is given twice)"));
    }
}

TEST_F(Study, AMistakeInASweepIsNamed) {
    const std::map<std::string, std::string> flags{
        {"sieve --sweep a", "expected NAME=VALUE,VALUE"},
        {"sieve --sweep a=1,,2", "a value is missing"},
        {"sieve --sweep a=1,1", R"(has the value "1" twice)"},
        {"sieve --sweep a=$(seq -s, 101) --sweep b=$(seq -s, 100)", "10100 settings, over the"},
        {"t.toml --sweep a=1,2", "--sweep needs a strategy"}};
    for (const auto& [arguments, message] : flags) {
        EXPECT_THAT(refusal("run " + arguments), HasSubstr(message));
    }
    const std::map<std::string, std::string> keys{
        {"sweep = [1]", "a table of lists"},
        {"sweep.a = 1", "must be a list"},
        {"sweep.a = []", "has no values"},
        {"sweep.a = [[1]]", "must be text, a number"},
        {"sweep.a = [2, 2.0]", R"(has the value "2" twice)"},
        {"sweep.a = [1]\noptions.a = 2", R"(in both "options" and "sweep")"}};
    for (const auto& [line, message] : keys) {
        write("bad.toml", bundled("sieve") + line);
        EXPECT_THAT(refusal("run bad.toml"),
                    testing::AllOf(HasSubstr("bad.toml:3: "), HasSubstr(message)));
    }
}

TEST_F(Study, ThePayoffsHaveEverySecretAndEveryEntryThatPlayed) {
    run_config(three_codes + "limits.guesses = 2\n" + bundled("substitution") + opener +
               "options.where = 0\nsweep.guess = [1, 3]\n");
    succeed({"report", "reports/t", "--payoffs", "new/payoffs.csv"});
    EXPECT_EQ(read("new/payoffs.csv"), "\"secret\",\"mine:guess=1\",\"mine:guess=3\"\n"
                                       "\"1\",1,2\n\"2\",2,3\n\"3\",3,1\n");
    EXPECT_THAT(refusal("report reports/t --payoffs reports/t/results.json"),
                HasSubstr("name another file"));
}

TEST_F(Study, ThePayoffsAreNotLimitedToTheEntriesThatAreAnalysed) {
    const Outcome outcome = shell("bullpen run t.toml sieve --sweep a=$(seq -s, 60) >table\n"
                                  "bullpen report reports/t --payoffs /dev/stdout | tail -n 1");
    std::string row = "\"3\"";
    for (int entry = 0; entry < 60; ++entry) {
        row += ",3";
    }
    EXPECT_EQ(outcome.out, row + '\n');
}

TEST_F(Study, ATreeForGraphvizStopsAtTheDepth) {
    const auto nodes = [&](const std::string& flags) {
        return shell("bullpen tree --config t.toml --format dot " + flags + " | tail -n +5").out;
    };
    EXPECT_EQ(nodes("sieve --depth 2"), R"(  n0 [label="1\n3 secrets", style="rounded,filled"];
  n1 [label="2\n2 secrets", style="rounded,filled,dashed"];
  n0 -> n1 [label="0B 0C"];
}
)");
    EXPECT_THAT(nodes("sieve"), HasSubstr(R"(n2 [label="3\n1 secret", style="rounded,filled"])"));
    EXPECT_THAT(nodes("mine.so:does=throw"), HasSubstr(R"(n1 [label="error\n2 secrets")"));
    EXPECT_THAT(refusal("tree sieve --depth 2"), HasSubstr("--depth needs --format dot"));
    EXPECT_THAT(refusal("tree sieve --format dot --depth 0"), HasSubstr("--depth"));
}

TEST_F(Study, AWordStaysTextForGraphvizAndForASpreadsheet) {
    write("words.txt", "=1+2\n\"\\&я\n");
    run_config("rules.words = 'words.txt'\n" + bundled("sieve"));
    EXPECT_THAT(succeed({"tree", "sieve", "--config", "t.toml", "--format", "dot"}).out,
                HasSubstr(R"(label="\"\\&amp;я\n2 secrets")"));
    succeed({"report", "reports/t", "--payoffs", "payoffs.csv"});
    EXPECT_THAT(read("payoffs.csv"), EndsWith("\"\"\"\\&я\",1\n\"'=1+2\",2\n"));
}

TEST_F(Study, TheLessonOnGameTheoryMakesItsOwnMatrixAndTree) {
    if (!has_python()) {
        GTEST_SKIP() << "this machine lacks Python's headers or library";
    }
    fs::copy_file(source_dir() / "docs/game-theory.md", path() / "page.md");
    const Outcome outcome = shell(R"(sed -n '/^```python/,/^```/{/```/!p}' page.md > digits.py
        sed -n 's/^    \$ //p' page.md | grep -v '^dot \|solve' | bash -e)");
    ASSERT_EQ(outcome.status, 0) << outcome.err;
    EXPECT_THAT(read("matrix.csv"), EndsWith("\"1\",1,1,2,3,2,3,1\n"
                                             "\"2\",2,3,1,1,3,2,3\n"
                                             "\"3\",3,2,3,2,1,1,4\n"));
    EXPECT_THAT(read("b.dot"), HasSubstr(R"(label="13\n4 secrets")"));
}

} // namespace
} // namespace bullpen::test::study_test
