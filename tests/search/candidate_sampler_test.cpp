// Scoring and sampling in games that are too large to list, against plain code.
#include "harness/plain_words.hpp"
#include "search/candidate_sampler.hpp"
#include "search/split.hpp"

#include <gtest/gtest.h>

#include <map>

namespace bullpen::test::candidate_sampler_test {
namespace {

Rules random_large_rules(std::mt19937& random, int longest) {
    const int length = 10 + int(random() % (longest - 9));
    const bool repeats = random() % 2 == 0;
    const int fewest = repeats ? 4 : length;
    const int digits = fewest + int(random() % (std::min(36, longest + 4) - fewest + 1));
    const int lowest = random() % 2 == 0 ? 0 : 36 - digits;
    return {length, lowest, lowest + digits - 1, repeats, random() % 2 == 0};
}

std::vector<CodeId> draw(const GameRules& rules, std::size_t count, std::mt19937& random) {
    return rules.sample(count, RandomStream(hash_fields({std::to_string(random())}), ""));
}

TEST(LongCodes, AreScoredAndSplitAsAPlainScorerDoes) {
    std::mt19937 random(32);
    for (int game = 0; game < 100; ++game) {
        const GameRules rules(random_large_rules(random, 32));
        std::vector<CodeId> secrets = draw(rules, 50, random);
        const CodeId guess = secrets[random() % secrets.size()];
        search::Splitter splitter(rules);
        for (const search::Part& part : splitter.split(secrets, guess)) {
            for (const CodeId secret : std::span(secrets).subspan(part.begin, part.size)) {
                ASSERT_EQ(rules.answer(guess, secret), part.answer);
                ASSERT_EQ(rules.wins(part.answer) ? "win"
                                                  : rules.answer_text(part.answer, AnswerForm::key),
                          plain_answer(rules.code(guess), rules.code(secret), rules.fields()));
            }
        }
    }
}

TEST(LongCodes, SecretsAreDrawnEvenly) {
    const GameRules rules(Rules{10, 0, 9, false, false});
    std::mt19937 random(10);
    std::map<std::pair<int, int>, int> times;
    for (const CodeId secret : draw(rules, 9000, random)) {
        for (int place = 0; const int digit : rules.code(secret)) {
            ++times[{place++, digit}];
        }
    }
    // A 0 is never first, so it has each other place more often. The margin is 4.5 deviations.
    EXPECT_EQ(times.size(), 99);
    for (const auto& [cell, count] : times) {
        EXPECT_NEAR(count, cell.first == 0 || cell.second == 0 ? 1000 : 889, 135);
    }
}

TEST(SampleCandidates, AreDifferentSecretsThatFitEveryAnswer) {
    std::mt19937 random(25);
    for (int game = 0; game < 20; ++game) {
        const GameRules rules(random_large_rules(random, 14));
        const Code secret = rules.code(draw(rules, 1, random).front());
        PackedHistory history;
        for (std::vector<Code> sample; sample.empty() || sample.front() != secret;) {
            ASSERT_LT(history.size(), 40);
            sample = search::sample_candidates(rules, history, 5, random());
            ASSERT_FALSE(sample.empty());
            ASSERT_LE(sample.size(), 5);
            ASSERT_EQ(std::set(sample.begin(), sample.end()).size(), sample.size());
            for (const Code& code : sample) {
                ASSERT_EQ(rules.why_no_secret(code), "");
                for (const PackedTurn turn : history) {
                    ASSERT_EQ(plain_answer(rules.code(turn.guess), code, rules.fields()),
                              plain_answer(rules.code(turn.guess), secret, rules.fields()));
                }
            }
            const CodeId guess = rules.guess_id(sample.front()).value();
            history.push_back({guess, rules.answer(guess, rules.secret_id(secret).value())});
        }
    }
}

TEST(SampleCandidates, LeadToSecretsWithFewDifferentDigits) {
    const GameRules rules(Rules{20, 10, 34, true, true});
    for (const char* text :
         {"mwmwmwmwmwmwmwmwmwmw", "kkkkkkkkkkkkkkkkkkkk", "abcabcabcabcabcabcab"}) {
        const CodeId secret = rules.secret_id(Code(text)).value();
        for (PackedHistory history; history.empty() || history.back().guess != secret;) {
            ASSERT_LT(history.size(), 30) << text;
            const Code code = search::sample_candidates(rules, history, 1, history.size()).at(0);
            const CodeId guess = rules.guess_id(code).value();
            history.push_back({guess, rules.answer(guess, secret)});
        }
    }
}

TEST(SampleCandidates, AreTheSameOnEveryMachine) {
    const GameRules rules(Rules{20, 10, 34, true, true});
    const PackedHistory history{{rules.guess_id(Code("aabbccddeeffgghhiijj")).value(),
                                 id_of_counts({3, 7}, rules.fields())}};
    std::string found;
    for (const Code& code : search::sample_candidates(rules, history, 2, 1)) {
        found += code.text() + ' ';
    }
    // Stored matches depend on this, so a change to it must also change their names.
    EXPECT_EQ(found, "flubujvkreppuoafciid aubfjineektkajdsnjuy ");
}

} // namespace
} // namespace bullpen::test::candidate_sampler_test
