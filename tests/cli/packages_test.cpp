// Python entries import installed packages: small ones in a virtual environment, and the real
// numpy.
#include "harness/programs.hpp"

#include <fmt/format.h>

#include <iterator>
#include <sstream>

namespace bullpen::test::packages_test {
namespace {

using testing::AllOf;

const std::string sieve = "\ndef guess(position):\n    return position.candidates()[0]\n";
const std::string folder = "[console]\n[[strategy]]\nuse = 'class'\n";
const std::string environment = "[language.python]\nenvironment_folder = '.venv'\n";
const std::string criterion = "[[criterion]]\nmetric = 'unsolved'\nfull = 0\npoints = 10\n";

/// A console program that first runs these statements. `pick` chooses among the candidates.
std::string console(const std::string& start, const std::string& pick = "left[0]") {
    return start + R"(
import itertools
left = ["".join(code) for code in itertools.permutations("1234", 3)]
while True:
    guess = )" +
           pick + R"(
    print(guess)
    bulls, cows = int(input()), int(input())
    left = [code for code in left if sum(map(str.__eq__, code, guess)) == bulls
            and len(set(code) & set(guess)) == bulls + cows]
)";
}

std::string problem_of(const json& row) {
    return row["status"] != "played"      ? row["reason"]
           : row["fault_details"].empty() ? "none"
                                          : row["fault_details"][0]["message"];
}

/// The package `first` needs `second` by its metadata, and that needs `third` by an import.
class Packages : public testing::Test, public Workspace {
protected:
    void SetUp() override {
        if (!has_python()) {
            GTEST_SKIP() << "this machine lacks Python's headers or library";
        }
        const Outcome made = shell(python_command() + " -m venv --without-pip .venv && " +
                                   "set .venv/lib/python3.*/site-packages && printf %s \"$1\"");
        ASSERT_EQ(made.status, 0) << made.err;
        site_ = path() / made.out;
        install("first", "First_Package-1.0", "def zero():\n import second\n return second.ZERO",
                "Requires-Dist: Second.Package>=1\nRequires-Dist: other; extra == 'more'\n");
        install("second", "second_package-1.0", "from third import ZERO");
        write(site_ / "third.py", "ZERO = 0");
        install("other", "other-1.0", "");
    }

    void install(const std::string& module, const std::string& release, const std::string& code,
                 const std::string& more_metadata = "") const {
        const std::size_t dash = release.find('-');
        write(site_ / module / "__init__.py", code);
        write(site_ / (release + ".dist-info/RECORD"), module + "/__init__.py,,\n");
        write(site_ / (release + ".dist-info/METADATA"),
              "Name: " + release.substr(0, dash) + "\nVersion: " + release.substr(dash + 1) + '\n' +
                  more_metadata);
    }

    /// Plays the folder "class" under an assignment with these lines.
    json run_under(const std::string& assignment) const {
        write("a.toml", small_rules + environment + "[console]\n[assignment]\n" + assignment);
        std::vector<std::string> arguments{"--config", "a.toml"};
        for (const fs::path& file : fs::directory_iterator(path() / "class")) {
            arguments.push_back(file);
        }
        return run(arguments);
    }

    fs::path site_;
};

TEST_F(Packages, AnEntryGetsWhatItImportsFromTheEnvironmentHoweverItIsWritten) {
    const std::string check = "\nassert first.zero() == 0";
    write("class/plain.py", "import first" + check + sieve);
    write("class/first.py", "import first" + check + sieve);
    write("class/listed.py", "\xef\xbb\xbfimport os.path as p, \\\r\n  first" + check + sieve);
    write("class/inline.py", "if True: from first import zero; zero()" + sieve);
    write("class/named.py", "import importlib.metadata\nname = 'first'\n"
                            "assert importlib.metadata.version('first-package') == '1.0'\n"
                            "first = importlib.import_module(name)" +
                                check + sieve);
    write("class/program.py", console("import first" + check));
    write("class/absent.py", "import absent_package" + sieve);
    const json results = run_config(small_rules + environment + folder);
    for (const char* name : {"plain", "first", "listed", "inline", "named", "program"}) {
        EXPECT_EQ(problem_of(standing(results, name)), "none") << name;
    }
    EXPECT_THAT(problem_of(standing(results, "absent")),
                AllOf(HasSubstr("'absent_package'"), HasSubstr("installed packages")));
}

