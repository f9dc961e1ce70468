// How ./dev chooses what to install, and how CI finds skipped tests. The package tools are fakes.
#include "harness/workspace.hpp"

namespace bullpen::test::dev_test {
namespace {

class Dev : public testing::Test, public Workspace {
protected:
    void SetUp() override {
        fs::copy(source_dir() / "dev", path());
        fs::copy(source_dir() / "environment.yml", path());
        write("calls", "");
        fake("sudo", R"(case $1 in -*) ;; *) exec "$@" ;; esac)");
        fake("dpkg-query", "");
    }

    void fake(const std::string& name, const std::string& script) const {
        fs::permissions(write("tools/" + name, "#!/bin/sh\n" + script + '\n'),
                        fs::perms::owner_all);
    }

    /// As on Ubuntu 22.04.
    void fake_apt_without_toml() const {
        fake("apt-get", R"(echo "apt-get $*" >>calls
            case $* in *toml*) echo "E: Unable to locate package libtomlplusplus-dev" >&2; exit 100; esac)");
    }

    /// None of the machine's own package tools is on the PATH.
    Outcome setup(const std::string& group) const {
        return shell("ln -s $(type -P bash cat dirname env mkdir readlink rm sed) tools\n"
                     "env -i PATH=$PWD/tools ./dev setup " +
                     group);
    }
};

TEST_F(Dev, CallsNoAptForANameThatAnInstalledPackageProvides) {
    fake_apt_without_toml();
    fake("dpkg-query", R"(echo 'installed clang-22, '
        echo 'installed other, first (= 1:2), libclang-rt-22-dev (= 3), last')");
    EXPECT_EQ(setup("fuzz").status, 0);
    EXPECT_EQ(read("calls"), "");
}

TEST_F(Dev, InstallsAPackageThatWasRemoved) {
    fake_apt_without_toml();
    fake("dpkg-query", "echo 'config-files clang-22, '; echo 'installed libclang-rt-22-dev, '");
    EXPECT_EQ(setup("fuzz").status, 0);
    EXPECT_THAT(read("calls"), testing::EndsWith("-y -qq --no-install-recommends clang-22\n"));
}

TEST_F(Dev, SaysWhatToDoIfAptLacksALibrary) {
    fake_apt_without_toml();
    const Outcome outcome = setup("run");
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.err, HasSubstr("libtomlplusplus-dev"));
    EXPECT_THAT(outcome.err, HasSubstr("Install micromamba"));
    EXPECT_THAT(read("calls"), Not(HasSubstr("install -y")));
}

TEST_F(Dev, UsesCondaIfAptLacksALibrary) {
    fake_apt_without_toml();
    fake("micromamba", R"(echo "micromamba $*" >>calls; mkdir conda-env)");
    fake("npm", "");
    const Outcome outcome = setup("run");
    EXPECT_EQ(outcome.status, 0) << outcome.err;
    EXPECT_THAT(read("calls"), HasSubstr("micromamba env create"));
    EXPECT_THAT(read("calls"), Not(HasSubstr("install -y")));
}

TEST(Ci, FailsForASkippedTestThatIsNotListedForTheRun) {
    const Workspace here;
    fs::copy(source_dir() / ".ci/check-skips", here.path());
    here.write("allowed-skips", "# A comment\nall Always Why.\nfirst Sometimes Why.\n");
    here.write("CTestTestfile.cmake", R"(
        add_test(Passes true)
        add_test(Always sh -c "exit 77")
        add_test(Sometimes sh -c "echo no Java; exit 77")
        set_tests_properties(Always Sometimes PROPERTIES SKIP_RETURN_CODE 77))");
    ASSERT_EQ(here.shell("ctest --output-junit $PWD/tests.xml").status, 0);
    EXPECT_EQ(here.shell("./check-skips first tests.xml").status, 0);
    const Outcome second = here.shell("./check-skips second tests.xml");
    EXPECT_EQ(second.status, 1);
    EXPECT_THAT(second.out, testing::StartsWith("Sometimes was skipped:\nno Java"));
}

} // namespace
} // namespace bullpen::test::dev_test
