#include "game/rules.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <set>

namespace bullpen::test::rules_test {
namespace {

const std::vector<GameRules> games{Rules{},
                                   Rules{.length = 3},
                                   Rules{.lowest = 1},
                                   Rules{.highest = 5},
                                   Rules{.repeats = true},
                                   Rules{.leading_zero = false},
                                   Rules{.free_guesses = true}};

TEST(GameRules, EachRuleChangesTheFingerprint) {
    std::set<Digest> fingerprints;
    for (const GameRules& rules : games) {
        fingerprints.insert(rules.fingerprint());
    }
    EXPECT_EQ(fingerprints.size(), games.size());
}

TEST(GameRules, ASampleOfEverySecretIsTheListOfSecrets) {
    for (const GameRules& rules : games) {
        EXPECT_EQ(rules.sample(rules.count_secrets(), RandomStream(hash_fields({"sample"}), "")),
                  rules.secrets());
    }
}

TEST(GameRules, OnlyTheSecretItselfWinsAndClassicHasFourteenAnswers) {
    const GameRules rules;
    const CodeId guess = rules.guess_id(Code("0123")).value();
    std::set<AnswerId> answers;
    for (const CodeId secret : rules.secrets()) {
        answers.insert(rules.answer(guess, secret));
        EXPECT_EQ(rules.wins(rules.answer(guess, secret)), secret == guess);
    }
    EXPECT_EQ(answers.size(), 14U);
    EXPECT_EQ(rules.most_answers(), 14);
}

TEST(GameRules, WordsAnAnswerInEachForm) {
    const GameRules rules;
    const CodeId guess = rules.guess_id(Code("4567")).value();
    const AnswerId answer = rules.answer(guess, rules.secret_id(Code("4356")).value());
    EXPECT_EQ(rules.answer_text(answer, AnswerForm::words), "1 bull, 2 cows");
    EXPECT_EQ(rules.answer_text(answer, AnswerForm::key), "1,2");
    EXPECT_EQ(rules.turn_text({guess, answer}, AnswerForm::brief), "4567 (1B 2C)");
}

TEST(GameRules, AFreeGuessNeedNotBeASecret) {
    const GameRules rules = Rules{.free_guesses = true};
    EXPECT_TRUE(rules.guess_id(Code("1123")));
    EXPECT_FALSE(rules.secret_id(Code("1123")));
    EXPECT_EQ(rules.why_no_secret(Code("1123")), "repeats the digit 1");
    EXPECT_TRUE(rules.has_same_secrets(GameRules()));
}

} // namespace
} // namespace bullpen::test::rules_test
