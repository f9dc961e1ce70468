#include "support/text.hpp"

#include <gtest/gtest.h>

namespace bullpen::text_test {
namespace {

using namespace std::string_literals;

// As bytes, since linters refuse a string literal that reorders text.
const std::string right_to_left_override{'\xe2', '\x80', '\xae'};

TEST(Printable, LeavesTextOfAnyScriptAlone) {
    EXPECT_EQ(printable("Zoë 公牛 бык שור 🐂 a\\b"), "Zoë 公牛 бык שור 🐂 a\\b");
}

TEST(Printable, SpellsOutWhatATerminalWouldObey) {
    EXPECT_EQ(printable("\x1b[2J\r\n\t\x7f\0"s), R"(\x1b[2J\x0d\n\x09\x7f\x00)");
    EXPECT_EQ(printable("\u009b\u2028"), R"(\xc2\x9b\xe2\x80\xa8)");
    EXPECT_EQ(printable(right_to_left_override), R"(\xe2\x80\xae)");
}

TEST(Printable, SpellsOutEachByteThatIsNotUtf8) {
    EXPECT_EQ(printable("caf\xe9!"), R"(caf\xe9!)");
    EXPECT_EQ(printable("\xc0\xaf"), R"(\xc0\xaf)");         // an overlong "/"
    EXPECT_EQ(printable("\xed\xa0\x80"), R"(\xed\xa0\x80)"); // a surrogate
    EXPECT_EQ(printable("\xe5\x85"), R"(\xe5\x85)");         // cut short
}

TEST(Printable, ChangesNothingTheSecondTime) {
    EXPECT_EQ(printable(printable("\x1b\n\xff")), R"(\x1b\n\xff)");
}

TEST(PrintableLines, KeepsOnlyLineBreaksAndTabs) {
    EXPECT_EQ(printable_lines("a\n\tb\r\x1b"), "a\n\tb\\x0d\\x1b");
}

// The widths are those of `wc -L` in a UTF-8 locale.
TEST(DisplayWidth, CountsColumnsAsATerminalDoes) {
    EXPECT_EQ(display_width(""), 0);
    EXPECT_EQ(display_width("бык"), 3);
    EXPECT_EQ(display_width("公牛"), 4);
    EXPECT_EQ(display_width("🐂"), 2);
    EXPECT_EQ(display_width("Zoe\u0308"), 3);
    EXPECT_EQ(display_width("हिंदी"), 4);
    EXPECT_EQ(display_width("\u1112\u1161\u11ab"), 2); // 한, decomposed
}

TEST(ShellWord, QuotesOnlyWhereAShellNeedsIt) {
    EXPECT_EQ(shell_word("dir/my-1.cpp"), "dir/my-1.cpp");
    EXPECT_EQ(shell_word(""), "''");
    EXPECT_EQ(shell_word("a b;$(c)\\"), R"('a b;$(c)\')");
    EXPECT_EQ(shell_word("~"), "'~'");
    EXPECT_EQ(shell_word("it's"), R"('it'\''s')");
    EXPECT_EQ(shell_word("it's\n\\\xff"), R"($'it\'s\n\\\xff')");
}

TEST(Suggestion, NamesTheNearestKnownWord) {
    const std::vector<std::string> known{"rules", "rounds", "move_seconds"};
    EXPECT_EQ(suggestion("round", known), R"(; did you mean "rounds"?)");
    EXPECT_EQ(suggestion("RULES", known), R"(; did you mean "rules"?)");
    EXPECT_EQ(suggestion("move", known), R"(; did you mean "move_seconds"?)");
}

TEST(Suggestion, IsEmptyWhenNothingIsNear) {
    EXPECT_EQ(suggestion("colour", {"rules", "rounds"}), "");
    EXPECT_EQ(suggestion("round", {}), "");
    EXPECT_EQ(suggestion(std::string(1'000'000, 'r'), {"rounds"}), "");
}

TEST(IsNumber, TakesDigitsAndNothingElse) {
    EXPECT_TRUE(is_number("007"));
    for (const char* text : {"", "-1", "1.0", " 1", "1a", "٣"}) {
        EXPECT_FALSE(is_number(text)) << text;
    }
}

TEST(ByteOrderMark, IsDroppedOnlyOnceAndOnlyAtTheStart) {
    EXPECT_EQ(without_byte_order_mark("\ufeffname"), "name");
    EXPECT_EQ(without_byte_order_mark("\ufeff\ufeff"), "\ufeff");
    EXPECT_EQ(without_byte_order_mark("name\ufeff"), "name\ufeff");
    EXPECT_EQ(without_byte_order_mark(""), "");
}

TEST(Counted, GivesEnglishPlurals) {
    EXPECT_EQ(counted(0, "game"), "0 games");
    EXPECT_EQ(counted(1, "guess"), "1 guess");
    EXPECT_EQ(counted(2, "guess"), "2 guesses");
    EXPECT_EQ(counted(2, "match"), "2 matches");
    EXPECT_EQ(counted(1, "strategy"), "1 strategy");
    EXPECT_EQ(counted(2, "strategy"), "2 strategies");
    EXPECT_EQ(counted(2, "key"), "2 keys");
}

} // namespace
} // namespace bullpen::text_test
