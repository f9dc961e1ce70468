#include "course/feedback/turns_html.hpp"

#include "report/wording.hpp"

#include <gtest/gtest.h>

namespace bullpen::test::turns_html_test {
namespace {

std::string html_of_turn(const Rules& kind, const char* guess, const char* secret) {
    const GameRules rules(kind, CodeList({Code(guess), Code(secret)}, {}));
    const CodeId id = rules.guess_id(Code(guess)).value();
    const PackedTurn turn{id, rules.answer(id, rules.secret_id(Code(secret)).value())};
    return course::html_with_turns("<A game>\n" + report::turn_line(1, turn, rules));
}

TEST(FeedbackTurns, MarksBecomeTilesThatCanBeReadAloud) {
    EXPECT_EQ(html_of_turn({.answer = Rules::Answers::marks}, "я<\"", "я\"1"),
              "&lt;A game&gt;\n  1. "
              R"(<span class="tiles" dir="auto" role="img" )"
              R"(aria-label="я&lt;&quot;, я bull, &lt; miss, &quot; cow">)"
              R"(<span class="bull">я</span><span class="miss">&lt;</span>)"
              R"(<span class="cow">&quot;</span></span>  B-C)");
}

TEST(FeedbackTurns, AWordWithoutMarksKeepsItsDirection) {
    EXPECT_EQ(html_of_turn({}, "אב", "בא"), "&lt;A game&gt;\n  1. <bdi>אב</bdi>  0 bulls, 2 cows");
    EXPECT_EQ(html_of_turn({}, "a<", "<a"), "&lt;A game&gt;\n  1. a&lt;  0 bulls, 2 cows");
}

} // namespace
} // namespace bullpen::test::turns_html_test
