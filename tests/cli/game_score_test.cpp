// A formula that scores each game, in a tournament.
#include "harness/course.hpp"

#include <fmt/format.h>

#include <cmath>
#include <numbers>

namespace bullpen::test::game_score_test {
namespace {

using GameScore = Course;

// `sieve` guesses 1, 2, 3 and 4 in turn, so it needs as many guesses as the secret says.
const std::string four_secrets = "rules = { length = 1, digits = '1-4' }\n";
const std::string sieve = "\n[[strategy]]\nuse = 'sieve'\n";

std::string guessing(const std::string& digits) {
    return "def guess(position):\n    return '" + digits + "'[len(position.history())]\n";
}

TEST_F(GameScore, IsTheMeanOfTheFormulaOverTheGames) {
    // With this limit, the games take 1, 2 and 3 guesses, and the fourth is unsolved.
    const std::map<std::string, double> means{
        {"solved ? 5 * length * colours / sqrt(guesses) : 0",
         (20 + (20 / std::numbers::sqrt2) + (20 / std::numbers::sqrt3)) / 4},
        {"guesses", 2.5},
        {"solved && guesses <= 2", 0.5},
        {"!solved * 8", 2},
        {"guesses != 2 || guesses >= 9", 0.75},
        {"0.5 && 1", 1},
        {"-guesses^2", -7.5},
        {"floor(guesses / 2) + ceil(0.1) + round(1.5e0) + max(1, 2, pow(2, 3))", 12},
        {R"(solved ?\n  1e2 :\n  0)", 75}};
    for (const auto& [formula, mean] : means) {
        const json results = run_config(fmt::format("{}limits.guesses = 3\ngame_score = \"{}\"{}",
                                                    four_secrets, formula, sieve));
        EXPECT_NEAR(standing(results, "sieve").at("game_score"), mean, 1e-12) << formula;
    }
}

TEST_F(GameScore, ASecretCountsAsOftenAsItsFileSays) {
    write("people.csv", "1,3\n4,1\n");
    const json results = run_config(
        four_secrets + "secrets.file = 'people.csv'\ngame_score = '12 / guesses'" + sieve);
    EXPECT_EQ(standing(results, "sieve").at("game_score"), (12 + 12 + 12 + 3) / 4.0);
}

TEST_F(GameScore, TheColoursOfAWordGameAreTheSymbolsOfItsLists) {
    write("words.txt", "cat\ndog\ncot\n");
    const json results =
        run_config("rules.words = 'words.txt'\ngame_score = '10 * length + colours'" + sieve);
    EXPECT_EQ(standing(results, "sieve").at("game_score"), 36);
}

TEST_F(GameScore, AMistakeIsReportedWithItsLineBeforeAnythingPlays) {
    const std::map<std::string, std::string> mistakes{
        {"'5 * (guesses'", "has a mistake"},
        {"''", "has a mistake"},
        {"'5 × guesses'", "has a mistake: in place of ×, write *"},
        {"'guesses ** 2'", "has a mistake: in place of **, write ^"},
        {"'\"12\"'", "has a mistake"},
        {"'colors / guesses'", "did you mean \"colours\"?"},
        {"'solved and 1'", "unknown name \"and\"; a formula has solved, guesses"},
        {"'rnd()'", "unknown name \"rnd\""},
        {"'guesses = 3'", "can't assign"},
        {"'solved ? (guesses=1) : 0'", "can't assign"},
        {"'1 < guesses <= 3'", "two comparisons in a row"},
        {"'solved ? (1 < max(guesses, 2) < 3) : 0'", "two comparisons in a row"},
        {"'0,5'", "several results"},
        {"'solved ? 0,5 : 1'", "has a mistake"},
        {"'1 / (guesses - 37)'", "finite number for a game that is solved in 37 guesses"},
        {"'sqrt(50 - guesses)'", "finite number for an unsolved game"},
        {"'10 ^ (3 * guesses)'", "keep it between"},
        {"5", "put it in quotes"},
        {"'" + std::string(2000, '1') + "'", "longer than the limit"}};
    for (const auto& [formula, message] : mistakes) {
        write("t.toml", fmt::format("{}game_score = {}{}", four_secrets, formula, sieve));
        const Outcome outcome = bullpen({"run", "t.toml"});
        EXPECT_EQ(outcome.status, 2) << formula;
        EXPECT_THAT(outcome.err, HasSubstr("t.toml:2: \"game_score\"")) << formula;
        EXPECT_THAT(outcome.err, HasSubstr(message)) << formula;
    }
    write("t.toml", four_secrets + "rank_by = 'game_score'" + sieve);
    EXPECT_THAT(bullpen({"run", "t.toml"}).err, HasSubstr("t.toml:2: there is no formula"));
    EXPECT_FALSE(fs::exists(path() / "reports"));
}

class RankedByGameScore : public Course {
protected:
    /// `hasty` leaves one secret unsolved, but `slow` solves none at once.
    void SetUp() override {
        write("hasty.py", guessing("12333"));
        write("slow.py", guessing("51234"));
        write("twin.py", guessing("21444"));
    }

