#include "harness/workspace.hpp"

namespace bullpen::test::tutorial_test {
namespace {

/// The text between the next `open` and the `close` after it, which `rest` then moves past.
std::string take_between(std::string_view& rest, std::string_view open, std::string_view close) {
    rest = rest.substr(rest.find(open)).substr(open.size());
    const std::string_view inside = rest.substr(0, rest.find(close));
    rest.remove_prefix(inside.size());
    return std::string(inside);
}

/// Each step of the page is a whole strategy in C++, the same in Python, and then their score as
/// "**TOTAL guesses, at worst N**". Returns the results of those, and of the other arguments.
json expect_scores_of_page(const std::string& name, std::size_t steps,
                           std::vector<std::string> arguments) {
    const Workspace workspace;
    const std::string page = read_file(source_dir() / "docs" / name, 100'000);
    std::vector<std::string> claims;
    for (std::string_view rest = page; rest.find("```cpp\n") != std::string_view::npos;) {
        const std::string step = std::to_string(claims.size());
        arguments.push_back("cpp" + step + ".cpp");
        workspace.write(arguments.back(), take_between(rest, "```cpp\n", "```"));
        arguments.push_back("python" + step + ".py");
        workspace.write(arguments.back(), take_between(rest, "```python\n", "```"));
        claims.push_back(take_between(rest, "**", "**"));
    }
    EXPECT_EQ(claims.size(), steps);
    json results = workspace.run(arguments);
    for (std::size_t step = 0; step < claims.size(); ++step) {
        for (const char* language : {"cpp", "python"}) {
            const json row = standing(results, language + std::to_string(step));
            EXPECT_EQ(row.at("total").dump() + " guesses, at worst " + row.at("worst").dump(),
                      claims[step])
                << language;
        }
    }
    return results;
}

TEST(Tutorial, EachStepScoresWhatThePageSaysInBothLanguagesAndTheThirdBeatsMinimax) {
    const json results = expect_scores_of_page("tutorial.md", 4, {"minimax"});
    EXPECT_LT(standing(results, "cpp2").at("rank"), standing(results, "minimax").at("rank"));
}

TEST(Tutorial, TheLastStepForWordleBeatsEntropy) {
    if (!fs::exists(build_dir() / "share/bullpen/words/english.txt")) {
        GTEST_SKIP() << "Bullpen was built without the English lists";
    }
    const json results = expect_scores_of_page(
        "wordle.md", 3, {"--config", source_dir() / "configs/wordle.toml", "entropy"});
    EXPECT_LT(standing(results, "cpp2").at("total"), standing(results, "entropy").at("total"));
}

} // namespace
} // namespace bullpen::test::tutorial_test
