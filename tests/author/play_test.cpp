#include "author/play/console.hpp"
#include "author/play/game_state.hpp"
#include "game/digits.hpp"
#include "game/typed_answer.hpp"
#include "harness/turns.hpp"
#include "support/errors.hpp"
#include "support/random.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <sstream>

namespace bullpen::test::play_test {
namespace {

using namespace author;

using Lines = std::vector<std::string>;

Lines lines_read(const std::string& typed) {
    std::istringstream input(typed);
    std::ostringstream messages;
    Console console(input, false, {}, messages);
    Lines lines;
    while (const auto line = console.ask("? ")) {
        lines.push_back(line->plain);
    }
    return lines;
}

std::optional<Answer> answer_read(const std::string& typed) {
    const std::optional<TypedAnswer> answer = read_answer(lines_read(typed).at(0), GameRules());
    return answer ? std::optional(answer_of(answer->id.value())) : std::nullopt;
}

TEST(Console, ReadsLinesHoweverTheyEndAndSkipsBlankOnes) {
    EXPECT_EQ(lines_read("\xEF\xBB\xBF One \r\n\r\n\t\ntwo\rTHREE\nfour"),
              (Lines{"one", "two", "three", "four"}));
}

TEST(Console, RefusesALinePastTheLimit) {
    EXPECT_EQ(lines_read(std::string(max_typed_bytes, '1')).size(), 1U);
    EXPECT_THROW(lines_read(std::string(max_typed_bytes + 1, '1')), UsageError);
}

TEST(TypedAnswer, MayBeSpeltInAnyUsualWay) {
    for (const char* typed :
         {"1 2", "1,2", "1, 2", "1;2", "1/2", "1\t2", "1A2B", "1a 2b", "1b2c", "1B2C", "2c1b",
          "2B1A", "1 bull, 2 cows", "2 Cows 1 Bull", "１Ａ２Ｂ", "1，2", "1\u00a02"}) {
        EXPECT_EQ(answer_read(typed), (Answer{1, 2})) << typed;
    }
}

TEST(TypedAnswer, IsNeverGuessedFromATypo) {
    for (const char* typed : {"1", "12", "1b", "1b2", "1b2b", "1a2c", "1 2 3", "-1 2", "1 -2",
                              "1.2", "10 2", "1 2x", "a b", "1 2\xff"}) {
        EXPECT_EQ(answer_read(typed), std::nullopt) << typed;
    }
}

TEST(GameState, UndoBringsBackTheCandidatesAndTheGuess) {
    GameState state(Rules{});
    state.add(pack_turn({Code("0123"), {0, 0}}));
    state.add(pack_turn({Code("4567"), {0, 4}}));
    EXPECT_EQ(state.candidates().size(), 9U); // the derangements of four digits
    EXPECT_EQ(unpack(state.undo(), 4), Code("4567"));
    EXPECT_EQ(state.candidates().size(), 6U * 5 * 4 * 3);
}

TEST(GameState, AConflictIsEnoughToRuleTheAnswerOutAndHasNoTurnToSpare) {
    const Rules rules{.length = 3, .highest = 5};
    const std::vector<PackedCode> codes = all_codes(rules);
    const auto possible = [&](const std::vector<Turn>& turns) {
        return std::ranges::any_of(codes, [&](PackedCode code) {
            return std::ranges::all_of(turns, [&](const Turn& turn) {
                return score(turn.guess, unpack(code, rules.length)) == turn.answer;
            });
        });
    };
    RandomStream random(hash_fields({"conflicts"}), "");
    std::size_t longest = 0;
    GameState state(rules);
    for (int trial = 0; trial < 2000; ++trial) {
        state = state.path().size() < 5 ? state : GameState(rules);
        const Turn turn{unpack(codes[random.below(codes.size())], rules.length),
                        {int(random.below(4)), int(random.below(4))}};
        const auto culprits = state.conflict(pack_turn(turn));
        if (!culprits) {
            state.add(pack_turn(turn));
            ASSERT_TRUE(possible(turns_of(state.path(), rules.length)));
            continue;
        }
        std::vector<Turn> named{turn};
        for (const std::size_t index : *culprits) {
            named.push_back(turns_of(state.path(), rules.length).at(index));
        }
        ASSERT_FALSE(possible(named));
        for (int spared = 1; spared < std::ssize(named); ++spared) {
            std::vector<Turn> fewer = named;
            fewer.erase(fewer.begin() + spared);
            ASSERT_TRUE(possible(fewer));
        }
        longest = std::max(longest, culprits->size());
    }
    EXPECT_GE(longest, 3U);
}

} // namespace
} // namespace bullpen::test::play_test
