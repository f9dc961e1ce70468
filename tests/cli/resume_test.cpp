// Nothing is lost, and nothing is played twice, whatever happens to a run.
#include "harness/entries.hpp"

#include <fmt/format.h>

#include <set>

namespace bullpen::test::resume_test {
namespace {

using Names = std::set<std::string>;

const std::vector<std::string> honest{bundled("sieve"), bundled("random-consistent"),
                                      entry("thrower", "naughty", "does = 'throw'")};
const std::string three = honest[0] + honest[1] + honest[2];
const std::string waiter = entry("waiter", "waits") + "files = ['gate']\n";
const std::string patient = "[limits]\nmove_seconds = 100\n";

// `hold N ARGUMENTS` starts a run, and returns once it has logged N matches and the next worker has
// spun for a tenth of a second at the closed gate. It sets $engine and $worker.
const std::string tools = R"sh(
await() {
    for _ in {1..3000}; do "$@" && return; sleep 0.02; done
    echo "gave up on: $*" >&2
    kill -9 "$engine"
    exit 99
}
logged() { (($(grep -cs 'of CPU, match' reports/t/tournament.log) + 0 >= $1)); }
spinning() {
    local stat
    worker=$(pgrep -P "$engine") && read -ra stat <"/proc/$worker/stat" &&
        ((stat[13] + stat[14] >= 10))
}
ended() { [[ $(ps -o state= -p "$1") != [RSD] ]]; }
hold() {
    chmod +x gate
    rm -f reports/t/tournament.log
    bullpen run t.toml --jobs 1 "${@:2}" &
    engine=$!
    await logged "$1"
    await spinning
}
)sh";

class ResumeTest : public testing::Test, public Workspace {
protected:
    ResumeTest() { write("gate", ""); }

    json undisturbed(const std::string& toml) const {
        return without_times(run_config(toml, {"--out", "calm", "--fresh"}));
    }

    /// Runs t.toml with the gate open, expects these results, and returns what it told the user.
    std::string finish_with(const json& expected) const {
        const Outcome outcome = shell("chmod -x gate; bullpen run t.toml --format json");
        EXPECT_EQ(outcome.status, 0) << outcome.err;
        EXPECT_EQ(without_times(json::parse(outcome.out)), expected);
        return outcome.err;
    }

    /// Runs a config, and returns the entries of which it played a match rather than reuse it.
    Names played(const std::string& toml, const std::vector<std::string>& arguments = {}) const {
        fs::remove(path() / "reports/t/tournament.log");
        const json results = run_config(toml, arguments);
        const std::string log = read("reports/t/tournament.log");
        Names names;
        for (const json& row : results.at("standings")) {
            const std::string name = row.at("name");
            for (std::size_t round = 1; round <= row.at("matches").size(); ++round) {
                if (log.find(name + ", round " + std::to_string(round) + ":") !=
                    std::string::npos) {
                    names.insert(name);
                }
            }
        }
        return names;
    }

