// Each way of getting Bullpen, and of building a plugin outside its tree.
#include "harness/workspace.hpp"
#include "support/text.hpp"

namespace bullpen::test::install_test {
namespace {

constexpr int sieve_total = 28024;

constexpr std::string_view sieve_source = R"(
#include <bullpen/strategy.hpp>

bullpen::Code guess(const bullpen::Position& position) {
    return position.candidates().front();
}

BULLPEN_STRATEGY(guess)
)";

class Install : public testing::Test, public Workspace {
public:
    /// What a script prints. It finds the trees in $source and $build, and must succeed.
    std::string output(const std::string& script) const {
        const Outcome outcome = shell("set -e; source=" + shell_word(source_dir().string()) +
                                      " build=" + shell_word(build_dir().string()) + "\n" + script);
        if (outcome.status != 0) {
            throw std::runtime_error(script + " failed:\n" + outcome.out + outcome.err);
        }
        return outcome.out;
    }

    void install_and_move() const {
        output(R"(cmake --install "$build" --prefix "$PWD/first"; mv first 'moved é')");
    }

    /// The total of mine.so, built by a project that gets the SDK through these lines.
    json total_of_project(const std::string& lines, const std::string& options) const {
        write("project/mine.cpp", sieve_source);
        write("project/CMakeLists.txt", "cmake_minimum_required(VERSION 3.22)\n"
                                        "project(mine CXX)\n" +
                                            lines + "\nbullpen_add_strategy(mine mine.cpp)\n");
        output("cmake -S project -B out -G Ninja " + options + "; cmake --build out");
        return standing(run({"out/mine.so"}), "mine").at("total");
    }

