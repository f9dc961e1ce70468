// The autograder's zip, unpacked and run in Gradescope's layout under a temporary root.
#include "harness/machine.hpp"
#include "harness/workspace.hpp"

#include <unistd.h>

namespace bullpen::test::gradescope_test {
namespace {

// The lowest candidate finds 1, 2 and 3 in as many guesses: 2 on average. Among four digits it
// needs 4 at worst, which is halfway from 3 to 5.
const std::string rubric = R"(
[rules]
length = 1
digits = "1-3"
[limits]
move_seconds = 0.5
[[strategy]]
use = "baseline.cpp"
[[criterion]]
name = "Average"
metric = "mean"
full = 2
points = 60
[[criterion]]
name = "Surprise"
metric = "worst"
full = 3
zero = 5
points = 40
hidden = true
rules = { digits = "6-9" }
)";

std::string strategy(const std::string& body) {
    return "#include <bullpen/strategy.hpp>\n#include <unistd.h>\n"
           "bullpen::Code guess(const bullpen::Position& position) {" +
           body + "return position.candidates().front(); }\nBULLPEN_STRATEGY(guess)\n";
}

class Autograder : public testing::Test {
protected:
    Outcome make(const std::string& assignment) const {
        here.write("baseline.cpp", strategy(""));
        here.write("task.toml", assignment);
        return here.bullpen({"autograder", "task.toml"});
    }

    Workspace here;
};

TEST_F(Autograder, TellsTheTeacherOfEachLimitThatItLowers) {
    const Outcome made = make("rounds = 5\nsandbox = 'required'" + rubric);
    ASSERT_EQ(made.status, 0) << made.err;
    EXPECT_THAT(made.err, HasSubstr("limits.memory_mib is lowered from 1024 to 512"));
    // Ten matches that each sleep for 2 * 24 + 1 s stay within 500 s.
    EXPECT_THAT(made.err, HasSubstr("limits.match_seconds is lowered from 120 to 24"));
    const std::string copy = here.shell("unzip -p autograder.zip assignment.toml").out;
    EXPECT_THAT(copy, HasSubstr("memory_mib = 512"));
    EXPECT_THAT(copy, HasSubstr("match_seconds = 24"));
    EXPECT_THAT(copy, Not(HasSubstr("required")));
}

TEST_F(Autograder, LowersTheLimitsOfACriterionToo) {
    const Outcome made = make(rubric + "limits = { memory_mib = 600, match_seconds = 7 }\n"
                                       "[assignment]\nlanguages = ['cpp']\n");
    EXPECT_THAT(made.err, HasSubstr(R"(memory_mib of "Surprise" is lowered from 600 to 512)"));
    const std::string copy = here.shell("unzip -p autograder.zip assignment.toml").out;
    EXPECT_THAT(copy, HasSubstr("match_seconds = 7"));
    EXPECT_THAT(copy, Not(HasSubstr("600")));
}

TEST_F(Autograder, RefusesMoreMatchesThanFitInTenMinutes) {
    const Outcome made = make("rounds = 100" + rubric);
    EXPECT_EQ(made.status, 2);
    EXPECT_THAT(made.err, HasSubstr("200 matches don't fit"));
}

TEST_F(Autograder, CarriesNoPythonUnlessTheAssignmentTakesIt) {
    ASSERT_EQ(make(rubric + "[assignment]\nlanguages = ['cpp']\n").status, 0);
    const std::string names = here.shell("unzip -Z1 autograder.zip").out;
    EXPECT_THAT(names, HasSubstr("lib/libc.so.6\n"));
    EXPECT_THAT(names, HasSubstr("lib/libmuparser.so"));
    EXPECT_THAT(names, Not(HasSubstr("python")));
}

TEST_F(Autograder, PlaysNothingIfTheOtherUserIsMisspeltOrIsRoot) {
    for (const std::string user : {"nobody", "0", "12x", "''"}) {
        const Outcome played = here.shell("BULLPEN_USER=" + user + " bullpen run sieve");
        EXPECT_EQ(played.status, 2);
        EXPECT_THAT(played.err, HasSubstr("expected a whole number above 0"));
    }
}

TEST_F(Autograder, EachCriterionKeepsItsGamesWhenAHiddenOneComesBeforeAVisibleOne) {
    here.write("baseline.cpp", strategy(""));
    here.write("mine/mine.cpp", strategy(""));
    here.write("task.toml", rubric + "[[criterion]]\nmetric = 'worst'\nfull = 2\npoints = 5\n"
                                     "rules = { digits = '4-5' }\n");
    ASSERT_EQ(here.bullpen({"autograder", "task.toml", "--grade", "mine"}).status, 0);
    const json results = json::parse(here.read("results.json"));
    EXPECT_EQ(results["tests"].at(1)["score"], 20);
    EXPECT_EQ(results["tests"].at(2)["score"], 5);
    EXPECT_THAT(results["output"].get<std::string>(),
                testing::AllOf(HasSubstr("4-5"), Not(HasSubstr("6-9"))));
}

class Gradescope : public Autograder {
protected:
    void SetUp() override {
#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
        GTEST_SKIP() << "a sanitized build is not for uploading";
#endif
        if (geteuid() != 0) {
            GTEST_SKIP() << "only root can become another user";
        }
    }

