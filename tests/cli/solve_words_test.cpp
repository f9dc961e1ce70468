#include "harness/workspace.hpp"

namespace bullpen::test::solve_words_test {
namespace {

/// Six secrets that differ in one letter, and a word that tells them apart.
class SolveWords : public testing::Test {
protected:
    SolveWords() {
        here.write("secrets.txt", "batch\ncatch\nhatch\nlatch\nmatch\npatch\n");
        here.write("more.txt", "clamp\n");
    }

    Outcome with_rules(const std::string& more, const std::string& command) const {
        here.write("t.toml",
                   "[rules]\nwords = 'secrets.txt'\nmore_guesses = 'more.txt'\nanswer = 'marks'\n" +
                       more);
        return here.shell("bullpen " + command + " --config t.toml");
    }

    Workspace here;
};

// "clamp" leaves only batch and hatch together, so it takes 6 + 4 * 1 + 3 guesses. Guessing only
// secrets takes 1 + 2 + ... + 6, unless "hatch" or "catch" showed more than one letter; they don't.
TEST_F(SolveWords, UsesAWordThatCannotWinAndTheRefereePlaysTheTreeToTheSameTotal) {
    const Outcome solved = with_rules("", "solve --out best.json");
    ASSERT_EQ(solved.status, 0) << solved.err;
    const json file = json::parse(here.read("best.json"));
    EXPECT_EQ(file.at("total"), 13);
    EXPECT_EQ(file.at("optimal"), true);
    EXPECT_EQ(file.at("tree").at("guess"), "clamp");
    const json results = here.run({"book", "--option", "tree=best.json", "--config", "t.toml"});
    EXPECT_EQ(standing(results, "book").at("total"), 13);
    EXPECT_EQ(json::parse(with_rules("", "solve --candidates-only").out).at("total"), 21);
}

TEST_F(SolveWords, AnOpeningIsKeptAndAHardModeThenForbidsTheWordThatWouldHelp) {
    // After "BATCH" wins one game, "clamp" tells the other five apart: 1 + 5 * 3.
    const json easy = json::parse(with_rules("", "solve --opening BATCH").out);
    EXPECT_EQ(easy.at("total"), 16);
    EXPECT_EQ(easy.at("opening"), "batch");
    EXPECT_EQ(easy.at("optimal"), true);
    EXPECT_EQ(
        json::parse(with_rules("hard_mode = 'hints'", "solve --opening batch").out).at("total"),
        21);
    const Outcome limited =
        with_rules("hard_mode = 'hints'", "solve --opening batch --max-guesses 5");
    EXPECT_EQ(limited.status, 1);
    EXPECT_THAT(limited.err,
                HasSubstr("No strategy finds every secret within 5 guesses, opening with batch"));
}

TEST_F(SolveWords, AnIllegalOpeningIsRefused) {
    const Outcome outcome = with_rules("", "solve --opening match1");
    EXPECT_EQ(outcome.status, 2);
    EXPECT_THAT(outcome.err, HasSubstr("--opening match1: it has 6 letters, not 5"));
    EXPECT_THAT(with_rules("", "solve --opening clamp --candidates-only").err,
                HasSubstr("can't be a secret"));
}

TEST_F(SolveWords, WithFreeGuessesNoResultIsCalledOptimal) {
    const Outcome outcome = with_rules("free_guesses = true", "solve --opening cblmp");
    ASSERT_EQ(outcome.status, 0) << outcome.err;
    EXPECT_EQ(json::parse(outcome.out).at("total"), 12);
    EXPECT_EQ(json::parse(outcome.out).at("optimal"), false);
    EXPECT_THAT(outcome.err, Not(HasSubstr("ptimal")));
    const Outcome review = with_rules("free_guesses = true", "review sieve");
    EXPECT_THAT(review.out, HasSubstr("the optimum is unknown"));
    EXPECT_THAT(review.out, HasSubstr("perfect play guesses only the words of the lists"));
}

TEST_F(SolveWords, OptimalPlaysTheEnglishWordleAndNoOtherGame) {
    const auto run_with = [&](const std::string& more) {
        here.write("t.toml",
                   "[rules]\nwords = 'english-common'\nlength = 5\nanswer = 'marks'\n" + more);
        return here.run({"optimal", "sieve", "--config", "t.toml"});
    };
    const json solved = run_with("more_guesses = 'english'");
    EXPECT_EQ(solved.at("optimum").at("total"), 12897);
    EXPECT_EQ(standing(solved, "optimal").at("total"), 12897);
    EXPECT_EQ(standing(solved, "optimal").at("unsolved"), 0);
    for (const char* other :
         {"", "more_guesses = ['salet']", "more_guesses = 'english'\nfree_guesses = true",
          "more_guesses = 'english'\ncows = 'anywhere'",
          "more_guesses = 'english'\nhard_mode = 'hints'"}) {
        const json results = run_with(other);
        EXPECT_EQ(results.at("optimum"), nullptr) << other;
        EXPECT_EQ(standing(results, "optimal").at("status"), "unsupported") << other;
    }
}

TEST_F(SolveWords, TheLossesOfAReviewAddUpToTheTotalMinusTheOptimum) {
    const json review = json::parse(with_rules("", "review sieve --format json").out);
    EXPECT_EQ(review.at("total"), 21);
    EXPECT_EQ(review.at("optimum"), 13);
    EXPECT_EQ(review.at("loss"), 8);
    EXPECT_EQ(review.at("mistakes").at(0).at("best"), "clamp");
}

TEST_F(SolveWords, ShardsAndACheckpointGiveTheSameTreeAsOneSearch) {
    here.write("t.toml", "[rules]\nwords = 'english-common'\nlength = 3\nanswer = 'marks'");
    const std::string solve = "bullpen solve --config t.toml --secrets few.txt ";
    ASSERT_EQ(here.shell("grep -x '[a-c]..' " +
                         (build_dir() / "share/bullpen/words/english-common.txt").string() +
                         " > few.txt && " + solve + "--checkpoint work --shard 0/2 && " + solve +
                         "--checkpoint work --shard 1/2")
                  .status,
              0);
    const Outcome joined = here.shell(solve + "--checkpoint work");
    EXPECT_EQ(joined.status, 0) << joined.err;
    EXPECT_EQ(joined.out, here.shell(solve).out);
}

// Knuth's opening 1122 costs more than the optimum of 5625, which begins with 1123.
TEST(SolveWithOpening, InMastermindTheBestOpeningGivesTheOptimumAndAnotherDoesNot) {
    const Workspace here;
    here.write("t.toml", "rules = { digits = '1-6', repeats = true }");
    const auto solved = [&](const char* opening) {
        return json::parse(here.succeed({"solve", "--config", "t.toml", "--opening", opening}).out);
    };
    EXPECT_EQ(solved("6545").at("total"), 5625);
    const json knuths = solved("1122");
    EXPECT_EQ(knuths.at("tree").at("guess"), "1122");
    EXPECT_GT(knuths.at("total"), 5625);
    EXPECT_EQ(knuths.at("lower_bound"), knuths.at("total"));
}

} // namespace
} // namespace bullpen::test::solve_words_test
