// A codemaker with habits. With the digits 1-3, the sieve needs N guesses for the secret N.
#include "harness/course.hpp"
#include "harness/entries.hpp"

namespace bullpen::test::counted_secrets_test {
namespace {

const std::string habits =
    "secrets = {file = 'people.csv'}\nrules = {length = 1, digits = '1-3'}\n";

class Habits : public Course {
protected:
    Habits() { write("people.csv", "1,2\n2,3\n3,5\n"); }

    Outcome read_classic(const std::string& content) const {
        write("c.csv", content);
        write("c.toml", "secrets.file = 'c.csv'");
        return bullpen({"run", "c.toml", "sieve", "--format", "json"});
    }
};

TEST_F(Habits, FiguresAndDuelsWeighEachGameByItsCount) {
    const std::string toml =
        habits + bundled("sieve") + entry("high", "naughty", "where = '0', guess = '3'");
    const json results = run_config(toml);
    const json sieve = standing(results, "sieve");
    EXPECT_EQ(sieve.at("games"), 10);
    EXPECT_EQ(sieve.at("total"), 23);
    EXPECT_EQ(sieve.at("histogram"), json({2, 3, 5}));
    EXPECT_EQ(standing(results, "high").at("histogram"), json({5, 2, 3}));
    EXPECT_EQ(standing(results, "high").at("rank"), 1);
    // Of 100 pairs it wins 5 * 8 + 2 * 5, and draws 5 * 2 + 2 * 3 + 3 * 5.
    EXPECT_NEAR(results.at("duels").at("high").at("sieve"), 0.655, 1e-12);
    EXPECT_EQ(results.at("optimum"), nullptr);
    const std::string page = read("reports/t/report.html");
    ASSERT_EQ(bullpen({"report", "reports/t"}).status, 0);
    EXPECT_TRUE(read("reports/t/report.html") == page);

    write("people.csv", "1,9\n2\n3\n");
    const Outcome again = bullpen({"run", "t.toml", "--format", "json"});
    EXPECT_THAT(again.err, HasSubstr("Reused 2 of 2"));
    EXPECT_EQ(standing(json::parse(again.out), "sieve").at("total"), 14);
}

TEST_F(Habits, UnsolvedGamesAndFaultsHaveTheirCounts) {
    const json row =
        standing(run_config(habits + entry("shaky", "naughty", "does = 'throw'")), "shaky");
    EXPECT_EQ(row.at("unsolved"), 8);
    EXPECT_EQ(row.at("total"), 2 + (8 * 51));
    EXPECT_EQ(row.at("fault_details").at(0).at("games"), 8);
}

TEST_F(Habits, GamesThatFormSeveralTreesHaveTheirCounts) {
    write("people.csv", "01,1000\n12,100\n23,10\n30,1\n");
    write("dice.py", "import random\nfor code in random.sample(['01', '12', '23', '30'], 4):\n"
                     "    print(code); input(); input()\n");
    const json row =
        standing(run_config("secrets.file = 'people.csv'\nrules = {length = 2, digits = '0-3'}\n"
                            "console.copy = false\nrounds = 3",
                            {"dice.py"}),
                 "dice");
    EXPECT_EQ(row.at("games"), 3333);
    EXPECT_EQ(row.at("unsolved"), 0);
}

TEST_F(Habits, AStrategyReadsTheFileOnlyIfItIsGiven) {
    write("peek.c",
          "#include <bullpen/plugin.h>\n#include <stdio.h>\n"
          "static bullpen_status guess(const bullpen_position* p, bullpen_code* out) {\n"
          "    size_t n; const bullpen_code* left = p->candidates(p, &n);\n"
          "    *out = left[fopen(\"people.csv\", \"r\") ? n - 1 : 0]; return BULLPEN_OK; }\n"
          "const bullpen_plugin bullpen_entry = {1, sizeof(bullpen_plugin), 0, 0, guess};\n");
    const json results = run_config(
        habits + "[[strategy]]\nuse = 'peek.c'\n"
                 "[[strategy]]\nuse = 'peek.c'\nname = 'given'\nfiles = ['people.csv']\n");
    EXPECT_EQ(standing(results, "given").at("total"), 17);
    if (results.at("sandbox").at("landlock")) {
        EXPECT_EQ(standing(results, "peek").at("total"), 23);
    }
}

TEST_F(Habits, CriteriaWeighTheGamesAndStudentsGetTheFileOnlyIfItIsProvided) {
    const std::string rubric = "[[criterion]]\nmetric = 'mean'\nfull = 2\nzero = 3\npoints = 10\n";
    write("a.toml", habits + rubric);
    hand_in("class/ada.so", "sieve");
    grade();
    EXPECT_EQ(std::stod(grades().at("ada")), 7);
    const Outcome copy = shell("bullpen handout a.toml");
    EXPECT_THAT(copy.out, HasSubstr("secrets = \"all\""));
    EXPECT_THAT(copy.err, HasSubstr("doesn't have your file of secrets"));
    EXPECT_THAT(
        shell("bullpen autograder a.toml >/dev/null 2>&1; unzip -p autograder.zip 'secrets-1.csv'")
            .out,
        "1,2\n2,3\n3,5\n");
    write("a.toml", habits + "assignment.provide = ['people.csv']\n" + rubric);
    EXPECT_THAT(shell("bullpen handout a.toml").out,
                testing::ContainsRegex("secrets.file = .people.csv."));
}

// The optimum guesses 3, 2 and 1, for 5 + 6 + 6 = 17 guesses. After 1, the best is 3 and then 2.
TEST_F(Habits, AReviewCountsEachSecretAsOftenAsTheFileSays) {
    write("a.toml", habits);
    const std::string command = "bullpen review sieve --config a.toml";
    const json review = json::parse(shell(command + " --format json").out);
    EXPECT_EQ(review.at("total"), 23);
    EXPECT_EQ(review.at("optimum"), 17);
    EXPECT_EQ(review.at("basis"), "listed");
    EXPECT_EQ(review.at("mistakes").at(0).at("loss"), 4);
    EXPECT_EQ(review.at("mistakes").at(1), json::parse(R"({
        "history": [{"guess": "1", "bulls": 0, "cows": 0}], "guess": "2", "best": "3", "games": 8,
        "loss": 2, "candidates": 2, "first_candidates": ["3", "2"], "first_counts": [5, 3],
        "guess_parts": {"0,0": 5, "1,0": 3}, "best_parts": {"0,0": 3, "1,0": 5}})"));
    EXPECT_THAT(shell(command).out,
                testing::AllOf(HasSubstr("takes 23 guesses for 10 games, and the optimum is 17."),
                               HasSubstr("Candidates: 3×5 2×3 1×2\n")));

    write("people.csv", "1,5\n2,3\n3,2\n"); // The tree is the same, but its review isn't.
    EXPECT_THAT(shell(command).out, HasSubstr("It plays perfectly."));
    write("a.toml", "secrets = ['3']\nrules = {length = 1, digits = '1-3'}\n");
    EXPECT_THAT(shell(command).out, HasSubstr("takes 3 guesses for 1 game, and the optimum is 1."));
    EXPECT_EQ(json::parse(shell("bullpen tree sieve --config a.toml").out).at("total"), 6);
}

TEST_F(Habits, UnsolvedGamesHaveTheirCountsInReviewsAndComparisons) {
    write("a.toml", habits + entry("shaky", "naughty", "does = 'throw'"));
    const std::string flags = " --config a.toml --format json";
    EXPECT_EQ(json::parse(shell("bullpen review shaky" + flags).out).at("loss"), 2 + (8 * 51) - 17);
    const Outcome compared = shell("bullpen compare shaky sieve" + flags);
    EXPECT_THAT(compared.err, HasSubstr("leaves 8 games unsolved"));
    EXPECT_EQ(json::parse(compared.out).at("totals"), json({2 + (8 * 51), 23}));
}

TEST_F(Habits, AComparisonCountsEachSecretAsOftenAsTheFileSays) {
    write("a.toml", habits + entry("high", "naughty", "where = '1', guess = '3'"));
    const std::string command = "bullpen compare sieve high --config a.toml";
    EXPECT_EQ(json::parse(shell(command + " --format json").out), json::parse(R"({
        "names": ["sieve", "high"], "totals": [23, 21], "draws": 2,
        "partings": [{"history": [{"guess": "1", "bulls": 0, "cows": 0}], "games": 8,
                      "guesses": ["2", "3"], "totals": [21, 19]}],
        "wins": [[{"secret": "2", "guesses": [2, 3], "count": 3}],
                 [{"secret": "3", "guesses": [3, 2], "count": 5}]]})"));
    EXPECT_THAT(shell(command).out, HasSubstr("high finds 1 secret sooner, in 5 games."));
}

TEST_F(Habits, TheLossesOfCheckAndOfARunUseTheCounts) {
    const json results = run_config(habits + bundled("sieve"), {"--review"});
    EXPECT_EQ(standing(results, "sieve").at("review").at("loss"), 23 - 17);
    const std::string page = read("reports/t/report.html");
    ASSERT_EQ(bullpen({"report", "reports/t"}).status, 0);
    EXPECT_TRUE(read("reports/t/report.html") == page);
    EXPECT_THAT(shell("bullpen check sieve --config t.toml").out,
                HasSubstr("it loses 6 guesses at 2 positions"));
}

TEST_F(Habits, AStoredReviewThatNamesNoBasisIsNotShownAsIfItUsedTheCounts) {
    run_config(habits + bundled("sieve"), {"--review"});
    json stored = json::parse(read("reports/t/results.json"));
    stored.at("standings").at(0).at("review").erase("basis");
    write("reports/t/results.json", stored.dump());
    ASSERT_EQ(bullpen({"report", "reports/t"}).status, 0);
    EXPECT_TRUE(read("reports/t/report.html").find("a game for each candidate") !=
                std::string::npos);
}

TEST_F(Habits, APersonsGameIsReviewedByTheCountsUnlessItsSecretIsNeverChosen) {
    write("a.toml", habits);
    const std::vector<std::string> play{"play", "--config", "a.toml", "--secret", "1"};
    EXPECT_THAT(bullpen(play, "1\n").out, HasSubstr("Guess 1 loses 0.400 guesses on average"));
    write("people.csv", "2,3\n3,5\n");
    EXPECT_THAT(bullpen(play, "1\n").out, HasSubstr("You played perfectly."));
}

TEST_F(Habits, ARowWhoseNameBeginsWithAHashKeepsASecretThatHasLetters) {
    write("c.csv", "name,secret\n#1 fan,12a3\n# a comment, with a comma\nAda,1234\n");
    const json results =
        run_config("secrets.file = 'c.csv'\nrules.digits = '1-a'\n" + bundled("sieve"));
    EXPECT_EQ(results.at("settings").at("secrets").at("codes"), json({"1234", "12a3"}));
}

TEST_F(Habits, AFileAsPeopleSaveItGivesTheSameSecrets) {
    for (const std::string content :
         {"0123,2\n4567,1\n", "\ufeffCode;Count\r\n0123;2,0\r\n\r\n;\r\n4567;1\r\n",
          "4567\n0123\n0123\n", "Survey of 2026\nsecret\tcount\n0123\t2\n4567\t\n8901\t0",
          "# ours\n0123 2\n '4567  1 \n", "\"0123\",\"2\"\r\"4567\",\"1\"\r",
          "name,count,secret\nAda,2,0123\nBo,1,4567\n",
          "name,secret\nAda Lee,0123\n#1 fan,4567\n# a comment\nCy,0123\n",
          "id,secret\n1023,0123\n1024,4567\n1025,0123\n", "#,secret,count\n1,0123,2\n2,4567,1\n",
          "secret,votes\n0123,2\n4567,1\n", "密码,次数\n0123,2\n4567,1", "0123,0.2E+01\n4567,1e0\n",
          "0123,2.0\n4567,1.0000\n8901,0.000\n",
          "#NOTE\n#N/A means nothing here\n#2026/01/01\n#8901,5\n####\n0123,2.00\n4567\n",
          "name,date,secret\n#N/A,01.02.2026,0123\nBo,,0123\nCy,#REF!,4567\n"}) {
        const Outcome outcome = read_classic(content);
        ASSERT_EQ(outcome.status, 0) << content << outcome.err;
        EXPECT_EQ(json::parse(outcome.out).at("settings").at("secrets"),
                  R"({"codes": ["0123", "4567"], "counts": [2, 1]})"_json)
            << content;
    }
}

TEST_F(Habits, AMistypedFirstSecretOfLettersIsNotTakenForATitle) {
    const auto read_letters = [&](int length, const std::string& content) {
        write("c.csv", content);
        write("c.toml", "secrets.file = 'c.csv'\nlimits.guesses = 1\n"
                        "[rules]\ndigits = 'a-y'\nrepeats = true\nlength = " +
                            std::to_string(length));
        return bullpen({"run", "c.toml", "random-consistent"});
    };
    for (const std::string first : {"ABCDEFGHIJK", "abcdefghijklm", "zbcdefghijkl", "abcdefghij"}) {
        EXPECT_THAT(read_letters(12, first + "\nabcdefghijkl\n").err,
                    HasSubstr("c.csv:1: the secret \"" + first));
    }
    EXPECT_EQ(read_letters(12, "Mastermind\nHidden secrets\nabcdefghijkl\n").status, 0);
    EXPECT_EQ(read_letters(6, "secret,count\nabcdef,2\n").status, 0);
    EXPECT_EQ(read_letters(6, "Secrets\nabcdef\n").status, 0);
}

TEST_F(Habits, ABadFileIsRefusedWithItsLine) {
    for (const auto& [content, message] : std::vector<std::pair<std::string, std::string>>{
             {"4567,1\n123,2\n",
              "c.csv:2: the secret \"123\" has 3 digits, not 4; a spreadsheet drops leading zeros"},
             {"code\n\n1123\n", "c.csv:3: the secret \"1123\" repeats the digit 1"},
             {"12x4\n0123\n", "c.csv:1: the secret \"12x4\""},
             {"abcd\n0123\n", "c.csv:1: the secret \"abcd\""},
             {"1.23457E+19\n0123\n", "c.csv:1: the secret \"1.23457E+19\" is a number that a"},
             {"0123,-2\n", "c.csv:1: the count \"-2\" is negative"},
             {"0123,1.5\n", "c.csv:1: the count \"1.5\" must be a whole number"},
             {"0123;1,000\n", "c.csv:1: the count \"1,000\" must be a whole number"},
             {"0123,1,000\n", "c.csv:1: a line holds one secret"},
             {"0123,99999999999999999999999\n", "c.csv:1: the counts add up to more than"},
             {"votes,secret\n2,0123\n", "c.csv:2: the column \"votes\" holds numbers"},
             {"When,Who,Choice\n2026/01/01,Ann,0123\n", "c.csv:2: a line holds one secret"},
             {"0123,5\nTotal,5\n", "c.csv:2: the secret \"Total\" is not a row of digits"},
             {"0123,2\n#N/A,5\n", "c.csv:2: \"#N/A\" is a spreadsheet's error value"},
             {"#N/A\n0123\n", "c.csv:1: \"#N/A\" is a spreadsheet's error value"},
             {"0123 2\n#REF! 5\n", "c.csv:2: \"#REF!\" is a spreadsheet's"},
             {"0123,#DIV/0!\n", "c.csv:1: \"#DIV/0!\" is a spreadsheet's"},
             {"0123;2\n#NV;1\n", "c.csv:2: \"#NV\" is a spreadsheet's"},
             {"0123;2\n#Н/Д;1\n", "c.csv:2: \"#Н/Д\" is a spreadsheet's"},
             {"Err:502\n0123\n", "c.csv:1: \"Err:502\" is a spreadsheet's"},
             {"name,secret\nAda,0123\n#1 fan,#NAME?\n", "c.csv:3: \"#NAME?\" is a spreadsheet's"},
             {"votes,secret\n12.0,0123\n", "c.csv:2: the column \"votes\" holds numbers"},
             {"oops!,12.0\n0123,1.0\n", "c.csv:1: the secret \"oops!\""},
             {"0123,12.000\n", "c.csv:1: the count \"12.000\" must be a whole number"},
             {"name,secret,count\nAda,0123,5\nTotal,,5\n", "c.csv:3: this row has no secret"},
             {"0123,0\n", "no secret is ever chosen"},
             {"", "no secret is ever chosen"}}) {
        const Outcome outcome = read_classic(content);
        EXPECT_EQ(outcome.status, 2) << content;
        EXPECT_THAT(outcome.err, HasSubstr(message));
    }
}

} // namespace
} // namespace bullpen::test::counted_secrets_test
