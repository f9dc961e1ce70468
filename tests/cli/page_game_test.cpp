// The pages' script game.js agrees with the engine about codes and answers.
#include "harness/machine.hpp"
#include "harness/workspace.hpp"

namespace bullpen::test::page_game_test {
namespace {

/// Plays every code that the script knows through the engine's tree, and prints what it finds.
constexpr const char* replay = R"(
const read = (file) => require('fs').readFileSync(file, 'utf8');
const page = read('out/report.html').replaceAll('&quot;', '"');
const rules = JSON.parse(page.match(/"rules":(\{.*?\})/)[1]);
const { tree } = JSON.parse(read('tree.json'));
let total = 0;
for (const secret of allCodes(rules)) {
  if (parseCode(codeText(secret, rules), rules) !== secret) throw new Error(String(secret));
  for (let node = tree; ++total && codeOf(node.guess) !== secret;) {
    const answer = score(parseCode(node.guess, guessRulesOf(rules)), secret, rules);
    const marks = marksOf(node.guess, codeText(secret, rules));
    const [bulls, cows] = ['bull', 'cow'].map((kind) => marks.filter((mark) => mark === kind).length);
    if (answerOfKey(answerKey(answer)) !== answerOf({ bulls, cows })) throw new Error(node.guess);
    node = node.answers[`${bulls},${cows}`];
  }
}
console.log(JSON.stringify({ total, games: new Set(allCodes(rules)).size }));
)";

TEST(PageScript, ListsReadsAndScoresCodesAsTheEngineDoes) {
    if (!has_tool("node")) {
        GTEST_SKIP();
    }
    const std::string script =
        read_file(source_dir() / "engine/report/html/page/game.js", std::size_t{1} << 20);
    for (const std::string rules :
         {"", "length = 3, digits = '9-f', repeats = true",
          "length = 8, digits = 'e-f', repeats = true",
          "length = 3, digits = '0-5', leading_zero = false, free_guesses = true"}) {
        const Workspace workspace;
        workspace.write("t.toml", "rules = {" + rules + "}\n[[strategy]]\nuse = 'entropy'\n");
        workspace.write("replay.js", script + replay);
        const json row =
            json::parse(workspace.succeed({"run", "t.toml", "--out", "out", "--format", "json"})
                            .out)["standings"][0];
        workspace.succeed({"tree", "entropy", "--config", "t.toml", "--out", "tree.json"});
        const Outcome outcome = workspace.shell("node replay.js");
        ASSERT_EQ(outcome.status, 0) << rules << outcome.err;
        EXPECT_EQ(json::parse(outcome.out),
                  (json{{"total", row["total"]}, {"games", row["games"]}}))
            << rules;
    }
}

} // namespace
} // namespace bullpen::test::page_game_test
