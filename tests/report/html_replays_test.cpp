#include "report/html/replays.hpp"

#include "example.hpp"
#include "search/candidate_tree.hpp"

#include <gmock/gmock.h>

namespace bullpen::test::html_replays_test {
namespace {

using namespace search;
using namespace referee;
using namespace tournament;
using namespace standings;
using namespace report;

/// Guesses 0, 1, 2 and so on.
struct Counter : Player {
    std::vector<Reply> ask(std::span<const PackedHistory> positions) override {
        std::vector<Reply> replies;
        for (const PackedHistory& path : positions) {
            replies.emplace_back(Code{int(path.size())});
        }
        return replies;
    }
};

/// Guesses the lowest candidate of the classic game.
struct Sieve : Player {
    CandidateTree candidates{GameRules(), all_codes({})};

    std::vector<Reply> ask(std::span<const PackedHistory> positions) override {
        std::vector<Reply> replies;
        for (const PackedHistory& path : positions) {
            replies.emplace_back(unpack(candidates.at(path).front(), 4));
        }
        return replies;
    }
};

Replays replays_of_copies(Player&& player, const Rules& rules, std::size_t entries, int guess_limit,
                          const ReplayBudget& budget) {
    const TemporaryFolder folder;
    const MatchStore store(folder.path());
    const Walk walked = walk(rules, all_codes(rules), guess_limit, player);
    store.write("aa", {.trees = {walked.tree}, .faults = walked.faults}, GameRules());
    Standing standing = winner("counter");
    standing.record.matches = {"aa"};
    return replays_of({.settings = {.rules = rules}, .standings = std::vector(entries, standing)},
                      store, budget);
}

/// Plays several Counters in a game whose codes have one digit.
Replays replays_of_counters(std::size_t entries, int guess_limit, const ReplayBudget& budget) {
    return replays_of_copies(Counter(), {.length = 1}, entries, guess_limit, budget);
}

TEST(Replays, ATreeIsItsGuessesAndVerdictsBreadthFirst) {
    const Replays replays = replays_of_counters(1, 3, {});
    EXPECT_EQ(replays.entries.at(0).tree, "012!0");
    EXPECT_FALSE(replays.is_cut_down());
}

TEST(Replays, TheHardestSecretsComeLongestGameFirst) {
    using testing::FieldsAre;
    EXPECT_THAT(replays_of_counters(1, 3, {}).entries.at(0).hardest,
                testing::ElementsAre(FieldsAre(2, 3), FieldsAre(1, 2), FieldsAre(0, 1)));
}

TEST(Replays, ACutTreeDropsWhatOnlyOtherSecretsReach) {
    // Only 9 runs out of guesses, and every second secret from 0 leaves it out.
    const Replays replays = replays_of_counters(1, 9, {.whole = 9, .cut_down_to = 5});
    EXPECT_EQ(replays.entries.at(0).stride, 2);
    EXPECT_EQ(replays.entries.at(0).tree, "012345678");
    EXPECT_TRUE(replays.is_cut_down());
}

TEST(Replays, KeepAsManyGamesAsFit) {
    const auto cut = [](const ReplayBudget& budget) {
        return replays_of_copies(Sieve(), {}, 1, 50, budget).entries.at(0);
    };
    const Replay eighth = cut({.whole = 1, .cut_down_to = 5040 / 8});
    ASSERT_EQ(eighth.stride, 8);
    EXPECT_EQ(cut({.bytes = eighth.tree.size()}).tree, eighth.tree);
    EXPECT_EQ(cut({.bytes = eighth.tree.size() - 1}).stride, 16);
}

TEST(Replays, NeverExceedTheirBudget) {
    for (std::size_t bytes = 0; bytes < 30; ++bytes) {
        const Replays replays = replays_of_counters(3, 50, {.bytes = bytes});
        std::size_t used = replays.secrets.size();
        for (const Replay& replay : replays.entries) {
            used += replay.tree.size();
        }
        EXPECT_LE(used, bytes);
        EXPECT_TRUE(replays.is_cut_down());
    }
}

} // namespace
} // namespace bullpen::test::html_replays_test
