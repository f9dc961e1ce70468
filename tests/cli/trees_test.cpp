// `bullpen tree`, `book`, `optimal`, and the distance from the optimum.
#include "harness/machine.hpp"
#include "harness/workspace.hpp"

namespace bullpen::test::trees_test {
namespace {

const std::string mastermind = "rules = { digits = '1-6', repeats = true }\n";

/// The secrets are a, b and c.
const std::string tiny = "rules = { length = 1, digits = 'a-c' }\n";
const std::string tiny_head = R"({"format": 1, "rules": {"length": 1, "digits": "a-c"}, "tree": )";
const std::string tiny_tree =
    R"({"guess": "a", "answers": {"0,0": {"guess": "b", "answers": {"0,0": {"guess": "c"}}}}})";

std::string repeated(const std::string& text, int times) {
    std::string all;
    while (times-- > 0) {
        all += text;
    }
    return all;
}

class Trees : public testing::Test, public Workspace {
protected:
    json play(const std::string& settings, const std::string& strategy) const {
        return run_config(settings, {strategy})["standings"][0];
    }

    json play_file(const std::string& settings = tiny) const {
        return run_config(settings + "[[strategy]]\nuse = 'book'\noptions.tree = 'tree.json'\n")
            .at("standings")[0];
    }

    json play_text(const std::string& text, const std::string& settings = tiny) const {
        write("tree.json", text);
        return play_file(settings);
    }

