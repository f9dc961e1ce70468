// The autograder's zip carries the notices of what it carries. tests/install/ has the .deb's test.
#include "harness/machine.hpp"
#include "harness/workspace.hpp"

namespace bullpen::test::licences_test {
namespace {

class Licences : public testing::Test, public Workspace {
protected:
    /// The notices in a new autograder.
    std::string notices_of_autograder() const {
        write("a.toml", "criterion = [{metric = 'mean', full = 6, points = 1}]\n");
        const Outcome made = bullpen({"autograder", "a.toml"});
        EXPECT_EQ(made.status, 0) << made.err;
        if (has_dpkg()) { // the C library is always the system's
            EXPECT_THAT(made.err, Not(HasSubstr("licence")));
        }
        return shell("unzip -p autograder.zip bullpen/share/doc/bullpen/copyright").out;
    }
    bool has_dpkg() const { return shell("command -v dpkg-query").status == 0; }
};

TEST_F(Licences, TheAutograderHoldsTheNoticesOfWhatIsBuiltInAndOfWhatItCopies) {
    if (!has_dpkg() || !conda_environment().empty()) {
        GTEST_SKIP() << "Bullpen wasn't built with Debian's packages";
    }
    const std::string notices = notices_of_autograder();
    std::vector<fs::path> files{source_dir() / "LICENSE", "/usr/share/common-licenses/LGPL-2.1"};
    for (const char* package : {"libjs-chart.js", "libc6", "libstdc++6", "libseccomp2"}) {
        files.push_back(fs::path("/usr/share/doc") / package / "copyright");
    }
    for (const fs::path& file : files) {
        EXPECT_NE(notices.find(read(file)), std::string::npos) << file;
    }
    if (has_python()) {
        EXPECT_NE(notices.find("PYTHON SOFTWARE FOUNDATION LICENSE"), std::string::npos);
    }
}

TEST_F(Licences, TheNoticesMayComeFromCondaAndNpm) {
    if (conda_environment().empty()) {
        GTEST_SKIP() << "Bullpen wasn't built with conda's packages";
    }
    const std::string notices = notices_of_autograder();
    for (const std::string& text :
         {read(conda_environment() / "lib/node_modules/chart.js/LICENSE.md"),
          std::string("Boost Software License"), std::string("GCC RUNTIME LIBRARY EXCEPTION"),
          std::string("PYTHON SOFTWARE FOUNDATION LICENSE"), std::string("= libseccomp-")}) {
        EXPECT_NE(notices.find(text), std::string::npos) << text;
    }
}

TEST_F(Licences, ALibraryFromNoPackageIsNamedInAWarning) {
    if (!has_dpkg() || !conda_environment().empty()) {
        GTEST_SKIP() << "Bullpen wasn't built with Debian's packages";
    }
    write("a.toml", "criterion = [{metric = 'mean', full = 6, points = 1}]\n"
                    "assignment.languages = ['cpp']\n");
    const Outcome made = shell(R"sh(mkdir own
        cp "$(ldd "$(command -v bullpen)" | grep -o '/[^ ]*/libseccomp[^ ]*')" own
        LD_LIBRARY_PATH=$PWD/own bullpen autograder a.toml)sh");
    EXPECT_EQ(made.status, 0);
    EXPECT_THAT(made.err, testing::ContainsRegex("no licence notice.*own/libseccomp"));
}

} // namespace
} // namespace bullpen::test::licences_test
