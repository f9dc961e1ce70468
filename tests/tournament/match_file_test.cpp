#include "harness/turns.hpp"
#include "tournament/match/match_file.hpp"

#include "game/digits.hpp"
#include "harness/workspace.hpp"
#include "support/bytes.hpp"
#include "support/hash.hpp"

#include <rapidcheck.h>

#include <limits>

namespace bullpen::test::match_file_test {
namespace {

using namespace referee;
using namespace players;
using namespace tournament;

// tests/data/format-1.match: the sieve on two distinct digits from 0-3, throwing after 0B 0C.
// It stands for the files in users' folders, so it is never written anew.
constexpr std::string_view kept_name =
    "31848761cfbd7c26c1d7b7f57164e0d6f59b55d1caa29c1119ebf913ceb34497";

std::string kept_bytes() {
    return read_file(source_dir() / "tests/data/format-1.match", 4096);
}

int any_below(std::size_t end) {
    return *rc::gen::resize(rc::kNominalSize, rc::gen::inRange(0, int(end)));
}

std::string any_text() {
    return *rc::gen::container<std::string>(rc::gen::arbitrary<char>());
}

class AnyPlayer : public Player {
public:
    explicit AnyPlayer(const Rules& rules) : length_(rules.length), codes_(all_codes(rules)) {}

    std::vector<Reply> ask(std::span<const PackedHistory> positions) override {
        std::vector<Reply> replies;
        while (replies.size() < positions.size()) {
            if (any_below(6) == 0) {
                replies.emplace_back(Failure{Verdict(any_below(verdict_names.size())), any_text()});
            } else {
                replies.emplace_back(unpack(codes_[any_below(codes_.size())], length_));
            }
        }
        return replies;
    }

private:
    int length_;
    std::vector<PackedCode> codes_;
};

Match any_match() {
    Match match{{.status = any_below(4) > 0 ? PlayerStatus::played : PlayerStatus(1 + any_below(2)),
                 .reason = any_text(),
                 .description = any_text(),
                 .drew_random = any_below(2) == 1,
                 .options_read = {any_text(), any_text()},
                 .output = any_text(),
                 .cpu_seconds = any_below(1000) / 7.0,
                 .ran_out_of_time = any_below(2) == 1}};
    match.player_report.cause = languages::BrokenCause(any_below(10));
    if (any_below(2) == 1) {
        match.player_report.advice = {
            {DialogueAdvice::Cause(any_below(10)), any_text(), any_text(), any_text(), "", "0456"}};
        match.inconsistent_guess = {InconsistentGuess::Cause(any_below(2)),
                                    {pack_turn({Code("012"), {1, 2}})},
                                    std::nullopt,
                                    pack(Code("021"))};
    }
    if (match.player_report.status == PlayerStatus::played) {
        const int lowest = any_below(2) * 14;
        const Rules rules{
            .length = 1 + any_below(8), .lowest = lowest, .highest = lowest + 1, .repeats = true};
        AnyPlayer player(rules);
        const Walk walked = walk(rules, all_codes(rules), 1 + any_below(4), player);
        match.trees = {walked.tree};
        match.faults = walked.faults;
    }
    return match;
}

TEST(MatchFile, GivesBackAnyMatchThatWasStored) {
    EXPECT_TRUE(rc::check([] {
        const Match match = any_match();
        const std::string name = any_text();
        const Match back = decode_match(encode_match(match, name, GameRules()), name, GameRules());
        RC_ASSERT(back.player_report == match.player_report);
        RC_ASSERT(back.trees == match.trees);
        RC_ASSERT(back.faults == match.faults);
        RC_ASSERT(back.inconsistent_guess == match.inconsistent_guess);
    }));
}

// By hand: 01 wins once; 02, 10 and 12 win second; six win third; 23 and 32 answer 0B 0C.
TEST(MatchFile, OfFormatOneStillOpens) {
    const Match match = decode_match(kept_bytes(), kept_name, GameRules());
    EXPECT_EQ(score_tree(match.trees.front(), 50), (Score{50, {1, 3, 6}, {{Verdict::error, 2}}}));
    const Fault fault{.verdict = Verdict::error,
                      .message = "I give up",
                      .history = {pack_turn({Code("01"), {0, 0}})},
                      .secret = pack(Code("23")),
                      .games = 2};
    EXPECT_EQ(match.faults, std::vector{fault});
    EXPECT_THAT(match.player_report.options_read, testing::ElementsAre("does"));
}

TEST(MatchFile, OfFormatTwoStillOpens) {
    // As docs/formats.md says, it adds two bytes and two lists to format 1.
    const std::string body =
        kept_bytes().substr(48) + std::string("\0\1", 2) + std::string(8, '\0');
    std::string head = "bullpen match 2\n";
    put(head, hash_fields({"name", body}));
    const Match match = decode_match(head + body, "name", GameRules());
    EXPECT_EQ(match.trees.front(),
              decode_match(kept_bytes(), kept_name, GameRules()).trees.front());
    EXPECT_FALSE(match.player_report.repeats);
    EXPECT_EQ(match.player_report.method, PlayMethod::position_server);
}

TEST(MatchFile, IsRefusedIfCutOrChangedAnywhereOrUnderAnotherName) {
    const std::string whole = kept_bytes();
    for (std::size_t place = 0; place < whole.size(); ++place) {
        std::string flipped = whole;
        flipped[place] ^= 1;
        EXPECT_THROW(decode_match(flipped, kept_name, GameRules()), Malformed) << place;
        EXPECT_THROW(decode_match(whole.substr(0, place), kept_name, GameRules()), Malformed)
            << place;
    }
    EXPECT_THROW(decode_match(whole, "another", GameRules()), Malformed);
}

TEST(MatchFile, IsRefusedIfItsChecksumIsRightButTheMatchIsImpossible) {
    const std::vector<void (*)(Match&)> changes{
        [](Match& match) { match.trees.front().clear(); },
        [](Match& match) { match.trees.front().pop_back(); },
        [](Match& match) { match.trees.front()[0].games += 1; },
        [](Match& match) { match.trees.front()[1].parent = 1; },
        [](Match& match) { match.trees.front().back().parent = 1000; },
        [](Match& match) { match.trees.front().back().answer = bulls_and_cows_ids; },
        [](Match& match) { match.trees.front()[2].answer = match.trees.front()[1].answer; },
        [](Match& match) { match.player_report.status = PlayerStatus::broken; },
        [](Match& match) {
            match.player_report.cpu_seconds = std::numeric_limits<double>::infinity();
        }};
    for (std::size_t i = 0; i < changes.size(); ++i) {
        Match match = decode_match(kept_bytes(), kept_name, GameRules());
        changes[i](match);
        EXPECT_THROW(decode_match(encode_match(match, "name", GameRules()), "name", GameRules()),
                     Malformed)
            << i;
    }
}

} // namespace
} // namespace bullpen::test::match_file_test
