// No entry gains from an earlier round, costs the others anything, or pays for the engine's pauses.
#include "harness/entries.hpp"

namespace bullpen::test::fairness_test {
namespace {

class FairnessTest : public testing::Test, public Workspace {
protected:
    /// Stops the engine with this signal while a guess that never ends is going, until `until`
    /// holds of the worker. Returns the entry's standing.
    json suspend_a_match(const std::string& signal, const std::string& until) const {
        write("t.toml", "limits = {move_seconds = 0.4, match_seconds = 1}\n" +
                            entry("stuck", "unruly", "does = 'spin'"));
        const Outcome outcome = shell(R"sh(set -m
            bullpen run t.toml --format json >results & engine=$!
            ticks() { awk '{print $14 + $15}' /proc/$worker/stat; }
            until worker=$(pgrep -P $engine) && (($(ticks) > 5)); do sleep 0.01; done
            kill -)sh" + signal + " $engine\nuntil " +
                                      until + R"sh(; do sleep 0.01; done
            kill -CONT $engine; wait -f $engine; cat results)sh");
        return json::parse(outcome.out)["standings"][0];
    }
};

TEST_F(FairnessTest, CtrlZStopsTheWorkerToo) {
    EXPECT_EQ(suspend_a_match("TSTP", "grep -q 'State:.T' /proc/$worker/status")["faults"],
              json({{"timeout", 360}}));
}

TEST_F(FairnessTest, TimeThatRanOnWhileTheEngineWasStoppedCostsOnlyOneGuess) {
    EXPECT_EQ(suspend_a_match("STOP", "(($(ticks) > 120))")["faults"], json({{"timeout", 360}}));
}

TEST_F(FairnessTest, NoFileThatARunWritesTellsAStrategyAnything) {
    write("spy.py", R"py(import os
def look(path):
    try:
        status = os.stat(path)
        return status.st_size, status.st_mtime_ns, status.st_nlink, status.st_ino
    except OSError:
        return None
def opens(path):
    try:
        return os.open(path, os.O_PATH) >= 0
    except OSError:
        return False
def guess(position):
    position.random(2)
    if not position.history():
        out = position.option("out", "")
        files = [out + "/tournament.log", out + "/output/spy.1.log", out]
        print([look(file) for file in files], opens(out), os.path.getsize(__file__) > 0)
    return position.candidates()[0]
)py");
    const std::string config = "secrets = ['5293']\nrounds = 3\n" + bundled("spy.py") +
                               "options.out = " + json((path() / "reports/t").string()).dump();
    for (int run = 0; run < 2; ++run) { // the second could see what the first left
        run_config(config, {"--jobs", "1", "--fresh"});
        for (const std::string round : {"1", "2", "3"}) {
            EXPECT_EQ(read("reports/t/output/spy." + round + ".log"),
                      "[(0, 0, 0, 0), None, (0, 0, 0, 0)] False True\n");
        }
    }
}

TEST_F(FairnessTest, TwoEntriesThatNeedTheSameMatchPlayItOnce) {
    const std::string slow = "does = 'ponder'";
    const json results = run_config(entry("one", "unruly", slow) + entry("two", "unruly", slow),
                                    {"--jobs", "2", "--fresh"});
    EXPECT_EQ(standing(results, "one")["cpu_seconds"], standing(results, "two")["cpu_seconds"]);
    EXPECT_THAT(read("reports/t/tournament.log"), HasSubstr("two, round 1 (reused)"));
}

TEST_F(FairnessTest, RunningOutOfMemoryNamesTheMatchAndKeepsTheOtherStandings) {
#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
    GTEST_SKIP() << "the sanitizers can't run under a limit on addresses";
#endif
    write("deaf.cpp", "#include <bullpen/strategy.hpp>\n"
                      "bullpen::Code guess(const bullpen::Position& p) {\n"
                      "    return p.codes()[p.history().size() * 7919 % p.codes().size()];\n"
                      "}\nBULLPEN_STRATEGY(guess)\n");
    ASSERT_EQ(bullpen({"play", "deaf.cpp", "--secret", "0123"}).status, 0); // compiles it
    write("t.toml", "rules = {length = 6, repeats = true}\nlimits.memory_mib = 128\n" +
                        bundled("deaf.cpp") + bundled("sieve"));
    const Outcome outcome = shell("ulimit -v 330000; bullpen run t.toml --jobs 1");
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.err, HasSubstr("ran out of memory in the match of deaf in round 1"));
    const json results = json::parse(read("reports/t/results.json"));
    EXPECT_EQ(results["standings"].size(), 1);
    EXPECT_EQ(standing(results, "sieve")["total"], 9554844);
}

TEST_F(FairnessTest, ALanguageThatIsBrokenOnThisMachineBlamesNoEntry) {
    write("mine.py", "def guess(p):\n    return p.candidates()[0]\n");
    const Outcome outcome =
        shell("mkdir copy; cp -RL " + build_dir().string() +
              "/{bin,libexec} copy; mkdir -p copy/share/bullpen\n"
              "cp -RL " +
              build_dir().string() +
              "/share/bullpen/{python,starters} copy/share/bullpen\n"
              "rm copy/share/bullpen/python/bullpen/_game.py; copy/bin/bullpen run mine.py");
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.err, HasSubstr("this machine can't play mine"));
    EXPECT_FALSE(fs::exists(path() / "reports/tournament/matches"));
}

} // namespace
} // namespace bullpen::test::fairness_test