    static fs::path match_of(const json& results, const std::string& name) {
        return "reports/t/matches/" + standing(results, name)["matches"][0].get<std::string>() +
               ".match";
    }
};

TEST_F(ResumeTest, ASecondRunReusesEveryMatchAndSaysSo) {
    write("t.toml", "rounds = 2\n" + three);
    const Outcome first = succeed({"run", "t.toml", "--format", "json"});
    const Outcome second = succeed({"run", "t.toml", "--format", "json"});
    EXPECT_THAT(first.err, Not(HasSubstr("Reused")));
    EXPECT_THAT(second.err, HasSubstr("Reused 4 of 4 matches"));
    EXPECT_EQ(second.out, first.out); // CPU times too
}

TEST_F(ResumeTest, FreshPlaysEveryMatchAgain) {
    run_config(three);
    EXPECT_EQ(played(three, {"--fresh"}), (Names{"sieve", "random-consistent", "thrower"}));
    EXPECT_EQ(played(three), Names{});
}

TEST_F(ResumeTest, AChangeToAnEntryReplaysOnlyThatEntry) {
    const auto config = [](const std::string& option) {
        return bundled("sieve") + "[[strategy]]\nuse = 'mine.so'\nfiles = ['book']\n" +
               "options = {does = '" + option + "'}\n";
    };
    write("mine.so", read(plugin("naughty")));
    write("book", "first edition");
    EXPECT_EQ(played(config("nothing")), (Names{"sieve", "mine"}));
    EXPECT_EQ(played(config("throw")), Names{"mine"});
    write("book", "second edition");
    EXPECT_EQ(played(config("throw")), Names{"mine"});
    write("mine.so", read("mine.so") + '\0');
    EXPECT_EQ(played(config("throw")), Names{"mine"});
    write("mine.so", read(plugin("naughty")));
    EXPECT_EQ(played(config("throw")), Names{});
}

TEST_F(ResumeTest, AChangeToTheConditionsReplaysTheMatch) {
    for (const std::string change :
         {"", "seed = 1", "secrets = 10", "secrets = 11", "secrets = ['0123']",
          "secrets = ['0124']", "sandbox = 'off'", "rules.length = 3", "rules.digits = '0-5'",
          "rules.digits = '1-6'", "rules.repeats = true", "rules.leading_zero = false",
          "limits.guesses = 49", "limits.move_seconds = 6", "limits.match_seconds = 121",
          "limits.memory_mib = 1025"}) {
        EXPECT_EQ(played(change + "\n" + bundled("sieve")), Names{"sieve"}) << change;
    }
}

TEST_F(ResumeTest, NamesPlacesAndTheNumberOfJobsDecideNothing) {
    run_config(entry("old", "naughty"));
    write("moved/copy.so", read(plugin("naughty")));
    const std::string renamed =
        "title = 'Another'\n[[strategy]]\nuse = 'moved/copy.so'\nname = 'new'\nauthor = 'B'\n";
    EXPECT_EQ(played(renamed, {"--jobs", "3"}), Names{});
    EXPECT_EQ(standing(run_config(renamed), "new")["total"], 28024);
}

TEST_F(ResumeTest, MoreRoundsPlayOnlyTheNewRounds) {
    run_config("rounds = 2\n" + three);
    EXPECT_THAT(finish_with(undisturbed("rounds = 4\n" + three)), HasSubstr("Reused 4 of 6"));
}

TEST_F(ResumeTest, AReusedMatchBringsBackWhatThePluginPrinted) {
    const std::string prints = R"(does = 'print', text = "hi\u001b")";
    run_config(entry("old", "naughty", prints));
    EXPECT_EQ(played(entry("new", "naughty", prints)), Names{});
    EXPECT_EQ(read("reports/t/output/new.1.log"), "hi\\x1b\nto stderr\n");
}

TEST_F(ResumeTest, CtrlCStopsInMidMatchAndPrintsACommandThatResumes) {
    const json expected = undisturbed(patient + three + waiter);
    const Outcome stopped = shell(tools + R"(hold 3 --fresh --format json
        kill -INT $engine; await ended $engine; await ended $worker; wait $engine)");
    ASSERT_EQ(stopped.status, 130) << stopped.err;
    const std::string cue = "to resume, run:";
    ASSERT_THAT(stopped.err, HasSubstr(cue));
    const Outcome resumed =
        shell("chmod -x gate;" + stopped.err.substr(stopped.err.find(cue) + cue.size()));
    EXPECT_THAT(resumed.err, HasSubstr("Reused 3 of 4"));
    EXPECT_EQ(without_times(json::parse(resumed.out)), expected);
}

TEST_F(ResumeTest, AKillAfterAnyNumberOfMatchesLosesNoneOfThem) {
    for (std::size_t done = 0; done <= honest.size(); ++done) {
        SCOPED_TRACE(done);
        std::string config = patient;
        for (std::size_t i = 0; i <= honest.size(); ++i) {
            config += i == done ? waiter : honest[i - (i > done ? 1 : 0)];
        }
        const json expected = undisturbed(config);
        const Outcome killed = shell(
            fmt::format("{} rm -rf reports; hold {}; kill -9 $engine; wait $engine", tools, done));
        ASSERT_EQ(killed.status, 137) << killed.err;
        EXPECT_THAT(finish_with(expected),
                    testing::Conditional(done == 0, Not(HasSubstr("Reused")),
                                         HasSubstr(fmt::format("Reused {} of 4", done))));
    }
}

TEST_F(ResumeTest, AKillInALaterRoundLosesNoMatchAndKeepsTheOldResults) {
    const json old = run_config(patient + three + waiter);
    const json expected = undisturbed("rounds = 3\n" + patient + three + waiter);
    ASSERT_EQ(shell(tools + "hold 6; kill -9 $engine; wait $engine").status, 137);
    EXPECT_EQ(json::parse(read("reports/t/results.json")), old);
    EXPECT_THAT(finish_with(expected), HasSubstr("Reused 6 of 8"));
}

TEST_F(ResumeTest, NoWorkerOutlivesAKilledEngine) {
    for (const std::string sandbox : {"auto", "off"}) {
        write("t.toml", fmt::format("sandbox = '{}'\n{}{}", sandbox, patient, waiter));
        const Outcome outcome = shell(tools + R"(hold 0; ended $worker && exit 1
            trap 'ended $worker || kill -9 $worker' EXIT
            kill -9 $engine; await ended $worker)");
        EXPECT_EQ(outcome.status, 0) << sandbox << ": " << outcome.err;
    }
}

TEST_F(ResumeTest, ADiskThatFillsInMidMatchIsNamedAndLeavesNoPartOfAFile) {
    // In the second round, as the first starts another worker, which a limit on files also stops.
    const std::string sampled = "secrets = 4000\n" + patient + honest[0] + waiter;
    run_config(sampled);
    const json expected = undisturbed("rounds = 2\n" + sampled);
    const Outcome full =
        shell(tools + "hold 3; prlimit --pid $engine --fsize=20000; chmod -x gate; wait $engine");
    EXPECT_EQ(full.status, 1);
    EXPECT_THAT(full.err, testing::ContainsRegex("cannot write .*match: File too large"));
    EXPECT_EQ(shell("ls -A reports/t/matches | wc -l").out, "3\n");
    EXPECT_THAT(finish_with(expected), HasSubstr("Reused 3 of 4"));
}

TEST_F(ResumeTest, ADiskThatIsFullFromTheStartIsNoEntrantsFault) {
    const json expected = undisturbed(three);
    for (const std::string kib : {"0", "1", "20"}) {
        const Outcome full =
            shell("set -o pipefail; (ulimit -f " + kib + "; bullpen run t.toml) 2>&1 | cat");
        EXPECT_EQ(full.status, 1) << kib;
        EXPECT_THAT(full.out, HasSubstr("File too large"));
    }
    finish_with(expected);
}

TEST_F(ResumeTest, ADamagedMatchIsNamedAndPlayedAgain) {
    const json expected = without_times(run_config(three));
    const fs::path file = match_of(expected, "sieve");
    const std::string whole = read(file);
    std::string flipped = whole;
    flipped[whole.size() / 2] ^= 1;
    for (const std::string& damaged : {whole.substr(0, whole.size() / 2), flipped, std::string(),
                                       whole + '\n', read(match_of(expected, "thrower"))}) {
        write(file, damaged);
        EXPECT_THAT(finish_with(expected), testing::AllOf(HasSubstr(file.string() + " is damaged"),
                                                          HasSubstr("Reused 2 of 3")));
    }
    EXPECT_THAT(finish_with(expected), HasSubstr("Reused 3 of 3"));
}

TEST_F(ResumeTest, TwoRunsAtOnceOnOneFolderBothGetTheResults) {
    const json expected = undisturbed("rounds = 5\n" + patient + three + waiter);
    // Both are held in the same match, so they race to store it and all that follow.
    const Outcome outcome = shell(tools + R"(
        hold 3 --fresh --format json >first; first=$engine
        hold 3 --fresh --format json >second
        chmod -x gate; wait $first && wait $engine)");
    ASSERT_EQ(outcome.status, 0) << outcome.err;
    for (const char* file : {"first", "second", "reports/t/results.json"}) {
        EXPECT_EQ(without_times(json::parse(read(file))), expected) << file;
    }
    EXPECT_EQ(shell("ls -A reports/t/matches | wc -l").out, "12\n");
    EXPECT_THAT(finish_with(expected), HasSubstr("Reused 12 of 12"));
}

} // namespace
} // namespace bullpen::test::resume_test