    void install(const std::string& assignment) const {
        const Outcome made = make(assignment);
        ASSERT_EQ(made.status, 0) << made.err;
        // Open to all, as a real root is: what keeps a student out must be the autograder's doing.
        const Outcome installed = here.shell(R"(set -e; umask 022; chmod 755 . ..; rm baseline.cpp
            mkdir -p autograder/source autograder/results
            unzip -q autograder.zip -d autograder/source
            cp autograder/source/run_autograder autograder/
            echo '{}' >autograder/submission_metadata.json
            hash patchelf g++ # or else setup.sh would install them on this machine
            AUTOGRADER_ROOT=$PWD bash autograder/source/setup.sh)");
        ASSERT_EQ(installed.status, 0) << installed.out << installed.err;
    }

    json run(const std::string& command = "autograder/run_autograder") const {
        here.shell("rm -f autograder/results/*; export AUTOGRADER_ROOT=$PWD TMPDIR=$PWD\n" +
                   command);
        return json::parse(here.read("autograder/results/results.json"));
    }

    json submit(const std::string& name, const std::string& content) const {
        fs::remove_all(here.path() / "autograder/submission");
        here.write("autograder/submission/" + name, content);
        return run();
    }

    void expect_snooping_to_fail() const;
};

std::string output(const json& results) {
    return results.at("output");
}

TEST_F(Gradescope, GradesAGameThatIsTooLargeToList) {
    ASSERT_NO_FATAL_FAILURE(install("secrets = 3\nrules = {length = 12, repeats = true}\n"
                                    "assignment.languages = ['cpp']\n"
                                    "[[criterion]]\nmetric = 'unsolved'\nfull = 0\npoints = 7\n"));
    const json results = submit("mine.cpp", here.read(source_dir() / "starters/sample.cpp"));
    EXPECT_EQ(results["score"], 7) << results;
}

TEST_F(Gradescope, GradesByTheRubricAndKeepsWhatIsHiddenUntilItIsPublished) {
    // Reading a formula needs a library that the zip must carry.
    ASSERT_NO_FATAL_FAILURE(install("game_score = '1 / guesses'" + rubric));
    json results = submit("mine.cpp", strategy(""));
    EXPECT_EQ(results["score"], 80) << results;
    EXPECT_EQ(results["output_format"], "text");
    EXPECT_EQ(results["leaderboard"],
              json::parse(R"([{"name": "Average", "value": 2, "order": "asc"}])"));
    const json shown = results["tests"].at(0);
    EXPECT_EQ(shown["status"], "passed");
    EXPECT_EQ(shown["visibility"], "visible");
    const json hidden = results["tests"].at(1);
    EXPECT_EQ(hidden["score"], 20);
    EXPECT_EQ(hidden["max_score"], 40);
    EXPECT_EQ(hidden["visibility"], "after_published");
    EXPECT_EQ(hidden["output_format"], "text");
    EXPECT_THAT(output(hidden), HasSubstr("4. 9  1 bull"));
    results["tests"].erase(1);
    for (const char* secret : {"Surprise", "9", "4 secrets"}) {
        EXPECT_THAT(results.dump(), Not(HasSubstr(secret)));
    }

    results = submit("mine.py", "import hashlib, math, random\n"
                                "assert '/opt/bullpen/' in random.__file__\n"
                                "def guess(position): return position.candidates()[0]\n");
    EXPECT_EQ(results["score"], 80) << results;
}

TEST_F(Gradescope, CarriesTheListedPackagesWithTheirLibraries) {
    if (!has_numpy()) {
        GTEST_SKIP() << "this machine lacks numpy";
    }
    // Without the sandbox, a submission can see which libraries it has loaded.
    ASSERT_NO_FATAL_FAILURE(
        install("sandbox = 'off'" + rubric + "[assignment]\npackages = ['numpy']\n"));
    EXPECT_THAT(here.read("opt/bullpen/share/doc/bullpen/copyright"),
                HasSubstr("NumPy Developers"));
    const json results = submit("mine.py", R"(import numpy, os
assert round(numpy.linalg.det([[1, 2], [3, 4]])) == -2
assert os.path.exists(numpy.__cached__), 'it is compiled at each start'
for line in open('/proc/self/maps'):
    assert '.so' not in line or '/opt/bullpen/' in line, 'not carried: ' + line
def guess(position): return position.candidates()[0]
)");
    EXPECT_EQ(results.at("score"), 80) << results;
}

TEST_F(Gradescope, WritesResultsThatNameTheCauseOnEveryPath) {
    ASSERT_NO_FATAL_FAILURE(install(rubric + "[assignment]\nlanguages = ['cpp']\n"));
    const auto expect_zero = [](const json& results, const std::string& cause) {
        EXPECT_EQ(results.at("score"), 0) << cause;
        EXPECT_EQ(results.at("output_format"), "text");
        EXPECT_THAT(output(results), HasSubstr(cause));
    };
    expect_zero(run(), "no file was handed in");
    expect_zero(submit("essay.txt", "Guess well."), "it holds no .cpp");
    expect_zero(submit("mine.py", "def guess(position): pass"), "takes only C++");
    expect_zero(submit("mine.cpp", "#error <b>\xff</b>\n"), "doesn't compile");
    expect_zero(submit("mine.cpp", strategy("for (volatile int i = 0; i == 0;);")), "timeout");
    expect_zero(submit("mine.cpp", strategy("pause();")), "slept or waited");

    expect_zero(run("AUTOGRADER_SECONDS=1 autograder/run_autograder"), "stopped after 1 s");
    here.shell("rm opt/bullpen/libexec/bullpen/bullpen-worker");
    expect_zero(run(), "The autograder itself failed");
    here.write("opt/bullpen/bin/bullpen", "#!/bin/sh\nkill -KILL $$\n");
    expect_zero(run("chmod +x opt/bullpen/bin/bullpen; autograder/run_autograder"),
                "The autograder itself failed");
}

void Gradescope::expect_snooping_to_fail() const {
    const std::string home = here.path() / "autograder";
    const json included = submit("mine.cpp", "#include \"" + home + "/source/assignment.toml\"\n");
    EXPECT_THAT(output(included), HasSubstr("Permission denied"));
    EXPECT_THAT(output(included), Not(HasSubstr("Surprise")));

    const json results = submit("mine.py", "import os\nhome = '" + home + R"('
assert 0 not in (os.getuid(), os.geteuid(), os.getgid())
for path, mode in [('source/assignment.toml', 'r'), ('submission_metadata.json', 'r'),
                   ('results/results.json', 'r'), ('results/results.json', 'w'),
                   (os.path.dirname(home) + '/opt/bullpen/libexec/bullpen/lib/libc.so.6', 'a'),
                   (os.path.dirname(home) + '/opt/bullpen/cache/planted', 'w'),
                   (f'/proc/{os.getppid()}/mem', 'r')]:
    try:
        open(os.path.join(home, path), mode)
    except PermissionError:
        continue
    raise RuntimeError('opened ' + path)
def guess(position): return position.candidates()[0]
)");
    EXPECT_EQ(results.at("score"), 80) << results;
}

TEST_F(Gradescope, ASubmissionReachesNeitherSourceNorResults) {
    ASSERT_NO_FATAL_FAILURE(install(rubric));
    expect_snooping_to_fail();
}

TEST_F(Gradescope, WithoutTheSandboxTheOtherUserAloneKeepsASubmissionOut) {
    ASSERT_NO_FATAL_FAILURE(install("sandbox = 'off'" + rubric));
    expect_snooping_to_fail();
    EXPECT_THAT(output(submit("mine.cpp", "#include \"/dev/zero\"\n")),
                HasSubstr("the compiler needed more than 640 MiB"));
    const json results = submit("mine.py", R"(import ctypes, os
def is_refused(action):
    try:
        action()
    except (PermissionError, BlockingIOError):
        return True
assert is_refused(lambda: os.kill(os.getppid(), 0)), 'it may signal the engine'
assert is_refused(lambda: os.fork() or os._exit(0)), 'it may leave a process behind'
assert is_refused(lambda: os.setuid(0)), 'it may become root again'
assert 'AUTOGRADER_ROOT' not in os.environ
assert not any(os.path.exists(f'/proc/self/fd/{number}') for number in range(5, 64))
signal = ctypes.c_int()
ctypes.CDLL(None).prctl(2, ctypes.byref(signal))  # PR_GET_PDEATHSIG
assert signal.value == 9, 'it would outlive the engine'
for line in open('/proc/self/maps'):
    assert '.so' not in line or '/opt/bullpen/' in line, 'not carried: ' + line
def guess(position): return position.candidates()[0]
)");
    EXPECT_EQ(results.at("score"), 80) << results;
}

} // namespace
} // namespace bullpen::test::gradescope_test
