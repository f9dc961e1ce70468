#include "game/digits.hpp"

#include <gtest/gtest.h>

namespace bullpen::digits_test {
namespace {

TEST(Codes, PackFourBitsADigit) {
    EXPECT_EQ(pack(Code("0123")), 0x0123U);
    EXPECT_EQ(unpack(0x0fedcba9, 8), Code("0fedcba9"));
}

TEST(Codes, AreCountedForTheKnownGames) {
    EXPECT_EQ(count_codes({}), 5040U);
    EXPECT_EQ(count_codes({.leading_zero = false}), 4536U);
    EXPECT_EQ(count_codes({.lowest = 1, .highest = 6, .repeats = true}), 1296U);
    EXPECT_EQ(count_codes({.length = 8, .highest = 15, .repeats = true}), 1ULL << 32);
    EXPECT_EQ(count_codes({.length = 5, .lowest = 1, .highest = 4}), 0U);
}

TEST(Codes, AreAllThatTheRulesAllowAscending) {
    for (const int highest : {1, 2, 5, 15}) {
        for (int flags = 0; flags < 8; ++flags) {
            const Rules rules{3, flags & 1, highest, (flags & 2) != 0, (flags & 4) != 0};
            std::vector<PackedCode> allowed;
            for (PackedCode code = 0; code <= 0xfff; ++code) {
                if (rules.allows(unpack(code, 3))) {
                    allowed.push_back(code);
                }
            }
            EXPECT_EQ(all_codes(rules), allowed) << describe(rules);
            EXPECT_EQ(count_codes(rules), allowed.size()) << describe(rules);
        }
    }
}

TEST(Codes, AnIllegalOneIsExplained) {
    const Rules rules{.leading_zero = false};
    EXPECT_EQ(why_illegal(Code("1234"), rules), std::nullopt);
    EXPECT_EQ(why_illegal(Code("123"), rules), "has 3 digits, not 4");
    EXPECT_EQ(why_illegal(Code("123a"), rules), "has a digit outside 0-9");
    EXPECT_EQ(why_illegal(Code("1231"), rules), "repeats the digit 1");
    EXPECT_EQ(why_illegal(Code("0123"), rules), "begins with 0");
}

TEST(Codes, RulesAreDescribedInWords) {
    EXPECT_EQ(describe({}), "4 distinct digits from 0-9");
    EXPECT_EQ(describe({.highest = 15, .repeats = true, .leading_zero = false}),
              "4 digits from 0-f, repeats allowed, no leading zero");
}

} // namespace
} // namespace bullpen::digits_test
