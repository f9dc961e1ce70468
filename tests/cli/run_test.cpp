#include "harness/entries.hpp"

namespace bullpen::test::run_test {
namespace {

class RunTest : public testing::Test, public Workspace {};

const std::string mixed = "rounds = 3\n" + bundled("sieve") + bundled("random-consistent") +
                          bundled("substitution") + bundled("most-parts");

TEST_F(RunTest, WritesResultsStandingsAndALog) {
    const json printed = run_config("title = 'Spring cup'\n" + mixed);
    EXPECT_EQ(json::parse(read("reports/t/results.json")), printed);
    EXPECT_THAT(read("reports/t/standings.csv"), HasSubstr("26751"));
    EXPECT_THAT(read("reports/t/tournament.log"),
                testing::AllOf(HasSubstr("Spring cup"), HasSubstr("4 distinct digits from 0-9"),
                               HasSubstr("sieve, round 1: 28024 guesses in 5040 games"),
                               HasSubstr("random-consistent, round 3"),
                               testing::ContainsRegex("1 +most-parts +5.30")));
}

TEST_F(RunTest, GivesTheSameResultsOnOneJobAndTwo) {
    const std::string sampled = "secrets = 500\n" + mixed;
    EXPECT_EQ(without_times(run_config(sampled, {"--jobs", "1", "--out", "one"})),
              without_times(run_config(sampled, {"--jobs", "2", "--out", "two"})));
}

TEST_F(RunTest, AnotherSeedChangesOnlyWhatIsRandom) {
    const json first = run_config(mixed);
    const json second = run_config(mixed, {"--seed", "another"});
    EXPECT_EQ(standing(first, "sieve")["histogram"], standing(second, "sieve")["histogram"]);
    EXPECT_NE(standing(first, "random-consistent")["histogram"],
              standing(second, "random-consistent")["histogram"]);
}

TEST_F(RunTest, AFixedStrategyPlaysTheSameSecretsOnce) {
    const json results = run_config(mixed);
    EXPECT_EQ(standing(results, "sieve")["rounds"], 1);
    EXPECT_EQ(standing(results, "random-consistent")["games"], 3 * 5040);
}

TEST_F(RunTest, DrawsOneSampleForAllEntriesAndANewOneEachRound) {
    const std::string rest = "secrets = 300\n" + bundled("sieve") + entry("twin", "naughty");
    const json once = standing(run_config(rest), "sieve");
    const json results = run_config("rounds = 2\n" + rest);
    const json twice = standing(results, "sieve");
    EXPECT_EQ(twice["games"], 600);
    EXPECT_EQ(twice["histogram"], standing(results, "twin")["histogram"]);
    EXPECT_NE(twice["total"], 2 * once["total"].get<int>());
}

TEST_F(RunTest, PlaysAListOfSecrets) {
    const json row = run_config("secrets = ['4356', '1234']\n" + bundled("substitution"));
    EXPECT_EQ(standing(row, "substitution")["total"], 10 + 1);
}

TEST_F(RunTest, AFaultForfeitsOnlyTheGamesThatPassThroughIt) {
    const json results = run_config(entry("throws", "naughty", "does = 'throw'") +
                                    entry("odd", "naughty", "does = 'throw-int'") +
                                    entry("repeats", "naughty", "guess = '1123'") +
                                    entry("long", "naughty", "guess = '0123456789'") +
                                    entry("aborts", "naughty", "does = 'abort'") +
                                    entry("exits", "naughty", "does = 'exit'") + bundled("sieve"));
    // 6 x 5 x 4 x 3 secrets share no digit with the first guess.
    for (const auto& [name, verdict] :
         std::map<std::string, std::string>{{"throws", "error"},
                                            {"odd", "error"},
                                            {"repeats", "illegal_guess"},
                                            {"long", "illegal_guess"},
                                            {"aborts", "crash"},
                                            {"exits", "crash"}}) {
        EXPECT_EQ(standing(results, name)["faults"], json({{verdict, 360}})) << name;
        EXPECT_EQ(standing(results, name)["rank"], 2) << name;
    }
    EXPECT_EQ(standing(results, "sieve")["total"], 28024);
}

TEST_F(RunTest, AGameEndsAtTheLimitOfGuesses) {
    const json row = standing(run_config("limits.guesses = 7\n" + bundled("sieve")), "sieve");
    EXPECT_EQ(row["faults"], json({{"out_of_guesses", 129 + 5}}));
    EXPECT_EQ(row["total"], 28024 - 5);
    EXPECT_EQ(row["worst"], 8);
}

TEST_F(RunTest, EveryRouteToTheSearchAgrees) {
    const json results =
        run_config("rules = {digits = '1-6', repeats = true}\n" + entry("whole", "own_cost") +
                   entry("parts", "own_cost", "route = 'parts'") +
                   entry("throws", "own_cost", "route = 'throws'"));
    EXPECT_EQ(standing(results, "whole")["total"], 5801);
    EXPECT_EQ(standing(results, "parts")["total"], 5801);
    EXPECT_EQ(standing(results, "throws")["fault_details"][0]["message"], "a bad cost");
}

TEST_F(RunTest, WarnsOfAnOptionThatIsNeverRead) {
    EXPECT_THAT(bullpen({"run", "entropy", "--option", "openning=1234"}).err,
                HasSubstr("warning: entropy never read its option \"openning\""));
    EXPECT_THAT(succeed({"run", "entropy", "--option", "opening=1234"}).err,
                Not(HasSubstr("warning")));
}

TEST_F(RunTest, TwoEntriesThatShareAMatchAreNotReportedAsReused) {
    write("t.toml", entry("one", "naughty") + entry("two", "naughty"));
    EXPECT_THAT(succeed({"run", "t.toml", "--jobs", "1"}).err, Not(HasSubstr("Reused")));
}

TEST_F(RunTest, OnlyPicksEntriesByName) {
    EXPECT_EQ(run_config(mixed, {"--only", "sieve"})["standings"].size(), 1);
    const Outcome typo = bullpen({"run", "t.toml", "--only", "seive"});
    EXPECT_EQ(typo.status, 2);
    EXPECT_THAT(typo.err, HasSubstr("did you mean \"sieve\"?"));
}

TEST_F(RunTest, TellsApartTwoFilesOfOneName) {
    shell("mkdir a b; cp " + plugin("naughty") + " a/x.so; cp a/x.so b");
    const json results = run({"a/x.so", "b/x.so"});
    EXPECT_EQ(standing(results, "a/x.so")["total"], 28024);
    EXPECT_EQ(standing(results, "b/x.so")["total"], 28024);
}

TEST_F(RunTest, ShowsAProgressBarOnATerminalAndNoneInAPipe) {
    EXPECT_THAT(shell("script -qec 'bullpen run sieve --fresh' /dev/null").out, HasSubstr("%"));
    const Outcome piped = succeed({"run", "sieve", "--fresh"});
    EXPECT_THAT(piped.out + piped.err, Not(HasSubstr("\r")));
}

TEST_F(RunTest, AFaultsCommandWorksForAnyName) {
    const json results = run_config(entry("-it's mine", "naughty", "does = 'throw'"));
    const Outcome again = shell(results["standings"][0]["fault_details"][0]["command"]);
    EXPECT_THAT(again.out + again.err, HasSubstr("I give up"));
}

TEST_F(RunTest, FailsWhenItsOutputCannotBeWritten) {
    EXPECT_EQ(shell("bullpen run sieve >/dev/full").status, 1);
    write("file", "");
    const Outcome outcome = bullpen({"run", "sieve", "--out", "file/results"});
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.err, HasSubstr("file/results"));
}

TEST_F(RunTest, OutWritesThroughALinkOrAPipeAndNeverOverAnInput) {
    write("t.toml", "rules.length = 1");
    for (const std::string command : {"solve", "tree sieve"}) {
        const std::string start = "bullpen " + command + " --config t.toml --out ";
        EXPECT_THAT(
            shell("ln -sf real link; rm -f real; " + start + "link; test -L link && cat real").out,
            HasSubstr("answers"));
        EXPECT_THAT(shell("rm -f pipe; mkfifo pipe; timeout 60 cat pipe >got & " + start +
                          "pipe; wait; test -p pipe && cat got")
                        .out,
                    HasSubstr("answers"));
        EXPECT_EQ(shell(start + "./t.toml").status, 2);
        EXPECT_EQ(read("t.toml"), "rules.length = 1");
    }
}

TEST_F(RunTest, WrongUsageHasStatusTwo) {
    for (const std::string words :
         {"", "rnu", "run --jobs 0", "run --format xml", "run nobody", "run missing.toml",
          "run a.toml b.toml", "run sieve --option x", "play sieve --secret 1123"}) {
        const Outcome outcome = shell("bullpen " + words);
        EXPECT_EQ(outcome.status, 2) << words;
        EXPECT_NE(outcome.err, "") << words;
    }
}

TEST_F(RunTest, EachSubcommandsHelpHasAnExample) {
    for (const std::string name : {"run", "list", "play", "new", "check"}) {
        EXPECT_THAT(bullpen({name, "--help"}).out, HasSubstr("Examples:\n  bullpen " + name));
    }
    EXPECT_THAT(bullpen({"--version"}).out, testing::MatchesRegex("bullpen [0-9.]+\n"));
    EXPECT_THAT(bullpen({"list"}).out, testing::ContainsRegex("\nsieve +Guesses the lowest"));
}

} // namespace
} // namespace bullpen::test::run_test