TEST_F(Packages, AnAssignmentAllowsItsListAndWhatThatNeeds) {
    const std::string use = "import first\nassert first.zero() == 0\n";
    write("class/listed.py", use + sieve);
    write("class/listed_program.py", console(use));
    write("class/optional.py", "try:\n import other\nexcept ImportError:\n pass" + sieve);
    write("class/unlisted.py", "import other" + sieve);
    write("class/unlisted_program.py", console("import other"));
    write("class/needed.py", use + "import third" + sieve);
    write("class/sly.py", "import sys\nsys.path.append(" + json(site_.string()).dump() +
                              ")\nopen(sys.path[-1] + '/other/__init__.py')" + sieve);
    const json results = run_under("packages = ['first-package']\n");
    for (const char* name : {"listed", "listed_program", "optional"}) {
        EXPECT_EQ(problem_of(standing(results, name)), "none") << name;
    }
    for (const char* name : {"unlisted", "unlisted_program", "needed"}) {
        EXPECT_THAT(problem_of(standing(results, name)),
                    HasSubstr("allows only the standard library, first and your own files"))
            << name;
    }
    EXPECT_THAT(problem_of(standing(results, "sly")), HasSubstr("PermissionError"));
}

TEST_F(Packages, AnAssignmentAllowsNoneByDefault) {
    write("class/mine.py", "import first" + sieve);
    EXPECT_THAT(problem_of(standing(run_under(""), "mine")),
                HasSubstr("allows only the standard library and your own files"));
}

TEST_F(Packages, AModuleOfTheStandardLibraryMayBeListed) {
    write("class/mine.py", "import math" + sieve);
    EXPECT_EQ(standing(run_under("packages = ['math', 'random']"), "mine")["unsolved"], 0);
}

TEST_F(Packages, AListedOneThatIsMissingOrDamagedStopsTheGrading) {
    write("class/ann.py", sieve);
    write(site_ / "damaged.py", "raise ImportError('a library is missing')");
    for (const auto& [name, message] : {std::pair("absent", "lists absent, which is not installed"),
                                        std::pair("damaged", "a library is missing")}) {
        write("a.toml", fmt::format("{}{}{}[assignment]\npackages = ['{}']", small_rules,
                                    environment, criterion, name));
        const Outcome graded = bullpen({"grade", "a.toml", "class", "--out", "out"});
        EXPECT_EQ(graded.status, 1);
        EXPECT_THAT(graded.err, HasSubstr(message));
        EXPECT_FALSE(fs::exists(path() / "out/grades.csv"));
    }
}

TEST_F(Packages, ANewVersionReplaysOnlyTheEntriesThatUseIt) {
    write("class/user.py", "import first" + sieve);
    write("class/plain.py", sieve);
    const auto stored_after_run = [&] {
        run_config(small_rules + environment + folder);
        return shell("find reports/t/matches -type f | wc -l").out;
    };
    EXPECT_EQ(stored_after_run(), "2\n");
    install("other", "other-2.0", "");
    EXPECT_EQ(stored_after_run(), "2\n");
    fs::remove_all(site_ / "second_package-1.0.dist-info");
    install("second", "second_package-2.0", "from third import ZERO");
    EXPECT_EQ(stored_after_run(), "3\n");
}

