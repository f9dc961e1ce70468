#include "harness/workspace.hpp"

namespace bullpen::test::config_test {
namespace {

TEST(Config, AMistakeStopsTheRunWithStatusTwoAndNothingWritten) {
    const Workspace work;
    for (const std::string mistake : {"use = 'nonesuch'", "use = 'missing.so'", "use = 'sieve'",
                                      "ues = 'entropy'", "use = 7", "use = “entropy”"}) {
        work.write("t.toml", "[[strategy]]\nuse = 'sieve'\n[[strategy]]\n" + mistake + "\n");
        const Outcome outcome = work.bullpen({"run", "t.toml"});
        EXPECT_EQ(outcome.status, 2) << mistake;
        EXPECT_THAT(outcome.err, HasSubstr("t.toml:4: "));
        EXPECT_EQ(outcome.out, "");
        EXPECT_FALSE(fs::exists(work.path() / "reports"));
    }
}

TEST(Config, AMissingFileIsAUsageErrorThatNamesIt) {
    const Outcome outcome = Workspace().bullpen({"run", "missing.toml"});
    EXPECT_EQ(outcome.status, 2);
    EXPECT_THAT(outcome.err, HasSubstr("missing.toml"));
}

TEST(Config, BomCrlfSpacesAndAnyScriptJustWork) {
    const Workspace work;
    work.write("Кубок 杯/мои плагины/牛 1.so",
               read_file(build_dir() / "libexec/bullpen/strategies/sieve.so", 1U << 28));
    work.write("Кубок 杯/été 1.toml", "\xef\xbb\xbf# Ωμέγα\r\n\r\n"
                                      "[[strategy]]\r\nuse = \"мои плагины/牛 1.so\"\r\n"
                                      "[[strategy]]\r\nuse = \"Sieve\"\r\nname = \"غربال 🐂\"\r\n");
    const json results = work.run({"Кубок 杯/été 1.toml"});
    EXPECT_EQ(standing(results, "牛 1")["total"], 28024);
    EXPECT_EQ(standing(results, "غربال 🐂")["total"], 28024);
    EXPECT_TRUE(fs::exists(work.path() / "reports/été 1/results.json"));
}

TEST(Config, TheReadyFilesPlayTheGamesThatTheyDescribe) {
    const Workspace work;
    const auto sieve_in = [&](const char* name) {
        const fs::path file = source_dir() / "configs" / name;
        return standing(work.run({file.string(), "--only", "sieve"}), "sieve");
    };
    EXPECT_EQ(sieve_in("classic.toml")["total"], 28024);
    EXPECT_EQ(sieve_in("mastermind.toml")["total"], 7471);
    EXPECT_TRUE(sieve_in("large.toml")["interval"].is_array());
    const fs::path contest = source_dir() / "configs/large-mastermind.toml";
    const json sampler =
        standing(work.run({contest.string(), "--only", "random-consistent"}), "random-consistent");
    EXPECT_EQ(sampler["unsolved"], 0);
    EXPECT_TRUE(sampler["game_score"].is_number());
}

} // namespace
} // namespace bullpen::test::config_test
