#include "harness/workspace.hpp"
#include "players/plugin/worker/position_services.hpp"

namespace bullpen::test::position_services_test {
namespace {

using namespace players;
using testing::ElementsAre;

const PackedTurn one_bull{0x01, answer_id({1, 0})};
const PackedTurn one_cow{0x02, answer_id({0, 1})};

/// The services for codes of two different digits from 0-3, which can be checked by hand.
struct SmallGame {
    explicit SmallGame(Withheld withheld = Withheld::nothing, const char* key = "key")
        : services({.rules = Rules{2, 0, 3, false, true},
                    .options = {{"depth", "2"}},
                    .key = hash_fields({key}),
                    .withheld = withheld},
                   memory) {
        services.set_room_in_codes(BULLPEN_MAX_LENGTH);
    }

    /// Sends the positions as one batch, and returns the last.
    const bullpen_position* go_through(const std::vector<PackedHistory>& positions) {
        std::string request;
        write_batch(positions, GameRules(), request);
        for (ByteReader batch(request); !batch.empty();) {
            services.advance(batch);
        }
        return services.position();
    }
    const bullpen_position* go_to(const PackedHistory& history) { return go_through({history}); }

    sandbox::SharedMemory memory{sandbox::SharedMemory::create()};
    PositionServices services;
};

std::string candidates_of(const bullpen_position* position) {
    std::size_t count = 0;
    const bullpen_code* codes = position->candidates(position, &count);
    std::string text = codes != nullptr ? "" : position->reason(position);
    for (const bullpen_code& code : std::span(codes, count)) {
        text += Code(code).text() + ' ';
    }
    return text;
}

std::vector<int> parts_of(const bullpen_position* position, const Code& guess) {
    std::vector<int> sizes(BULLPEN_MAX_PARTS);
    sizes.resize(position->parts(position, &guess.raw(), sizes.data()));
    return sizes;
}

std::uint64_t draw(const bullpen_position* position) {
    return position->random(position, std::uint64_t{1} << 60);
}

TEST(Services, CandidatesFitTheHistoryAndAscend) {
    SmallGame game;
    EXPECT_EQ(candidates_of(game.go_to({})), "01 02 03 10 12 13 20 21 23 30 31 32 ");
    EXPECT_EQ(candidates_of(game.go_to({one_bull, one_cow})), "21 ");
    EXPECT_EQ(candidates_of(game.go_to({one_bull})), "02 03 21 31 ");
}

TEST(Services, PartsComeLargestFirstAndNeedALegalGuess) {
    SmallGame game;
    const bullpen_position* start = game.go_to({});
    EXPECT_THAT(parts_of(start, {0, 1}), ElementsAre(4, 4, 2, 1, 1));
    EXPECT_THAT(parts_of(start, {1, 1}), ElementsAre());
    EXPECT_THAT(start->reason(start), HasSubstr("\"11\" repeats the digit 1"));
    EXPECT_STREQ(start->reason(game.go_to({one_bull})), "");
}

TEST(Services, TheBestGuessIsTheLowestCandidateOfTheLeastCost) {
    SmallGame game;
    const bullpen_position* position = game.go_to({one_bull});
    bullpen_cost cost{sizeof cost, BULLPEN_COST_MAX,
                      nullptr,     [](void*, int size) { return double(size); },
                      nullptr,     0};
    bullpen_code guess{};
    ASSERT_EQ(position->best_guess(position, &cost, &guess), BULLPEN_OK);
    EXPECT_EQ(Code(guess).text(), "02"); // which gives each of the four its own answer
    cost.of_part = nullptr;
    EXPECT_EQ(position->best_guess(position, &cost, &guess), BULLPEN_ERROR);
}

TEST(Services, RandomNumbersDependOnlyOnTheKeyAndTheHistory) {
    SmallGame game;
    const std::uint64_t first = draw(game.go_to({one_bull}));
    EXPECT_NE(draw(game.services.position()), first);
    EXPECT_NE(draw(game.go_to({one_cow})), first);
    EXPECT_EQ(draw(game.go_to({one_bull})), first);
    EXPECT_NE(draw(SmallGame(Withheld::nothing, "another key").go_to({one_bull})), first);
}

TEST(Services, AnEarlierPositionGivesWhatItGaveInItsOwnTurn) {
    SmallGame game;
    const std::uint64_t drawn = draw(game.go_to({one_bull}));
    const bullpen_position* last = game.go_through({{one_bull}, {one_bull, one_cow}});
    EXPECT_EQ(candidates_of(last->earlier(last, 1)), "02 03 21 31 ");
    EXPECT_EQ(draw(last->earlier(last, 1)), drawn);
    EXPECT_EQ(last->earlier(last, 2), last);
    EXPECT_EQ(last->earlier(last, 3), nullptr);
    last = game.go_to({one_cow, one_bull});
    EXPECT_EQ(candidates_of(last->earlier(last, 1)), "10 21 23 30 ");
}

TEST(Services, TheEngineIsToldOnceOfEachOptionReadAndOfRandomNumbers) {
    SmallGame game;
    const bullpen_position* start = game.go_to({});
    for (int repeat = 0; repeat < 2; ++repeat) {
        EXPECT_STREQ(start->option(start, "depth"), "2");
        EXPECT_EQ(start->option(start, "unset"), nullptr);
        draw(start);
    }
    const std::string bytes = game.memory.collect();
    ByteReader reader(bytes);
    EXPECT_EQ(sandbox::read_message(reader).body, "depth");
    EXPECT_EQ(sandbox::read_message(reader).kind, sandbox::WorkerMessage::Kind::drew_random);
    EXPECT_TRUE(reader.empty());
}

TEST(Services, WhatIsWithheldFailsAndSaysWhy) {
    SmallGame no_search(Withheld::search);
    EXPECT_EQ(candidates_of(no_search.go_to({one_bull})), "02 03 21 31 ");
    EXPECT_THAT(parts_of(no_search.services.position(), {0, 1}), ElementsAre());
    EXPECT_THAT(no_search.services.reason(), HasSubstr("withholds parts"));
    EXPECT_THAT(candidates_of(SmallGame(Withheld::candidates).go_to({})),
                HasSubstr("withholds candidates"));
}

} // namespace
} // namespace bullpen::test::position_services_test
