#include "search/candidate_tree.hpp"

#include <gtest/gtest.h>
#include <rapidcheck.h>

#include <algorithm>

namespace bullpen::candidate_tree_test {
namespace {

using namespace search;

TEST(CandidateTree, AreRightInAnyOrderOfAsking) {
    const std::vector<PackedCode> codes = all_codes({.length = 3, .highest = 3, .repeats = true});
    EXPECT_TRUE(rc::check([&] {
        CandidateTree candidates(Rules{.length = 3}, codes);
        for (int asked = 0; asked < 20; ++asked) {
            const Code secret = unpack(*rc::gen::elementOf(codes), 3);
            std::vector<PackedCode> expected = codes;
            PackedHistory path(*rc::gen::element(0, 1, 2, 3));
            for (PackedTurn& step : path) {
                const Code guess(*rc::gen::element("012", "113", "302"));
                step = {pack(guess), answer_id(score(guess, secret))};
                std::erase_if(expected, [&](PackedCode code) {
                    return score(guess, unpack(code, 3)) != score(guess, secret);
                });
            }
            RC_ASSERT(std::ranges::equal(candidates.at(path), expected));
        }
    }));
}

} // namespace
} // namespace bullpen::candidate_tree_test
