#include "course/feedback/turns_html.hpp"

#include <gtest/gtest.h>

namespace bullpen::test::turns_html_test {
namespace {

std::string html_of_turn(const author::ShownTurn& turn) {
    return course::html_with_turns({.body = "<A game>\nits turn\n", .turns = {{1, turn}}});
}

TEST(FeedbackTurns, MarksBecomeTilesThatCanBeReadAloud) {
    EXPECT_EQ(html_of_turn({1, "я<\"", "B-C", true}),
              "&lt;A game&gt;\n    1. "
              R"(<span class="tiles" dir="auto" role="img" )"
              R"(aria-label="я&lt;&quot;, я bull, &lt; miss, &quot; cow">)"
              R"(<span class="bull">я</span><span class="miss">&lt;</span>)"
              R"(<span class="cow">&quot;</span></span>  B-C)");
}

TEST(FeedbackTurns, AWordWithoutMarksKeepsItsDirection) {
    EXPECT_EQ(html_of_turn({1, "א<", "0 bulls, 2 cows"}),
              "&lt;A game&gt;\n    1. <bdi>א&lt;</bdi>  0 bulls, 2 cows");
}

TEST(FeedbackTurns, AMessageThatLooksLikeATurnStaysText) {
    EXPECT_EQ(course::html_with_turns({.body = "    1. crane  BBBBB\n"}), "    1. crane  BBBBB");
}

} // namespace
} // namespace bullpen::test::turns_html_test
