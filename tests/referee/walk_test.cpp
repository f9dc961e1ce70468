#include "referee/walk.hpp"

#include "game/digits.hpp"
#include "harness/turns.hpp"

#include <gtest/gtest.h>
#include <rapidcheck.h>

#include <set>

namespace bullpen::walk_test {
namespace {

using namespace referee;

/// An arbitrary function of the position: it mostly guesses a candidate, and sometimes errs.
class Whimsical : public Player {
public:
    Whimsical(const Rules& rules, std::size_t salt) : rules_(rules), salt_(salt) {}

    Reply reply(const std::vector<Turn>& history) const {
        std::size_t whim = salt_;
        std::vector<PackedCode> codes = all_codes(rules_);
        for (const Turn& turn : history) {
            whim = (whim * 1000003) + pack(turn.guess) + answer_id(turn.answer);
        }
        if (whim % 23 == 0) {
            return Failure{Verdict::error, "whim"};
        }
        if (whim % 29 == 0) {
            return Code{};
        }
        for (const Turn& turn : whim % 4 == 0 ? std::vector<Turn>() : history) {
            std::erase_if(codes, [&](PackedCode code) {
                return score(turn.guess, unpack(code, rules_.length)) != turn.answer;
            });
        }
        return unpack(codes[whim / 7 % codes.size()], rules_.length);
    }

    std::vector<Reply> ask(std::span<const PackedHistory> positions) override {
        std::vector<Reply> replies;
        for (const PackedHistory& path : positions) {
            asked.push_back(turns_of(path, rules_.length));
            replies.push_back(reply(asked.back()));
        }
        return replies;
    }

    std::vector<std::vector<Turn>> asked;

private:
    Rules rules_;
    std::size_t salt_;
};

Score play_alone(const Whimsical& player, const Rules& rules, const Code& secret, int limit) {
    const auto lost = [&](Verdict verdict) { return Score{limit, {}, {{verdict, 1}}}; };
    for (std::vector<Turn> history; std::ssize(history) < limit;) {
        const Reply reply = player.reply(history);
        const Code* guess = std::get_if<Code>(&reply);
        if (guess == nullptr || !rules.allows(*guess)) {
            return lost(guess == nullptr ? Verdict::error : Verdict::illegal_guess);
        }
        history.push_back({*guess, score(*guess, secret)});
        if (*guess == secret) {
            Score won{limit, std::vector<std::uint64_t>(history.size()), {}};
            won.histogram.back() = 1;
            return won;
        }
    }
    return lost(Verdict::out_of_guesses);
}

TEST(Walk, EqualsPlayingEachGameByItself) {
    EXPECT_TRUE(rc::check([] {
        const Rules rules{*rc::gen::element(1, 2, 3), 0, *rc::gen::element(2, 3, 4),
                          *rc::gen::arbitrary<bool>(), *rc::gen::arbitrary<bool>()};
        const int limit = *rc::gen::element(1, 3, 5, 50);
        std::vector<PackedCode> secrets = all_codes(rules);
        if (*rc::gen::arbitrary<bool>()) {
            std::erase_if(secrets, [](PackedCode) { return *rc::gen::arbitrary<bool>(); });
        }
        RC_PRE(!secrets.empty());
        Whimsical player(rules, *rc::gen::arbitrary<std::size_t>());

        Score expected;
        for (const PackedCode secret : secrets) {
            expected += play_alone(player, rules, unpack(secret, rules.length), limit);
        }
        std::size_t ended = 0;
        const Walk walked = walk(rules, secrets, limit, player, [&](std::size_t n) { ended += n; });
        RC_ASSERT(score_tree(walked.tree, limit) == expected);
        RC_ASSERT(ended == secrets.size());
        RC_ASSERT(std::set(player.asked.begin(), player.asked.end()).size() == player.asked.size());
        for (const Fault& fault : walked.faults) {
            const Score again =
                play_alone(player, rules, unpack(fault.secret, rules.length), limit);
            RC_ASSERT(again.verdicts.contains(fault.verdict));
        }
    }));
}

TEST(Score, CountsAnUnsolvedGameAsOneMoreThanTheLimit) {
    const Score score{.guess_limit = 10, .histogram = {1, 0, 2}, .verdicts = {{Verdict::crash, 1}}};
    EXPECT_EQ(score.games(), 4);
    EXPECT_EQ(score.total(), 1 + 3 + 3 + 11);
    EXPECT_EQ(score.worst(), 11);
    EXPECT_EQ(score.mean(), 4.5);
}

} // namespace
} // namespace bullpen::walk_test