    void expect_broken(const std::string& text, const std::string& reason) const {
        const json book = play_text(text);
        EXPECT_EQ(book["status"], "broken") << reason;
        EXPECT_THAT(book["reason"].dump(), HasSubstr("tree.json")) << reason;
        EXPECT_THAT(book["reason"].is_null() ? "" : book["reason"].get<std::string>(),
                    HasSubstr(reason));
    }
};

TEST_F(Trees, OptimalTakesTheOptimumOfEachGameThatItPlays) {
    // The second total is our solver's alone; the others are also published or a peer's.
    for (const auto& [rules, total] : std::vector<std::pair<std::string, int>>{
             {"digits = '0-9'", 26274},
             {"leading_zero = false", 23283},
             {"digits = '1-9'", 14914},
             {"digits = '1-9', leading_zero = false", 14914},
             {"digits = '1-6', repeats = true", 5625},
             {"digits = '1-6', repeats = true, leading_zero = false", 5625}}) {
        json results = run_config("rules = {" + rules + "}", {"optimal"});
        EXPECT_EQ(results["optimum"]["total"], total) << rules;
        EXPECT_EQ(results["standings"][0]["total"], total) << rules;
        EXPECT_EQ(results["standings"][0]["above_optimum"], 0) << rules;
        EXPECT_LE(results["standings"][0]["worst"], 7) << rules;
    }
}

TEST_F(Trees, OptimalDeclinesOtherRules) {
    for (const std::string rules : {"length = 3", "repeats = true", "digits = '1-6'"}) {
        EXPECT_EQ(play("rules = {" + rules + "}", "optimal")["status"], "unsupported") << rules;
    }
}

TEST_F(Trees, TheCommittedMastermindTreeIsWhatTheSolverWrites) {
    write("t.toml", mastermind);
    EXPECT_EQ(bullpen({"solve", "--config", "t.toml"}).out,
              read(source_dir() / "strategies/trees/optimal/mastermind.json"));
}

TEST_F(Trees, TheKnownOptimaAreThoseThatTheSolverProves) {
    for (const auto& [rules, total] :
         std::vector<std::pair<std::string, int>>{{"length = 3", 3575},
                                                  {"digits = '0-5', repeats = true", 5625},
                                                  {"digits = '1-7', repeats = true", 11228}}) {
        const std::string settings = "rules = {" + rules + "}\n";
        write("t.toml", settings);
        ASSERT_EQ(bullpen({"solve", "--config", "t.toml", "--out", "tree.json"}).status, 0);
        const json book = play_file(settings);
        EXPECT_EQ(book["total"], total) << rules;
        EXPECT_EQ(book["above_optimum"], 0) << rules;
    }
}

TEST_F(Trees, BookIsTheTwinOfAnyStrategyWhoseTreeItPlays) {
    for (const std::string name : {"entropy", "substitution", "random-consistent"}) {
        ASSERT_EQ(bullpen({"tree", name, "--out", "tree.json"}).status, 0);
        json results = run({name, "book", "--option", "tree=tree.json"});
        EXPECT_EQ(standing(results, "book")["histogram"], standing(results, name)["histogram"]);
        EXPECT_EQ(results["twins"].size(), 1) << name;
        EXPECT_EQ(bullpen({"tree", "book", "--option", "tree=tree.json"}).out, read("tree.json"));
    }
}

TEST_F(Trees, TreeWritesWhatAFaultyStrategyPlayedAndFails) {
    write("t.toml", tiny + "limits.guesses = 2");
    const Outcome outcome = bullpen({"tree", "sieve", "--config", "t.toml"});
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.err, HasSubstr("the tree lacks 1 game"));
    const json book = play_text(outcome.out);
    EXPECT_EQ(book["histogram"], json::array({1, 1}));
    EXPECT_EQ(book["faults"], R"({"error": 1})"_json);
    EXPECT_EQ(book["fault_details"][0]["message"], R"(the tree has no answer "0,0" at tree/0,0)");
}

TEST_F(Trees, BookPlaysAgainWhenItsFileChanges) {
    EXPECT_EQ(play_text(tiny_head + R"({"guess": "a"}})")["unsolved"], 2);
    EXPECT_EQ(play_text(tiny_head + tiny_tree + "}")["unsolved"], 0);
}

TEST_F(Trees, AnOptionOpensNoFileToAStrategyThatIsNotBundled) {
    write("tree.json", tiny_head + tiny_tree + "}");
    fs::copy_file(build_dir() / "libexec/bullpen/strategies/book.so", path() / "copy.so");
    json results = run_config(tiny, {"copy.so", "--option", "tree=tree.json"});
    if (!has_landlock()) {
        GTEST_SKIP() << "this kernel can't deny a file";
    }
    EXPECT_EQ(results["standings"][0]["status"], "broken");
}

TEST_F(Trees, BookReadsAFileHoweverItWasSaved) {
    EXPECT_EQ(play_text("\xef\xbb\xbf{\r\n"
                        R"("note": [{"guess": null}, []], "tree": {"answers": {" 0, 0 ": {"answers":
                           {"0,0": {"Guess": "C", "why": {"answers": 1}}}, "guess": "B"}},
                           "guess": " A"}, "format": 1.0, "rules": {"digits": "A-C", "length": 1}})"
                        "\r\n")["histogram"],
              json::array({1, 1, 1}));
}

TEST_F(Trees, BookSaysWhereAFileIsMalformed) {
    const auto after_a = [](const std::string& answers) {
        return tiny_head + R"({"guess": "a", "answers": {)" + answers + "}}}";
    };
    expect_broken("", "line 1, column 1");
    expect_broken(tiny_head + "\n" + tiny_tree, "line 2");
    expect_broken("\xff\xfe{", "UTF-16");
    expect_broken("[]", "the file must be an object");
    expect_broken(R"({"format": 1, "format": 1})", R"("format" is given twice)");
    expect_broken(R"({"rules": {}, "tree": {"guess": "a"}})", R"("format" is missing)");
    expect_broken(R"({"format": 2, "tree": []})", "newer Bullpen");
    expect_broken(R"({"rules": {"digits": "9-0"}})", R"("digits" is "9-0")");
    expect_broken(after_a(R"("0,0": {})"), R"(at tree/0,0: "guess" is missing)");
    expect_broken(after_a(R"("0,0": {"guess": 1})"), R"(at tree/0,0: "guess" must be text)");
    expect_broken(after_a(R"("0,0": {"guess": "d"})"), "at tree/0,0: the guess d isn't");
    expect_broken(after_a(R"("0,0": null)"), R"(at tree: "0,0" must be an object)");
    expect_broken(after_a(R"("0B0C": {"guess": "b"})"), R"(at tree: "0b0c" isn't an answer)");
    expect_broken(after_a(R"("1,0": {"guess": "b"})"), "at tree/1,0: no game goes on");
    expect_broken(after_a(R"("0,0": {"guess": "b"}, "0, 0": {})"), R"("0,0" is given twice)");
}