    const std::string settings = "rules = { length = 1, digits = '1-5' }\nlimits.guesses = 5\n"
                                 "secrets = ['1', '2', '3', '4']\nrank_by = 'game_score'\n"
                                 "game_score = 'solved ? 60 / guesses : 0'\n";
    const std::string config =
        settings + "strategy = [{use = 'slow.py'}, {use = 'hasty.py'}, {use = 'twin.py'}]\n";
};

TEST_F(RankedByGameScore, TheHighestMeanWinsEvenWithAnUnsolvedGame) {
    const json results = run_config(config);
    EXPECT_EQ(standing(results, "hasty").at("game_score"), (60 + 30 + 20 + 0) / 4.0);
    EXPECT_EQ(standing(results, "slow").at("game_score"), (30 + 20 + 15 + 12) / 4.0);
    EXPECT_EQ(standing(results, "hasty").at("rank"), 1);
    EXPECT_EQ(standing(results, "twin").at("rank"), 1);
    EXPECT_EQ(standing(results, "slow").at("rank"), 3);
    EXPECT_EQ(results["gaps"][0]["difference"], 0);
    EXPECT_EQ(results["gaps"][1]["difference"], 27.5 - 19.25);
    EXPECT_EQ(table("reports/t/standings.csv").at(0).at("game_score"), "27.5");

    const std::string text = succeed({"run", "t.toml", "--only", "slow", "--only", "hasty"}).out;
    EXPECT_THAT(text, testing::ContainsRegex("Strategy +Game score +Score interval +Mean"));
    EXPECT_THAT(text, testing::ContainsRegex("1 +hasty +27.5000 +exact"));
    EXPECT_THAT(read("reports/t/report.html"),
                HasSubstr("hasty ranks first, with a game score of 27.5000."));
    EXPECT_THAT(succeed({"check", "slow.py", "--config", "t.toml"}).out,
                HasSubstr("Its game score is 19.2500"));
}

TEST_F(RankedByGameScore, ShardsAndStoredResultsAgreeAndANewFormulaPlaysNothingAgain) {
    write("t.toml", config);
    succeed({"run", "t.toml", "--shard", "0/2"});
    succeed({"run", "t.toml", "--shard", "1/2"});
    const json results = run({"t.toml"});
    EXPECT_EQ(results["standings"][0]["game_score"], 27.5);
    const std::string page = read("reports/t/report.html");
    shell("rm reports/t/report.html");
    succeed({"report", "reports/t"});
    EXPECT_EQ(read("reports/t/report.html"), page);

    const Outcome again = shell("sed -i 's|60 / guesses|1|' t.toml; bullpen run t.toml");
    EXPECT_THAT(again.err, HasSubstr("Reused 3 of 3"));
    EXPECT_THAT(again.out, testing::ContainsRegex("1 +slow +1.0000"));
}

TEST_F(RankedByGameScore, AClassLeaderboardAddsUpTheTrials) {
    write("a.toml", settings + "[[criterion]]\nmetric = 'mean'\nfull = 1\npoints = 1\n"
                               "limits.guesses = 2\n");
    shell("mkdir class; mv slow.py hasty.py class");
    grade();
    const std::string page = read("out/leaderboard.html");
    EXPECT_THAT(page, HasSubstr("Ranked by the highest game score"));
    EXPECT_THAT(page, testing::ContainsRegex("<td>27.5000</td><td>22.5000</td><td>50.0000</td>.*"
                                             "<td>19.2500</td><td>7.5000</td><td>26.7500</td>"));
}

// A formula that is a straight line has the mean's interval and p-value, on another scale.
TEST_F(GameScore, HasIntervalsAndGapsForSamplesAndForRandomPlay) {
    const std::string games = "rules = { length = 3, digits = '1-6' }\nsecrets = 30\nrounds = 4\n"
                              "game_score = '100 - 3 * guesses'\n";
    for (const std::string other : {"entropy", "random-consistent"}) {
        const std::string entries = fmt::format("{}[[strategy]]\nuse = '{}'\n", sieve, other);
        const json by_mean = run_config(games + entries);
        const json by_score = run_config(fmt::format("{}rank_by = 'game_score'{}", games, entries));
        for (const json& row : by_score["standings"]) {
            for (const int end : {0, 1}) {
                EXPECT_NEAR(row.at("game_score_interval").at(end),
                            100 - (3 * row.at("interval").at(1 - end).get<double>()), 1e-8);
            }
        }
        const json& gap = by_mean["gaps"][0];
        EXPECT_NEAR(by_score["gaps"][0]["difference"], 3 * gap["difference"].get<double>(), 1e-9);
        EXPECT_NEAR(by_score["gaps"][0]["p_value"], gap["p_value"], 1e-8);
    }
}

TEST_F(GameScore, ScoresThatAreAllEqualHaveNoIntervalAndNoSignificantGap) {
    write("t.toml", "rules = { length = 3, digits = '1-6' }\nsecrets = 30\nrounds = 3\n"
                    "game_score = '0.1'\nrank_by = 'game_score'\n"
                    "strategy = [{use = 'sieve'}, {use = 'random-consistent'}]");
    const json results = run({"t.toml"});
    for (const json& row : results["standings"]) {
        EXPECT_EQ(row.at("game_score"), 0.1);
        EXPECT_EQ(row.at("game_score_interval"), nullptr);
    }
    EXPECT_EQ(results["gaps"][0]["significance"], "unknown");
    EXPECT_THAT(succeed({"run", "t.toml"}).out, HasSubstr("The gap between the game scores of"));
}

} // namespace
} // namespace bullpen::test::game_score_test