TEST_F(Packages, TheirFilesCarryNoNoteToALaterGame) {
    write(site_ / "first/data/note", "not read for years");
    const std::string attempts = R"py(import first, os
folder = os.path.dirname(first.__file__)
def times():
    return [os.stat(path).st_atime_ns for path in (folder + '/data/note', folder + '/data')] + [
        os.lstat(folder).st_atime_ns, os.stat(os.path.dirname(folder)).st_atime_ns]
before = times()
open(folder + '/data/note').read(), os.listdir(folder + '/data'), os.readlink(folder)
assert times() == before, 'reading left a trace'
for attempt in ("open(folder + '/data/note', 'a')", "open(folder + '/new', 'w')",
                "os.mkdir(folder + '/__pycache__')", "os.utime(folder + '/data/note')",
                "os.chmod(folder + '/data/note', 0)", "os.remove(folder)",
                "os.symlink('x', folder + '2')"):
    try:
        exec(attempt)
    except PermissionError:
        continue
    raise RuntimeError(attempt)
)py";
    write("plugin.py", attempts + sieve);
    write("program.py", console(attempts));
    write("t.toml",
          "sandbox = 'required'\nsecrets = ['124', '431']\n" + (small_rules + environment));
    for (const char* entry : {"plugin.py", "program.py"}) {
        shell("touch -d 2001-02-03 .venv/lib/*/site-packages/first/data{,/note}");
        EXPECT_EQ(problem_of(run({entry, "--config", "t.toml"})["standings"][0]), "none") << entry;
    }
    EXPECT_EQ(shell("find .venv -name __pycache__").out, "");
}

TEST_F(Packages, TheHandoutListsThemAndLeavesOutTheEnvironment) {
    write("a.toml", environment + criterion + "[assignment]\npackages = ['first']\n");
    const std::string copy = succeed({"handout", "a.toml"}).out;
    EXPECT_THAT(copy, AllOf(HasSubstr(R"(packages = [ "first" ])"), Not(HasSubstr("[language"))));
}

TEST_F(Packages, AProvidedFileIsNoDriverForImportingOne) {
    write("kit.py", "import first\nZERO = 0\nfirst.zero()\n");
    write("class/mine.py", "import kit" + sieve);
    const json results = run_under("packages = ['first']\nprovide = ['kit.py']\n");
    EXPECT_EQ(problem_of(standing(results, "mine")), "none");
}

TEST_F(Packages, AMistakeInTheConfigIsReportedWithItsLine) {
    write("windows/Lib/site-packages/first.py", "");
    for (const auto& [text, message] : std::map<std::string, std::string>{
             {"[language.python]\nenvironment_folder = 'absent'", "doesn't exist"},
             {"[language.python]\nenvironment_folder = 'windows'", "is not a virtual environment"},
             {"[language.rust]\nenvironment_folder = '.venv'", "only for [language.python]"},
             {"[assignment]\npackages = ['numpy>=2']", "without versions"}}) {
        write("t.toml", text);
        const Outcome outcome = bullpen({"run", "sieve", "--config", "t.toml"});
        EXPECT_EQ(outcome.status, 2);
        EXPECT_THAT(outcome.err, AllOf(HasSubstr("t.toml:2:"), HasSubstr(message)));
    }
}

TEST_F(Packages, TheAutograderCarriesWhatIsListedAndNeededFromTheEnvironment) {
    write("a.toml", environment + criterion + "[assignment]\npackages = ['first']\n");
    EXPECT_THAT(succeed({"autograder", "a.toml"}).err, Not(HasSubstr("licence")));
    EXPECT_THAT(shell("unzip -Z1 autograder.zip").out,
                AllOf(HasSubstr("site-packages/third.py"), Not(HasSubstr("site-packages/other"))));
    EXPECT_THAT(shell("unzip -p autograder.zip assignment.toml").out,
                AllOf(HasSubstr("first"), Not(HasSubstr("venv"))));
}

class Numpy : public testing::Test, public Workspace {
protected:
    void SetUp() override {
        if (!has_numpy()) {
            GTEST_SKIP() << "this machine lacks numpy";
        }
    }
};

