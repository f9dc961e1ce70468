#include "game/digits.hpp"
#include "game/tree_file/reader.hpp"
#include "game/tree_file/writer.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <nlohmann/json.hpp>

#include <sstream>

namespace bullpen::tree_file_test {
namespace {

using Probabilities = std::map<std::string, double>;

constexpr Rules one_or_two{.length = 1, .lowest = 1, .highest = 2};

Tree guesses_in_turn(const char* first, const char* second) {
    return {{.games = 2, .guess = pack(Code(first)), .solves = true},
            {.games = 1, .guess = pack(Code(second)), .answer = answer_id({0, 0}), .solves = true}};
}

CodemakerFile codemaker_in(const std::string& text) {
    std::istringstream file(text);
    return read_codemaker_file(file, "mix.json");
}

CodebreakerFile codebreaker_in(const std::string& text) {
    std::istringstream file(text);
    return read_codebreaker_file(file, "mix.json", one_or_two);
}

std::string file_with(const std::string& fields) {
    return R"({"format": 1, "rules": {"length": 1, "digits": "1-2"}, )" + fields + '}';
}

TEST(TreeFile, BothPlayersReadWhatWasWritten) {
    const Tree up = guesses_in_turn("1", "2");
    const Probabilities secrets{{"1", 0.125}, {"2", 0.875}};
    const std::string text =
        tree_file(tree_file_head(one_or_two, score_tree(up, 0)), up, one_or_two,
                  {{0.75, up}, {0.25, guesses_in_turn("2", "1")}}, secrets);
    EXPECT_EQ(codemaker_in(text).rules.fields, one_or_two);
    EXPECT_EQ(codemaker_in(text).mix, secrets);

    const CodebreakerFile read = codebreaker_in(text);
    EXPECT_EQ(read.tree.at(child_of(read.tree, 0, answer_key("0,0"))).guess.text(), "2");
    ASSERT_EQ(read.mix.size(), 2);
    EXPECT_EQ(read.mix.back().first, 0.25);
    EXPECT_EQ(read.mix.back().second.front().guess.text(), "2");
}

TEST(TreeFile, EachPlayerSkipsTheOthersFields) {
    EXPECT_EQ(codebreaker_in(file_with(R"("codemaker": [7], "tree": {"guess": "1"})")).tree.size(),
              1);
    EXPECT_EQ(
        codemaker_in(file_with(R"("tree": [7], "codebreaker": {}, "codemaker": {"2": 1})")).mix,
        (Probabilities{{"2", 1}}));
}

TEST(TreeFile, TheCodemakersMixMayHaveAByteOrderMarkCapitalsAndSpaces) {
    EXPECT_EQ(codemaker_in("\ufeff" + file_with(R"("Codemaker": {" 2 ": 1})")).mix,
              (Probabilities{{"2", 1}}));
}

TEST(TreeFile, AWrongMixOfTheCodemakerIsExplained) {
    const std::map<std::string, std::string> causes{
        {R"("tree": {"guess": "1"})", R"(it has no "codemaker")"},
        {R"("codemaker": [1])", R"("codemaker" must be an object)"},
        {R"("codemaker": {"1": "all"})", R"("1" must be a number)"},
        {R"("codemaker": {"123456789012345678901234567890123": 1})", R"(the secret "123456789)"},
        {R"("codemaker": {"3": 1})",
         R"(the secret 3 in "codemaker" isn't 1 distinct digit from 1-2)"},
        {R"("codemaker": {"1": -1, "2": 2})", "the secret 1 needs a probability from 0 to 1"},
        {R"("codemaker": {"1": 0.5})", R"(the probabilities in "codemaker" don't add up to 1)"}};
    for (const auto& cause : causes) {
        EXPECT_THAT([&] { codemaker_in(file_with(cause.first)); },
                    testing::ThrowsMessage<std::runtime_error>(
                        testing::StartsWith("mix.json: " + cause.second)));
    }
}

} // namespace
} // namespace bullpen::tree_file_test