TEST_F(Trees, BookRefusesAFilePastItsLimits) {
    const auto chain = [](int guesses) {
        return tiny_head + repeated(R"({"guess": "a", "answers": {"0,0": )", guesses - 1) +
               R"({"guess": "b"})" + repeated("}}", guesses - 1) + "}";
    };
    EXPECT_EQ(play_text(chain(10'000))["status"], "played");
    expect_broken(chain(10'001), "deeper than the limit of 10000");
    expect_broken(R"({"note": )" + repeated("[", 101), "deeper than the limit of 100");
    fs::resize_file(path() / "tree.json", (256 << 20) + 1);
    EXPECT_THAT(play_file()["reason"].get<std::string>(), HasSubstr("limit of 256 MiB"));
}

TEST_F(Trees, BookDeclinesATreeForOtherRules) {
    const json book = play_text(tiny_head + tiny_tree + "}", mastermind);
    EXPECT_EQ(book["status"], "unsupported");
    EXPECT_THAT(book["reason"].get<std::string>(), HasSubstr("not 4 digits from 1-6 with repeats"));
}

TEST_F(Trees, BookNamesAMissingFile) {
    const json book = play_file();
    EXPECT_EQ(book["status"], "broken");
    EXPECT_THAT(book["reason"].get<std::string>(), HasSubstr("tree.json: No such file"));
}

TEST_F(Trees, WithoutATreeBookDeclinesAndIsLeftOutOfAPlainRun) {
    EXPECT_EQ(play(tiny, "book")["status"], "unsupported");
    EXPECT_THAT(bullpen({"list"}).out, HasSubstr("book"));
    EXPECT_THAT(bullpen({"run"}).out, testing::AllOf(HasSubstr("optimal"), Not(HasSubstr("book"))));
}

TEST_F(Trees, EveryFormatShowsTheDistanceFromTheOptimum) {
    // (26424 - 26274) / 5040
    EXPECT_NEAR(play("", "entropy")["above_optimum"], 0.0297619, 1e-7);
    for (const std::string format : {"table", "markdown"}) {
        EXPECT_THAT(bullpen({"run", "entropy", "--format", format}).out,
                    testing::AllOf(HasSubstr("Above optimum"), HasSubstr("+0.0298")));
    }
    EXPECT_THAT(read("reports/tournament/standings.csv"), HasSubstr(",0.02976"));
    fs::remove(path() / "reports/tournament/report.html");
    succeed({"report", "reports/tournament"});
    EXPECT_THAT(read("reports/tournament/report.html"), HasSubstr(">+0.0298<"));
    EXPECT_THAT(bullpen({"check", "entropy"}).out, HasSubstr("0.0298 a game more"));
}

TEST_F(Trees, ThereIsNoDistanceOnASampleOrUnsolvedRulesOrWithUnsolvedGames) {
    for (const std::string& settings : {std::string("secrets = 100"), tiny}) {
        const json results = run_config(settings, {"sieve"});
        EXPECT_EQ(results.at("optimum"), nullptr);
        EXPECT_EQ(results["standings"][0].at("above_optimum"), nullptr);
        EXPECT_THAT(read("reports/t/report.html"), Not(HasSubstr("Above optimum")));
    }
    EXPECT_EQ(play("limits.guesses = 2", "sieve").at("above_optimum"), nullptr);
}

} // namespace
} // namespace bullpen::test::trees_test