    void expect_complete(const std::string& prefix) const {
        const std::string enter = "prefix=" + shell_word(prefix) + "\n";
        const json results = json::parse(output(enter + R"(
            "$prefix/bin/bullpen" run "$prefix/share/bullpen/configs/classic.toml" --format json)"));
        EXPECT_EQ(standing(results, "sieve").at("total"), sieve_total);
        EXPECT_EQ(standing(results, "entropy").at("total"), 26424);
        EXPECT_THAT(output(enter + R"("$prefix/bin/bullpen" handout \
                "$prefix/share/bullpen/configs/assignment/assignment.toml")"),
                    HasSubstr("[[criterion]]"));
        for (const char* file :
             {"include/bullpen/strategy.hpp", "share/doc/bullpen/LICENSE",
              "share/bullpen/starters/sieve.c", "share/doc/bullpen/docs/strategies.md",
              "share/doc/bullpen/CONTRIBUTING.md"}) {
            EXPECT_TRUE(fs::is_regular_file(path() / prefix / file)) << file;
        }
    }
};

TEST_F(Install, AMovedInstallationRunsATournament) {
    install_and_move();
    expect_complete("moved é");
}

TEST_F(Install, AnInstallationUsesItsOwnStrategiesAndNotTheBuildTrees) {
    install_and_move();
    const json results = json::parse(output(R"(
        mv 'moved é'/libexec/bullpen/strategies/{sieve,renamed}.so
        'moved é/bin/bullpen' run renamed --format json)"));
    EXPECT_EQ(standing(results, "renamed").at("total"), sieve_total);
}

TEST_F(Install, SlowLibrariesAreLoadedOnlyByTheProgramsThatNeedThem) {
    const std::string program = output(R"(patchelf --print-needed "$build/bin/bullpen")");
    const std::string teacher =
        output(R"(patchelf --print-needed "$build/libexec/bullpen/bullpen-teacher")");
    for (const char* library : {"libarchive", "libicu", "libmicrohttpd", "libsqlite"}) {
        EXPECT_THAT(program, Not(HasSubstr(library)));
        EXPECT_THAT(teacher, HasSubstr(library));
    }
    EXPECT_THAT(program + teacher, Not(HasSubstr("libClp")));
    EXPECT_THAT(program + teacher, Not(HasSubstr("libmuparser")));
    EXPECT_THAT(output(R"(patchelf --print-needed "$build/libexec/bullpen/bullpen-worker")"),
                Not(HasSubstr("libre2")));
}

TEST_F(Install, AMissingPartIsNamedByTheCommandThatNeedsIt) {
    install_and_move();
    output("rm 'moved é'/libexec/bullpen/{bullpen-teacher,linear-program.so}");
    EXPECT_THAT(output("'moved é/bin/bullpen' --help"), HasSubstr("Grades a class's submissions"));

    const Outcome graded = shell("'moved é/bin/bullpen' grade a.toml class");
    EXPECT_EQ(graded.status, 1);
    EXPECT_THAT(graded.err, HasSubstr("libexec/bullpen/bullpen-teacher: No such file"));

    write("t.toml", "rules = {length = 2, digits = '1-3', repeats = true}");
    const Outcome solved = shell("'moved é/bin/bullpen' solve --config t.toml --equilibrium");
    EXPECT_EQ(solved.status, 1);
    EXPECT_THAT(solved.err, HasSubstr("libexec/bullpen/linear-program.so: cannot open"));
}

TEST_F(Install, TheDebNamesItsLibrariesAndRunsWhereverItIsUnpacked) {
    if (!conda_environment().empty() || shell("command -v dpkg-deb").status != 0) {
        GTEST_SKIP() << "Bullpen wasn't built with Debian's packages";
    }
    output(
        R"(cpack --config "$build/CPackConfig.cmake" -B "$PWD"; dpkg-deb -x bullpen_*.deb root)");
    const std::string needed = output("dpkg-deb --field bullpen_*.deb Depends");
    for (const char* library : {"libseccomp", "libmicrohttpd", "libclp", "libmuparser"}) {
        EXPECT_THAT(needed, HasSubstr(library));
    }
    expect_complete("root/usr");
    EXPECT_THAT(read("root/usr/share/bullpen/words/english-common.txt"), HasSubstr("\ncrane\n"));

    const std::string notices = read("root/usr/share/doc/bullpen/copyright");
    EXPECT_THAT(notices, testing::StartsWith(read(source_dir() / "LICENSE")));
    for (const std::string package :
         {"libcli11-dev", "libfmt-dev", "libhwy-dev", "libjs-chart.js", "libsodium-dev",
          "libspdlog-dev", "libtomlplusplus-dev", "libutf8proc-dev", "nlohmann-json3-dev",
          "wamerican", "wamerican-small"}) {
        EXPECT_NE(notices.find(read("/usr/share/doc/" + package + "/copyright")), notices.npos)
            << package;
    }
    for (const char* licence : {"Boost Software License", "TERMS AND CONDITIONS FOR USE, REPRO"}) {
        EXPECT_NE(notices.find(licence), notices.npos) << licence;
    }
}

TEST_F(Install, FindPackageBuildsAPluginFromAMovedInstallation) {
    install_and_move();
    EXPECT_EQ(total_of_project("find_package(bullpen 0.1 REQUIRED)",
                               R"(-DCMAKE_PREFIX_PATH="$PWD/moved é")"),
              sieve_total);
    EXPECT_THAT(output("ninja -C out -t commands"), HasSubstr(" -O2 ")) << "with no build type";
}

TEST_F(Install, FetchContentBuildsAPluginFromAGitUrl) {
    output(R"(
        export GIT_CONFIG_GLOBAL=/dev/null
        git init -q -b main origin
        cp -r "$source"/{CMakeLists.txt,cmake,engine} origin
        git -C origin add .
        git -C origin -c user.name=test -c user.email=test@example.org commit -qm copy)");
    EXPECT_EQ(total_of_project(R"(
        include(FetchContent)
        FetchContent_Declare(bullpen GIT_REPOSITORY ${url} GIT_TAG main)
        FetchContent_MakeAvailable(bullpen))",
                               R"(-Durl="file://$PWD/origin")"),
              sieve_total);
}

TEST_F(Install, OneCompilerCommandBuildsAPlugin) {
    write("mine.cpp", sieve_source);
    output(R"(c++ -std=c++20 -O2 -shared -fPIC -I "$source/engine/sdk" mine.cpp -o mine.so)");
    EXPECT_EQ(standing(run({"mine.so"}), "mine").at("total"), sieve_total);
}

TEST_F(Install, ThePluginHeaderServesCAndCppAlike) {
    write("mine.c", R"(
        #include <bullpen/plugin.h>

        static bullpen_status guess(const bullpen_position* position, bullpen_code* code) {
            size_t count = 0;
            const bullpen_code* candidates = position->candidates(position, &count);
            if (candidates == NULL) {
                return BULLPEN_ERROR;
            }
            *code = candidates[0];
            return BULLPEN_OK;
        }

        const bullpen_plugin bullpen_entry = {
            BULLPEN_ABI_VERSION, sizeof(bullpen_plugin), NULL, NULL, guess, BULLPEN_DIGIT_GAMES,
            BULLPEN_MAX_LENGTH};
    )");
    output(R"(
        flags=(-Wall -Wextra -Wpedantic -Werror -shared -fPIC -I "$build/include")
        cc -std=c99 "${flags[@]}" mine.c -o in-c.so
        c++ -std=c++11 "${flags[@]}" -x c++ mine.c -o in-cpp.so)");
    const json results = run({"in-c.so", "in-cpp.so"});
    EXPECT_EQ(standing(results, "in-c").at("total"), sieve_total);
    EXPECT_EQ(standing(results, "in-cpp").at("total"), sieve_total);
}

} // namespace
} // namespace bullpen::test::install_test
