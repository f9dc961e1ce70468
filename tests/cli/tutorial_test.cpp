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

// Each step of the page is a whole strategy in C++, the same in Python, and then their score as
// "**TOTAL guesses, at worst N**".
TEST(Tutorial, EachStepScoresWhatThePageSaysInBothLanguagesAndTheThirdBeatsMinimax) {
    const Workspace workspace;
    const std::string page = read_file(source_dir() / "docs/tutorial.md", 100'000);
    std::vector<std::string> files;
    std::vector<std::string> claims;
    for (std::string_view rest = page; rest.find("```cpp\n") != std::string_view::npos;) {
        const std::string step = std::to_string(claims.size());
        files.push_back("cpp" + step + ".cpp");
        workspace.write(files.back(), take_between(rest, "```cpp\n", "```"));
        files.push_back("python" + step + ".py");
        workspace.write(files.back(), take_between(rest, "```python\n", "```"));
        claims.push_back(take_between(rest, "**", "**"));
    }
    ASSERT_EQ(claims.size(), 4);
    files.emplace_back("minimax");
    const json results = workspace.run(files);
    for (std::size_t step = 0; step < claims.size(); ++step) {
        for (const char* language : {"cpp", "python"}) {
            const json row = standing(results, language + std::to_string(step));
            EXPECT_EQ(row.at("total").dump() + " guesses, at worst " + row.at("worst").dump(),
                      claims[step])
                << language;
        }
    }
    EXPECT_LT(standing(results, "cpp2").at("rank"), standing(results, "minimax").at("rank"));
}

} // namespace
} // namespace bullpen::test::tutorial_test
