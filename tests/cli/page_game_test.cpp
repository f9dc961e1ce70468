// The pages' scripts codes.js and game.js agree with the engine about codes and answers.
#include "game/json.hpp"
#include "harness/machine.hpp"
#include "harness/plain_words.hpp"
#include "harness/workspace.hpp"

namespace bullpen::test::page_game_test {
namespace {

std::string page_scripts() {
    std::string scripts;
    for (const char* name : {"dom.js", "codes.js", "game.js"}) {
        scripts += read_file(source_dir() / "engine/report/html/page" / name, std::size_t{1} << 20);
    }
    return scripts;
}

/// Runs the script after the pages' own, with the constant `input`, and returns what it prints.
json run_in_node(const std::string& script, const json& input) {
    const Workspace workspace;
    workspace.write("t.js", page_scripts() + "const input = " + input.dump() + ";\n" + script);
    const Outcome outcome = workspace.shell("node t.js");
    EXPECT_EQ(outcome.err, "");
    return json::parse(outcome.out);
}

/// Plays every code that the script knows through the engine's tree, and prints what it finds.
constexpr const char* replay = R"(
const read = (file) => require('fs').readFileSync(file, 'utf8');
const page = read('out/report.html').replaceAll('&quot;', '"');
const rules = JSON.parse(page.match(/"rules":(\{.*?\})/)[1]);
const { tree } = JSON.parse(read('tree.json'));
let total = 0;
for (const secret of allCodes(rules)) {
  const text = codeText(secret, rules);
  if (whyNoSecret(text, rules) || codeOf(text, rules) !== secret) throw new Error(text);
  for (let node = tree; ++total && node.guess !== text;) {
    if (whyNoFirstGuess(node.guess, rules)) throw new Error(node.guess);
    const answer = score(codeOf(node.guess, rules), secret, rules);
    node = Object.entries(node.answers).find(([key]) => answerOfKey(key, rules) === answer)[1];
  }
}
console.log(JSON.stringify({ total, games: new Set(allCodes(rules)).size }));
)";

TEST(PageScript, ListsReadsAndScoresCodesAsTheEngineDoes) {
    if (!has_tool("node")) {
        GTEST_SKIP();
    }
    for (const std::string rules :
         {"", "length = 3, digits = '9-f', repeats = true",
          "length = 8, digits = 'e-f', repeats = true",
          "length = 3, digits = '0-5', leading_zero = false, free_guesses = true",
          "length = 3, digits = '0-4', repeats = true, answer = 'marks', hard_mode = 'hints'",
          "length = 3, digits = '0-4', repeats = true, cows = 'anywhere'",
          "length = 3, digits = '0-4', answer = 'shared', free_guesses = true",
          "length = 3, digits = '0-4', answer = 'bulls'"}) {
        const Workspace workspace;
        workspace.write("t.toml", "rules = {" + rules + "}\n[[strategy]]\nuse = 'entropy'\n");
        workspace.write("replay.js", page_scripts() + replay);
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

/// For each case, prints the answer in each form, and whether the next guess is legal.
constexpr const char* judge = R"(
console.log(JSON.stringify(input.map(({ rules, lists, cases }) => {
  addWordLists(lists);
  return cases.map(({ guess, secret, next, key, turn }) => {
    const codes = [guess, secret].map((text) => codeOf(typedText(text.toUpperCase(), rules), rules));
    const answer = score(...codes, rules);
    return {
      ids: [answer, answerOfKey(key, rules), answerOf(turn, rules),
            answerOfKey(answerKey(answer, rules), rules)],
      text: answerText(answer, rules),
      marks: markPlaces(...codes, rules).slice(0, rules.length).map((mark) => '-CB'[mark]).join(''),
      is_legal: whyNoGuess(next, [{ guess: codes[0], answer }], rules) === '',
    };
  });
})));
)";

/// The plain answer as a page shows it.
std::string plain_text(const Code& guess, const Code& secret, const Rules& rules) {
    std::string marks = plain_marks(guess, secret, rules.cows_anywhere);
    std::string bulls = std::to_string(std::ranges::count(marks, 'B')) + 'B';
    switch (rules.answer) {
    case Rules::Answers::marks:
        return marks;
    case Rules::Answers::shared:
        return guess == secret ? "correct" : plain_answer(guess, secret, rules);
    case Rules::Answers::bulls:
        return bulls;
    case Rules::Answers::bulls_cows:
        break;
    }
    return bulls + ' ' + std::to_string(std::ranges::count(marks, 'C')) + 'C';
}

/// Returns a game with random cases for `judge`, and what it must print for them.
std::pair<json, json> random_cases(const Rules& kind, bool is_cyrillic, std::mt19937& random) {
    const int length = 2 + int(random() % (kind.answer == Rules::Answers::marks ? 7 : 31));
    const std::vector<Code> words = random_words(random, 40, length, 3, is_cyrillic);
    const GameRules rules(kind, CodeList(words, {}));
    json cases;
    json expected;
    for (int left = 200; left > 0; --left) {
        const Code& guess = words[random() % words.size()];
        const Code& secret = words[random() % words.size()];
        const Code next = left % 5 == 0 ? random_words(random, 1, length, 3, is_cyrillic).front()
                                        : words[random() % words.size()];
        const CodeId guess_id = rules.guess_id(guess).value();
        const AnswerId id = rules.answer(guess_id, rules.secret_id(secret).value());
        cases.push_back({{"guess", guess.text()},
                         {"secret", secret.text()},
                         {"next", next.text()},
                         {"key", rules.answer_text(id, AnswerForm::key)},
                         {"turn", json(history_json({{guess_id, id}}, rules).at(0))}});
        const bool is_known = kind.free_guesses || std::ranges::count(words, next) > 0;
        expected.push_back({{"ids", {id, id, id, id}},
                            {"text", plain_text(guess, secret, kind)},
                            {"marks", plain_marks(guess, secret, kind.cows_anywhere)},
                            {"is_legal", is_known && is_plainly_legal(next, guess, secret, kind)}});
    }
    const json lists{{rules.list()->guesses_fingerprint(), rules.list()->guesses_text()}};
    return {{{"rules", json(rules_for_page(rules))}, {"lists", lists}, {"cases", cases}}, expected};
}

TEST(PageScript, AgreesWithAPlainScorerOnEachKindOfAnswerAndEachHardMode) {
    if (!has_tool("node")) {
        GTEST_SKIP();
    }
    std::mt19937 random(2315);
    json games;
    json expected;
    for (Rules kind : all_kinds_of_play()) {
        for (const int variant : {0, 1, 2, 3}) {
            kind.free_guesses = variant >= 2;
            auto [game, outcomes] = random_cases(kind, variant % 2 == 1, random);
            games.push_back(std::move(game));
            expected.push_back(std::move(outcomes));
        }
    }
    const json found = run_in_node(judge, games);
    ASSERT_EQ(found.size(), games.size());
    for (std::size_t game = 0; game < games.size(); ++game) {
        for (std::size_t index = 0; index < expected[game].size(); ++index) {
            ASSERT_EQ(found[game].at(index), expected[game][index])
                << games[game]["rules"] << games[game]["cases"][index];
        }
    }
}

TEST(PageScript, SaysWhyAGuessIsIllegal) {
    if (!has_tool("node")) {
        GTEST_SKIP();
    }
    const GameRules rules(
        {.answer = Rules::Answers::marks, .hard_mode = Rules::HardMode::strict},
        CodeList({Code("cynic")}, {Code("cecum"), Code("candy"), Code("music"), Code("cubic")}));
    const json found = run_in_node(
        R"(
const { rules, list } = input;
addWordLists({ [rules.words.guesses]: list });
const position = [{ guess: codeOf('cecum', rules), answer: answerOfKey('B-C--', rules) }];
console.log(JSON.stringify(['cynic', 'cyn', 'cynix', 'cinyc', 'music', 'candy', 'cubic']
  .map((text) => whyNoGuess(text, position, rules))));
)",
        {{"rules", json(rules_for_page(rules))}, {"list", rules.list()->guesses_text()}});
    EXPECT_EQ(
        found,
        (json{
            "", "A word has 5 letters, and this has 3.",
            "“cynix” is not in the list of words, and no word there has “x”.",
            "“cinyc” is not in the list of words.",
            "“music” ignores a hint of “cecum” (B-C--): in hard mode, it must have “c” in place 1.",
            "“candy” ignores a hint of “cecum” (B-C--): in hard mode, it must contain “c” 2 times.",
            "“cubic” doesn’t fit the answer to “cecum” (B-C--), as hard mode requires."}));
}

TEST(PageScript, PlaysAGameThatIsTooLargeToList) {
    if (!has_tool("node")) {
        GTEST_SKIP();
    }
    const json rules{{"length", 32},     {"lowest", 0},         {"highest", 35},
                     {"repeats", false}, {"leadingZero", true}, {"codes", nullptr}};
    const json found = run_in_node(R"(
const [guess, secret] = ['0123456789abcdefghijklmnopqrstuv', '0123456789abkjihgfedcwxyzvutsrqp']
  .map((text) => codeOf(text, input));
const answer = score(guess, secret, input);
console.log(JSON.stringify([answer, answerText(answer, input), allCodes(input) ?? null,
  whyNoSecret(codeText(randomSecret(input), input), input)]));
)",
                                   rules);
    // The first 12 places and g and s are bulls. The secret lacks l, m, n and o.
    EXPECT_EQ(found, (json{(14 * 33) + 14, "14B 14C", nullptr, ""}));
}

} // namespace
} // namespace bullpen::test::page_game_test
