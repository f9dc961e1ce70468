// An assignment that plays a sample, and names no seed, gets a random one.
#include "harness/workspace.hpp"

namespace bullpen::test::seed_test {
namespace {

const std::string unsampled = "rules = { length = 3, digits = '1-5' }\n"
                              "[[criterion]]\nmetric = 'unsolved'\nfull = 0\npoints = 10\n";
const std::string sampled = "secrets = 9\n" + unsampled;
const auto is_random = testing::MatchesRegex("[0-9a-f]{32}");

class RandomSeed : public testing::Test, public Workspace {
protected:
    RandomSeed() {
        for (const std::string student : {"ada", "bo", "cy"}) {
            write("class/" + student + ".py",
                  "def guess(p):\n    return p.candidates()[0] # " + student + '\n');
        }
    }

    /// Returns the seed that was played.
    std::string grade(const std::string& config, const std::string& out = "out") {
        write("a.toml", config);
        last = bullpen({"grade", "a.toml", "class", "--out", out});
        EXPECT_EQ(last.status, 0) << last.err;
        return json::parse(read(out + "/results.json"))["settings"]["seed"];
    }

    std::string seed_in_zip(const std::string& config) const {
        write("a.toml", config + "[assignment]\nlanguages = ['cpp']\n");
        return shell("bullpen autograder a.toml && unzip -p autograder.zip assignment.toml | "
                     "sed -n 's/^seed = .\\(.*\\).$/\\1/p' | tr -d '\\n'")
            .out;
    }

    Outcome last{};
};

TEST_F(RandomSeed, IsMadeOnceForEachFolder) {
    const std::string seed = grade(sampled);
    EXPECT_THAT(seed, is_random);
    EXPECT_THAT(last.err, Not(HasSubstr("guessable")));
    EXPECT_EQ(grade(sampled), seed);
    EXPECT_NE(grade(sampled, "other"), seed);
    const Outcome handout = bullpen({"handout", "a.toml"});
    EXPECT_THAT(handout.out, HasSubstr("seed = \"students\""));
    EXPECT_THAT(handout.err, Not(HasSubstr("guessable")));
}

TEST_F(RandomSeed, IsSharedByShardsThatStartAtOnce) {
    write("a.toml", sampled);
    shell("for i in 0 1 2; do bullpen grade a.toml class --out out --shard $i/3 & done; wait");
    grade(sampled);
    EXPECT_THAT(last.err, HasSubstr("Reused 3 of 3 matches"));
}

TEST_F(RandomSeed, DoesNotReplaceTheSeedOfASampleThatWasGraded) {
    EXPECT_EQ(grade("seed = 0\n" + sampled), "0");
    EXPECT_EQ(grade(sampled), "0");
}

TEST_F(RandomSeed, IsMadeWhenAGradedAssignmentBeginsToSample) {
    EXPECT_EQ(grade(unsampled), "0");
    EXPECT_THAT(grade(unsampled + "secrets = 9\n"), is_random);
}

TEST_F(RandomSeed, IsFixedInTheAutogradersZipAndOutlastsAnEdit) {
    const std::string seed = seed_in_zip("title = 'Week 3'\n" + sampled);
    EXPECT_THAT(seed, is_random);
    EXPECT_EQ(seed_in_zip("title = 'Week 3'\nrounds = 2\n" + sampled), seed);
    EXPECT_NE(seed_in_zip("title = 'Week 6'\n" + sampled), seed);
}

} // namespace
} // namespace bullpen::test::seed_test
