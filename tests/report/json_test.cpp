#include "example.hpp"
#include "report/formats.hpp"
#include "support/version.hpp"

#include <gtest/gtest.h>
#include <nlohmann/json.hpp>

namespace bullpen::test::json_test {
namespace {

using namespace sandbox;
using namespace config;
using namespace standings;
using namespace report;

using nlohmann::json;

json parsed(const Results& results) {
    return json::parse(as_json(results));
}

TEST(ResultsJson, NamesItsFormatAndListsEachMatchOnce) {
    json results = parsed(example());
    EXPECT_EQ(results["format"], 1);
    EXPECT_EQ(results["version"], std::string(version()));
    EXPECT_EQ(results["title"], "Tournament");
    EXPECT_EQ(results["matches"], json::array({"aa", "bb", "cc"}));
    EXPECT_TRUE(as_json(example()).ends_with("}\n"));
}

TEST(ResultsJson, SettingsHaveTheKeysOfATournamentFile) {
    EXPECT_EQ(parsed({})["settings"], R"({
        "seed": "0", "rounds": 1, "secrets": "all", "sandbox": "auto", "rank_by": "mean",
        "rules": {"length": 4, "digits": "0-9", "repeats": false, "leading_zero": true},
        "limits": {"guesses": 50, "move_seconds": 5, "match_seconds": 120, "memory_mib": 1024}
    })"_json);

    json sampled = parsed({.settings = {.secrets = Sample{30}, .sandbox = SandboxMode::off}});
    EXPECT_EQ(sampled["settings"]["secrets"], 30);
    EXPECT_EQ(sampled["settings"]["sandbox"], "off");
    const std::vector secrets{pack(Code("0123")), pack(Code("4356"))};
    json listed = parsed({.settings = {.secrets = secrets}});
    EXPECT_EQ(listed["settings"]["secrets"], json::array({"0123", "4356"}));
}

TEST(ResultsJson, AStandingHasItsFiguresAndItsOrigin) {
    EXPECT_EQ(parsed(example())["standings"][0], R"({
        "rank": 1, "name": "first", "status": "played", "reason": null, "rounds": 1, "games": 4,
        "unsolved": 0, "total": 7, "mean": 1.75, "precision": "exact", "interval": null,
        "worst": 2, "histogram": [1, 3], "cpu_seconds": 0.25, "faults": {}, "fault_details": [],
        "random": false, "repeats": true, "method": "plugin",
        "author": "Team 1", "description": "Guesses well",
        "options": {"opening": "1234"}, "plugin_hash": "ff", "matches": ["cc"],
        "duel_score": 0.75, "above_optimum": null, "review": null,
        "game_score": null, "game_score_interval": null
    })"_json);
}

TEST(ResultsJson, GivesCpuTimeToTheMicrosecondAsTheCsvDoes) {
    Standing standing = winner("timed");
    standing.record.cpu_seconds = 0.1 + 0.2000014;
    EXPECT_EQ(parsed(only(standing))["standings"][0]["cpu_seconds"], 0.300001);
    EXPECT_NE(as_csv(only(standing)).find(",0.300001,"), std::string::npos);
}

TEST(ResultsJson, OnlyAnEstimateHasAnInterval) {
    json standings = parsed(example())["standings"];
    EXPECT_EQ(standings[1]["precision"], "estimated");
    EXPECT_EQ(standings[1]["interval"], json::array({1.5, 2.5}));
    EXPECT_EQ(standings[2]["precision"], "unknown");
    EXPECT_EQ(standings[2].at("interval"), nullptr);
}

TEST(ResultsJson, FaultsAreCountedByVerdictAndGivenInDetail) {
    json standing = parsed(example())["standings"][2];
    EXPECT_EQ(standing["faults"], R"({"out_of_guesses": 1, "error": 2})"_json);
    EXPECT_EQ(standing["fault_details"].size(), 2);
    EXPECT_EQ(standing["fault_details"][0], R"({
        "verdict": "error", "message": "no idea",
        "history": [{"guess": "0123", "bulls": 0, "cows": 1}], "secret": "1456", "games": 1,
        "round": 1, "command": "bullpen play shaky --secret 1456"
    })"_json);
}

TEST(ResultsJson, AnEntryThatDidNotPlayHasAReasonAndNullFigures) {
    EXPECT_EQ(parsed(example())["standings"][3], R"({
        "rank": null, "name": "typo", "status": "broken", "reason": "\nno main\r\nat all",
        "rounds": null, "games": null, "unsolved": null, "total": null, "mean": null,
        "precision": null, "interval": null, "worst": null, "histogram": null,
        "cpu_seconds": null, "faults": {}, "fault_details": [], "random": false, "repeats": true,
        "method": null, "author": "",
        "description": "", "options": {}, "plugin_hash": "", "matches": [], "duel_score": null,
        "above_optimum": null, "review": null, "game_score": null, "game_score_interval": null
    })"_json);
}

TEST(ResultsJson, KeepsNamesAsTheyAreButEscapesControlCharacters) {
    const std::string name = "=公牛 \"🐂\"\n\x1b\x7f\u009b";
    EXPECT_EQ(parsed(only(winner(name)))["standings"][0]["name"], name);
    EXPECT_EQ(as_json(only(winner(name))).find_first_of("\x1b\x7f\x9b"), std::string::npos);
}

TEST(ResultsJson, ReplacesBytesThatAreNotUtf8) {
    Standing standing = winner("caf\xe9!");
    standing.record.options = {{"\xff", "\xe5\x85"}};
    json written = parsed(only(standing))["standings"][0];
    EXPECT_EQ(written["name"], "caf\ufffd!");
    EXPECT_EQ(written["options"], R"({"\ufffd": "\ufffd"})"_json);
}

} // namespace
} // namespace bullpen::test::json_test
