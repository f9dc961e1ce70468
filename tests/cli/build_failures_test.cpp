// Whatever goes wrong in building one entry, the others play.
#include "harness/programs.hpp"

namespace bullpen::test::build_failures_test {
namespace {

class BuildFailures : public testing::Test, public Workspace {
protected:
    /// Plays the folder "class", with a good entry added, and returns the standing of "bad".
    json bad_entry(const std::string& commands = "") {
        write("class/good.py", python_sieve());
        write("t.toml", small_rules + std::string("[console]\n[[strategy]]\nuse = 'class'\n"));
        const Outcome outcome = shell(commands + "\nbullpen run t.toml --fresh --format json");
        EXPECT_EQ(outcome.status, 0) << outcome.err;
        EXPECT_EQ(standing(json::parse(outcome.out), "good")["unsolved"], 0);
        return standing(json::parse(outcome.out), "bad");
    }
};

TEST_F(BuildFailures, GoThatIsNotPackageMain) {
    if (!has_tool("go")) {
        GTEST_SKIP();
    }
    write("class/bad.go", "// package main\npackage bulls\nfunc main() {}\n");
    EXPECT_THAT(bad_entry()["reason"], HasSubstr("\"package main\""));
}

TEST_F(BuildFailures, APascalUnitBesideAFileWithTheProgramsName) {
    if (!has_tool("fpc")) {
        GTEST_SKIP();
    }
    write("class/bad/codes.pas", "unit codes; interface implementation end.");
    write("class/bad/bullpen-program", "#!/nonexistent");
    EXPECT_THAT(bad_entry()["reason"], HasSubstr("not to a program"));
}

TEST_F(BuildFailures, PythonThatIsTooDeepToLookAt) {
    std::string sum = "x = 1";
    for (int i = 0; i < 1500; ++i) {
        sum += " + 1";
    }
    write("class/bad.py", sum);
    EXPECT_EQ(bad_entry()["status"], "broken");
}

TEST_F(BuildFailures, AFileWhoseMeantNameIsAFolders) {
    write("class/bad/main.c.txt", "");
    write("class/bad/main.c/notes.txt", "");
    EXPECT_THAT(bad_entry()["reason"], HasSubstr("main.c"));
}

TEST_F(BuildFailures, AnArrayThatNoMachineHasRoomFor) {
    write("class/bad.c", "int main() { static volatile char t[1L << 45]; return t[0]; }");
    EXPECT_THAT(bad_entry()["reason"], HasSubstr("variables take 33554432 MiB"));
}

TEST_F(BuildFailures, ABuildThatFillsTheDiskWithManyFiles) {
    write("bad.many", "");
    const json results = run_config(std::string(small_rules) + R"toml(
[language.many]
extensions = ['.many']
build = ['python3', '-Sc', """
import time
for number in range(14): open(str(number), 'wb').write(bytes(30 << 20))
time.sleep(100)"""]
run = ['{program}']
[[strategy]]
use = 'bad.many'
[[strategy]]
use = 'sieve'
)toml");
    EXPECT_THAT(standing(results, "bad")["reason"], HasSubstr("limit of 400 MiB"));
}

TEST_F(BuildFailures, ALoopOfLinks) {
    write("class/bad/main.py", python_sieve());
    EXPECT_EQ(bad_entry("ln -s pyvenv.cfg class/bad/pyvenv.cfg")["unsolved"], 0);
}

TEST_F(BuildFailures, ALibraryThatIsTooLargeToRead) {
    EXPECT_THAT(bad_entry("truncate -s 2G class/bad.so")["reason"], HasSubstr("1024 MiB"));
}

TEST_F(BuildFailures, ASourceThatQuotesTheErrorOfALimitThatIsSet) {
    write("class/bad.c", "#error File size limit exceeded\n");
    EXPECT_EQ(bad_entry("ulimit -f 120000")["status"], "broken");
}

} // namespace
} // namespace bullpen::test::build_failures_test