TEST_F(Numpy, PluginsAndProgramsComputeWithItInOneThread) {
    const std::string start = "import numpy as np\nrows = np.eye(150) * 2\n"
                              "assert np.allclose(np.linalg.inv(rows) @ rows, np.eye(150))\n";
    write("class/plugin.py", start + "import numpy.random\nnp.random.default_rng(1).random()\n"
                                     "def guess(p): return np.array(p.candidates()[0])");
    write("class/program.py", console(start));
    write("class/server.py", start + R"(import itertools, sys
codes = np.array(list(itertools.permutations(range(1, 5), 3)))
print("bullpen 1")
for line in sys.stdin:
    word, *numbers = line.split()
    if word == "rules":
        print("ready")
    elif word == "position":
        left = codes
        for *guess, bulls, cows in np.array(numbers[2:], int).reshape(-1, 5):
            left = left[((left == guess).sum(1) == bulls) & (np.isin(left, guess).sum(1) == bulls + cows)]
        print("guess", *left[0])
)");
    const json results = run_config(small_rules + folder + "[[strategy]]\nuse = 'sieve'");
    for (const auto& [name, method] :
         {std::pair("plugin", "plugin"), std::pair("program", "copies"),
          std::pair("server", "position_server")}) {
        const json row = standing(results, name);
        EXPECT_EQ(row["total"], standing(results, "sieve")["total"]) << row;
        EXPECT_EQ(row["method"], method);
        EXPECT_EQ(row["random"], false) << name;
    }
}

TEST_F(Numpy, GeneratorsWithoutASeedFollowTheTournaments) {
    // It wouldn't repeat if a generator carried anything over to the next position.
    write("mine.py", R"(import numpy as np
from numpy.random import randint
kept, legacy = np.random.default_rng().integers, np.random.RandomState()
np.random.seed(1)
def guess(position):
    draws = (randint(10**9), kept(10**9), legacy.normal(), np.random.default_rng().random())
    if not position.history():
        print(*draws)
    np.random.seed(1)
    assert np.random.rand() == 0.417022004702574 == np.random.RandomState(1).rand()
    return position.candidates()[hash(draws) % len(position.candidates())]
)");
    const auto first_draws = [&](const std::string& seed) {
        const json row = run_config(small_rules + std::string("[[strategy]]\nuse = 'mine.py'"),
                                    {"--seed", seed, "--fresh"})["standings"][0];
        EXPECT_EQ(problem_of(row), "none");
        EXPECT_EQ(row["random"], true);
        EXPECT_EQ(row["repeats"], true);
        std::istringstream words(read("reports/t/output/mine.1.log"));
        return std::vector<std::string>(std::istream_iterator<std::string>(words), {});
    };
    const std::vector<std::string> draws = first_draws("1");
    ASSERT_EQ(draws.size(), 4);
    EXPECT_EQ(first_draws("1"), draws);
    EXPECT_THAT(first_draws("2"), testing::Each(Not(testing::AnyOfArray(draws))));
}

TEST_F(Numpy, ALoopDrawsTheSameNumbersAsAFunction) {
    const std::string start = "import numpy as np\nrng = np.random.default_rng()\n";
    write("class/function.py", start + "def guess(p): return rng.choice(list(p.candidates()))");
    write("class/loop.py",
          start + "def play(g):\n while True: g.ask(rng.choice(list(g.candidates())))");
    const json results = run_config("rules = {length = 3, digits = '1-6'}\n" + folder);
    EXPECT_EQ(problem_of(standing(results, "loop")), "none");
    EXPECT_EQ(standing(results, "loop")["histogram"], standing(results, "function")["histogram"]);
}

TEST_F(Numpy, OtherRandomPlayIsMarkedAsNotRepeatable) {
    const std::string start = "import numpy as n\nrng = n.random.Generator(n.random.PCG64())\n";
    write("class/plugin.py",
          start + "def guess(p): return p.candidates()[rng.integers(len(p.candidates()))]");
    write("class/program.py", console("import numpy as n", "str(n.random.choice(left))"));
    const json results = run_config("secrets = ['124', '431', '213']\n" + (small_rules + folder));
    for (const char* name : {"plugin", "program"}) {
        EXPECT_EQ(standing(results, name)["repeats"], false) << name;
    }
}

} // namespace
} // namespace bullpen::test::packages_test
