// `review` and `compare`, and the reviews that other commands show.
#include "harness/course.hpp"
#include "harness/entries.hpp"

namespace bullpen::test::review_test {
namespace {

const std::string mastermind = "rules = {digits = '1-6', repeats = true}\n";
const std::string three_digits = "rules = {length = 3, digits = '1-6'}\n";

class Reviews : public Course {
protected:
    Outcome with_config(const std::string& toml, const std::string& command) const {
        write("a.toml", toml);
        return shell("bullpen " + command + " --config a.toml");
    }

    json as_json(const std::string& toml, const std::string& command) const {
        const Outcome outcome = with_config(toml, command + " --format json");
        EXPECT_EQ(outcome.status, 0) << outcome.err;
        return json::parse(outcome.out);
    }

    static int sum_of(const json& items, const std::string& field) {
        int sum = 0;
        for (const json& item : items) {
            sum += item.at(field).get<int>();
        }
        return sum;
    }

    void expect_sums(const std::string& toml, const std::string& strategy, std::optional<int> total,
                     int optimum) const {
        SCOPED_TRACE(strategy);
        const json review = as_json(toml, "review --seconds 250 " + strategy);
        const int found = review.at("total");
        EXPECT_EQ(found, total.value_or(found));
        EXPECT_EQ(review.at("optimum"), optimum);
        EXPECT_EQ(sum_of(review.at("mistakes"), "loss"), found - optimum);
        EXPECT_EQ(sum_of(review.at("turns"), "loss"), found - optimum);
        EXPECT_EQ(review.at("mistakes").empty(), found == optimum);
    }
};

TEST_F(Reviews, TheLossesOfEachBundledStrategyAddUpOnTheClassicGame) {
    for (const auto& [name, total] : std::map<std::string, int>{{"optimal", 26274},
                                                                {"entropy", 26424},
                                                                {"expected-size", 26551},
                                                                {"most-parts", 26751},
                                                                {"minimax", 27139},
                                                                {"sieve", 28024},
                                                                {"two-stage-sieve", 42264},
                                                                {"substitution", 100524}}) {
        expect_sums("", name, total, 26274);
    }
    expect_sums("", "random-consistent", {}, 26274);
}

TEST_F(Reviews, TheLossesOfEachBundledStrategyAddUpOnMastermind) {
    for (const auto& [name, total] : std::map<std::string, int>{{"optimal", 5625},
                                                                {"most-parts", 5668},
                                                                {"expected-size", 5696},
                                                                {"entropy", 5722},
                                                                {"minimax", 5801},
                                                                {"sieve", 7471}}) {
        expect_sums(mastermind, name, total, 5625);
    }
    expect_sums(mastermind, "random-consistent", {}, 5625);
}

// The secrets are 00, 01, 10 and 11. The sieve's 00 leaves 01 and 10 together, for 8 guesses in
// all. Each first guess does so, or leaves 00 and 11 together. Only a useless guess can lose.
TEST_F(Reviews, AUselessGuessLosesOneGuessInEachOfItsGames) {
    const std::string toml = "rules = {length = 2, digits = '0-1', repeats = true}\n" +
                             entry("again", "naughty", "where = '1', guess = '00'");
    const json review = as_json(toml, "review again");
    EXPECT_EQ(review.at("total"), 11);
    EXPECT_EQ(review.at("optimum"), 8);
    EXPECT_EQ(review.at("mistakes").at(0), json::parse(R"({
        "history": [{"guess": "00", "bulls": 1, "cows": 0}], "guess": "00", "best": "01",
        "games": 2, "loss": 2, "first_candidates": ["01", "10"],
        "guess_parts": {"1,0": 2}, "best_parts": {"0,2": 1, "2,0": 1}})"));
    const std::string text = with_config(toml, "review again").out;
    EXPECT_THAT(text, HasSubstr("It loses 2 guesses in 2 games, after 00 (1B 0C)."));
    EXPECT_THAT(text, HasSubstr("Its guess:  00 can't win, and leaves 1 part: 2"));
    EXPECT_THAT(text, HasSubstr("Best guess: 01 may win, and leaves 1 part: 1"));
}

TEST_F(Reviews, UnsolvedGamesLoseTheirPenalty) {
    const json review =
        as_json(three_digits + entry("shaky", "naughty", "does = 'throw'"), "review shaky");
    EXPECT_EQ(review.at("mistakes").at(0).at("verdict"), "error");
    EXPECT_EQ(sum_of(review.at("mistakes"), "loss"),
              review.at("total").get<int>() - review.at("optimum").get<int>());
}

TEST_F(Reviews, AGameThatIsTooLargeIsReviewedInPartAndSaysSo) {
    const std::string large = "rules = {length = 5, digits = '1-7', repeats = true}\n";
    const json review = as_json(large, "review sieve --seconds 0.3");
    EXPECT_EQ(review.at("optimum"), nullptr);
    EXPECT_GT(review.at("unknown_positions"), 0);
    EXPECT_LT(review.at("unknown_positions"), review.at("positions"));
    EXPECT_EQ(review.at("turns").at(0).at("unknown_positions"), 1);
    EXPECT_EQ(sum_of(review.at("turns"), "unknown_positions"), review.at("unknown_positions"));
    EXPECT_THAT(with_config(large, "review sieve --seconds 0.01").out, HasSubstr("are unknown"));
}

TEST_F(Reviews, GamesThatFormSeveralTreesAreRefused) {
    write("dice.py", "import random\n"
                     "for code in random.sample([a + b for a in '0123' for b in '0123' if a != b], "
                     "12):\n    print(code); input(); input()\n");
    for (const std::string command : {"review dice.py", "compare sieve dice.py"}) {
        const Outcome outcome =
            with_config("rules = {length = 2, digits = '0-3'}\nconsole.copy = false\n", command);
        EXPECT_EQ(outcome.status, 1);
        EXPECT_THAT(outcome.err, HasSubstr("no single tree"));
    }
}

TEST_F(Reviews, ARunReviewsOnlyWhenAskedAndReportKeepsTheReview) {
    const std::string toml = mastermind + bundled("minimax");
    EXPECT_EQ(standing(run_config(toml), "minimax").at("review"), nullptr);
    EXPECT_EQ(standing(run_config(toml, {"--review"}), "minimax").at("review").at("loss"),
              5801 - 5625);
    const std::string page = read("reports/t/report.html");
    ASSERT_EQ(bullpen({"report", "reports/t"}).status, 0);
    EXPECT_TRUE(read("reports/t/report.html") == page);
}

TEST_F(Reviews, CheckAndFeedbackShowTheThreeLargestUnlessTheAssignmentSaysNot) {
    const std::string rubric = "[[criterion]]\nmetric = 'mean'\nfull = 9\npoints = 5\n";
    hand_in("class/ada.so", "minimax");
    for (const bool shown : {true, false}) {
        std::string toml = mastermind + (shown ? "" : "assignment.review = false\n");
        toml += rubric;
        const std::string checked = with_config(toml, "check class/ada.so").out;
        grade();
        for (const std::string& text :
             {checked, read("out/feedback/ada.txt"), read("out/feedback-public/ada.html")}) {
            EXPECT_EQ(text.find("it loses 176 guesses") != std::string::npos, shown) << text;
            EXPECT_EQ(text.find("3. It loses") != std::string::npos, shown);
            EXPECT_THAT(text, Not(HasSubstr("4. It loses")));
        }
    }
    EXPECT_THAT(shell("bullpen handout a.toml").out, HasSubstr("review = false"));
}

TEST_F(Reviews, WithASampleEachReviewSaysWhatItCounts) {
    const std::string toml = "secrets = 10\n" + three_digits + bundled("sieve");
    EXPECT_THAT(with_config(toml, "check sieve").out, HasSubstr("a game for each candidate"));
    EXPECT_EQ(standing(run_config(toml, {"--review"}), "sieve").at("review").at("basis"),
              "candidates");
    const Outcome whole = with_config(toml, "review sieve");
    EXPECT_THAT(whole.out, HasSubstr("for 120 secrets"));
    EXPECT_THAT(whole.err, HasSubstr("not only the config's sample"));
}

TEST_F(Reviews, APersonsGameEndsWithItsReview) {
    write("a.toml", "rules = {length = 2, digits = '0-1', repeats = true}");
    const std::vector<std::string> play{"play", "--config", "a.toml", "--secret", "10"};
    EXPECT_THAT(bullpen(play, "00\n01\n10\n").out, HasSubstr("You played perfectly."));
    EXPECT_THAT(bullpen(play, "00\n").out, HasSubstr("You played perfectly so far."));
    const std::string text = bullpen(play, "00\n11\n10\n").out;
    EXPECT_THAT(
        text, HasSubstr("Guess 2 loses 1.000 guesses on average, over the 2 secrets that fitted."));
    EXPECT_THAT(text, HasSubstr("You found a best guess in 2 of your 3 turns."));
}

TEST_F(Reviews, AComparisonWarnsOfUnsolvedGamesAndOfRandomPlay) {
    const Outcome outcome =
        with_config("rules.length = 1\nlimits.guesses = 8", "compare sieve random-consistent");
    EXPECT_THAT(outcome.err,
                HasSubstr("sieve leaves 2 games unsolved, and each counts as 9 guesses"));
    EXPECT_THAT(outcome.err, HasSubstr("random-consistent uses random numbers"));
}

TEST_F(Reviews, AComparisonSaysWhereTwoTreesDifferAndWhichSecretsEachWins) {
    const std::string toml = "rules = {length = 1, digits = '1-3'}\n" +
                             entry("high", "naughty", "where = '1', guess = '3'");
    EXPECT_EQ(as_json(toml, "compare sieve high"), json::parse(R"({
        "names": ["sieve", "high"], "totals": [6, 6], "draws": 1,
        "partings": [{"history": [{"guess": "1", "bulls": 0, "cows": 0}], "games": 2,
                      "guesses": ["2", "3"], "totals": [5, 5]}],
        "wins": [[{"secret": "2", "guesses": [2, 3]}], [{"secret": "3", "guesses": [3, 2]}]]})"));
    EXPECT_THAT(
        with_config(toml, "compare sieve high").out,
        HasSubstr("high finds 1 secret sooner. Its largest leads are:\n   3 (2 against 3)"));
    EXPECT_EQ(with_config(toml, "compare sieve").status, 2);
}

} // namespace
} // namespace bullpen::test::review_test
