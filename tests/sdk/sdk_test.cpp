// The parts of the SDK that need no worker.
#include <bullpen/strategy.hpp>

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <array>
#include <set>
#include <sstream>
#include <unordered_set>
#include <vector>

namespace bullpen::sdk_test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::ThrowsMessage;

TEST(Code, TextAndDigitsMakeTheSameCode) {
    EXPECT_EQ(Code("0123"), (Code{0, 1, 2, 3}));
    EXPECT_EQ(Code("09aF"), (Code{0, 9, 10, 15}));
    EXPECT_EQ(Code("09aF").text(), "09af");
}

TEST(Code, ActsAsAnArrayOfDigits) {
    Code code("0120");
    code[1] = 5;
    code.push_back(7);
    EXPECT_THAT(code, ElementsAre(0, 5, 2, 0, 7));
    EXPECT_EQ(code.count(0), 2);
    EXPECT_FALSE(code.contains(1));
    EXPECT_THROW(code[5] = 0, std::out_of_range);
}

TEST(Code, OrdersAsANumberAndHashes) {
    EXPECT_LT(Code("0987"), Code("1023"));
    EXPECT_NE(Code("012"), Code("0120"));
    EXPECT_EQ((std::unordered_set<Code>{Code("0123"), Code("3210"), Code{0, 1, 2, 3}}.size()), 2U);
}

TEST(Code, PrintsAsDoesAnAnswer) {
    std::ostringstream out;
    out << Code("0x23") << ": " << Answer{1, 2};
    EXPECT_EQ(out.str(), "0x23: 1 bull, 2 cows");
}

TEST(Score, CountsSharedDigitsWithMultiplicity) {
    EXPECT_EQ(score(Code("1111"), Code("1234")), (Answer{1, 0}));
    EXPECT_EQ(score(Code("1234"), Code("1111")), (Answer{1, 0}));
    EXPECT_EQ(score(Code("1122"), Code("2211")), (Answer{0, 4}));
    EXPECT_EQ(score(Code("1123"), Code("2321")), (Answer{1, 2}));
    EXPECT_EQ(score(Code("0123"), Code("0123")), (Answer{4, 0}));
    EXPECT_EQ(score(Code("0123"), Code("4567")), (Answer{0, 0}));
}

TEST(Rules, AllowOnlyLegalCodes) {
    EXPECT_TRUE(Rules{}.allows(Code("0123")));
    for (const char* text : {"", "012", "01234", "0113", "012a", "01 3"}) {
        EXPECT_FALSE(Rules{}.allows(Code(text))) << text;
    }
    EXPECT_TRUE(Rules{.repeats = true}.allows(Code("0113")));
    EXPECT_FALSE(Rules{.leading_zero = false}.allows(Code("0123")));
    EXPECT_FALSE(Rules{.lowest = 1}.allows(Code("1230")));
}

TEST(Rules, RefuseACodeTooLongToHold) {
    EXPECT_TRUE(Rules{.length = 8}.allows(Code("01234567")));
    EXPECT_FALSE(Rules{.length = 8}.allows(Code("012345678")));
}

TEST(View, ThrowsPastItsEnd) {
    const std::array items{4, 5, 6};
    const View<int> view(items.data(), items.size());
    EXPECT_EQ(view.front(), 4);
    EXPECT_EQ(view.back(), 6);
    EXPECT_THAT([&] { return view[3]; },
                ThrowsMessage<std::out_of_range>(HasSubstr("item 3 of a list of 3")));
    EXPECT_THAT([] { return View<int>().back(); },
                ThrowsMessage<std::out_of_range>(HasSubstr("empty list")));
}

TEST(View, CopiesIntoAContainer) {
    const std::array items{6, 4, 6};
    const View<int> view(items.data(), items.size());
    const std::vector<int> vector = view;
    const std::set<int> set = view;
    EXPECT_THAT(vector, ElementsAre(6, 4, 6));
    EXPECT_THAT(set, ElementsAre(4, 6));
}

/// Reads an option whose value is this text, or that isn't set if the text is null.
template <class T> auto read_option(const char* text, T fallback) {
    const bullpen_rules rules{};
    bullpen_position raw{};
    raw.rules = &rules;
    raw.worker = static_cast<void*>(&text);
    raw.option = [](const bullpen_position* self, const char* /*name*/) {
        return *static_cast<const char**>(self->worker);
    };
    return Position(raw).option("depth", fallback);
}

TEST(Option, TakesTheTypeOfItsFallback) {
    EXPECT_EQ(read_option("-3", 0), -3);
    EXPECT_EQ(read_option("0.25", 0.0), 0.25);
    EXPECT_TRUE(read_option("true", false));
    EXPECT_EQ(read_option("0123", Code()), Code("0123"));
    EXPECT_EQ(read_option("0123", "none"), "0123");
}

TEST(Option, IsTheFallbackWhenNotSet) {
    EXPECT_EQ(read_option(nullptr, 7), 7);
    EXPECT_EQ(read_option(nullptr, "none"), "none");
}

TEST(Option, OfAnotherTypeThrowsWithItsNameAndValue) {
    EXPECT_THAT([] { read_option("2.5", 0); },
                ThrowsMessage<std::invalid_argument>(HasSubstr(R"("depth" is "2.5")")));
    EXPECT_THROW(read_option("", 0), std::invalid_argument);
    EXPECT_THROW(read_option("-1", 0U), std::invalid_argument);
    EXPECT_THROW(read_option("3000000000", 0), std::invalid_argument);
    EXPECT_THROW(read_option("1x", 0.0), std::invalid_argument);
    EXPECT_THROW(read_option("yes", false), std::invalid_argument);
}

} // namespace
} // namespace bullpen::sdk_test
