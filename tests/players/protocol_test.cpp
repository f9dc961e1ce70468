#include "harness/workspace.hpp"
#include "players/plugin/replies.hpp"

namespace bullpen::test::protocol_test {
namespace {

using namespace players;
using Kind = sandbox::WorkerMessage::Kind;
using Request = ReplyReader::Request;

TEST(Requests, ASetupSurvivesTheRoundTrip) {
    const WorkerSetup sent{.library = "/a b.so",
                           .rules = Rules{5, 1, 8, true, false},
                           .options = {{"a", "1"}, {"empty", ""}},
                           .key = hash_fields({"key"}),
                           .policy = {.readable = {"/data"}},
                           .protection = {.seccomp = true},
                           .withheld = Withheld::search,
                           .clock_ahead_seconds = 1009};
    const WorkerSetup read = read_setup(write_setup(sent));
    EXPECT_EQ(read.library, sent.library);
    EXPECT_EQ(read.rules, sent.rules);
    EXPECT_EQ(read.options, sent.options);
    EXPECT_EQ(read.key, sent.key);
    EXPECT_EQ(read.policy.readable, sent.policy.readable);
    EXPECT_EQ(read.protection, sent.protection);
    EXPECT_EQ(read.withheld, Withheld::search);
    EXPECT_EQ(read.clock_ahead_seconds, 1009);
}

TEST(Requests, APositionSharesItsFirstTurnsWithTheOneBefore) {
    const PackedTurn a{0x0123, 1};
    const PackedTurn b{0x4567, 2};
    const std::vector<PackedHistory> sent{{}, {a}, {a, b}, {a, a}, {a, a}, {b, a}, {}};
    std::string request;
    ASSERT_EQ(write_batch(sent, GameRules(), request), sent.size());
    ByteReader reader(request);
    PackedHistory history;
    std::vector<std::size_t> shared;
    for (const PackedHistory& expected : sent) {
        shared.push_back(read_position(reader, GameRules(), history));
        EXPECT_EQ(history, expected);
    }
    EXPECT_THAT(shared, testing::ElementsAre(0, 0, 1, 1, 2, 0, 0));
    EXPECT_TRUE(reader.empty());
}

TEST(Requests, ABatchEndsAtItsLimitOnPositionsOrBytes) {
    std::string request;
    EXPECT_EQ(write_batch(std::vector<PackedHistory>(2000), GameRules(), request), 1024);
    std::vector<PackedHistory> long_games;
    long_games.reserve(100);
    for (PackedCode guess = 0; guess < 100; ++guess) {
        long_games.emplace_back(10'000, PackedTurn{guess, 0});
    }
    EXPECT_THAT(write_batch(long_games, GameRules(), request),
                testing::AllOf(testing::Gt(0), testing::Lt(100)));
    EXPECT_LE(request.size(), sandbox::SharedMemory::request_capacity);
}

std::string message(Kind kind, const std::string& body = "") {
    return std::string{char(kind), char(body.size()), char(body.size() >> 8)} + body;
}

std::string guess(const char* digits) {
    std::string body;
    put(body, Code(digits).raw());
    return message(Kind::guess, body);
}

class Replies : public testing::Test {
protected:
    ReplyReader read(Request request, std::size_t wanted, const std::string& bytes) {
        ReplyReader reader(request, wanted, setup, report);
        reader.read(bytes);
        return reader;
    }

    static std::string failure_in(const ReplyReader& reader) {
        const auto& failure = reader.failure();
        return failure ? std::string(name_of(failure->verdict)) + ": " + failure->message : "none";
    }

    const WorkerSetup setup{.options = {{"depth", "1"}}, .policy = {.memory_bytes = 8 << 20}};
    PlayerReport report;
};

TEST_F(Replies, AnErrorAnswersOnePositionAndExtraRepliesAreIgnored) {
    ReplyReader reader = read(Request::batch, 3, guess("0123") + message(Kind::error, "oops"));
    EXPECT_FALSE(reader.done());
    reader.read(guess("4567") + guess("8901"));
    EXPECT_TRUE(reader.done());
    EXPECT_EQ(failure_in(reader), "none");
    ASSERT_EQ(reader.replies().size(), 3);
    EXPECT_EQ(std::get<Code>(reader.replies()[0]).text(), "0123");
    EXPECT_EQ(std::get<referee::Failure>(reader.replies()[1]).message, "oops");
    EXPECT_EQ(std::get<Code>(reader.replies()[2]).text(), "4567");
}

TEST_F(Replies, TheReportGetsTheDescriptionAndOnlyOptionsThatExist) {
    EXPECT_TRUE(read(Request::load, 1,
                     message(Kind::description, "Mine") + message(Kind::drew_random) +
                         message(Kind::read_option, "depth") +
                         message(Kind::read_option, "made up") + message(Kind::loaded))
                    .done());
    EXPECT_EQ(report, (PlayerReport{
                          .description = "Mine", .drew_random = true, .options_read = {"depth"}}));
}

TEST_F(Replies, DecliningDiffersFromBeingBroken) {
    const ReplyReader declined = read(Request::load, 1, message(Kind::declined, "too long"));
    EXPECT_TRUE(declined.declined());
    EXPECT_EQ(failure_in(declined), "error: too long");
    EXPECT_FALSE(read(Request::load, 1, message(Kind::broken, "no entry")).declined());
}

TEST_F(Replies, RunningOutOfMemoryEndsTheBatch) {
    const ReplyReader reader =
        read(Request::batch, 3, message(Kind::out_of_memory) + guess("0123"));
    EXPECT_EQ(failure_in(reader), "memory: needed more than its 8 MiB of memory");
    EXPECT_TRUE(reader.replies().empty());
}

TEST_F(Replies, InvalidBytesAreACrashThatKeepsTheEarlierReplies) {
    for (const std::string& bad :
         {message(Kind::guess, "short"), message(Kind::forbidden), message(Kind(200)),
          guess("4567").substr(0, 10), message(Kind::loaded), message(Kind::declined),
          message(Kind::description),
          message(Kind::setup_failed, "a plugin must not blame the machine")}) {
        const ReplyReader reader = read(Request::batch, 3, guess("0123") + bad);
        EXPECT_THAT(failure_in(reader), testing::StartsWith("crash: sent a broken reply: "));
        EXPECT_EQ(reader.replies().size(), 1);
    }
    EXPECT_THAT(failure_in(read(Request::load, 1, guess("0123"))), HasSubstr("out of turn"));
}

} // namespace
} // namespace bullpen::test::protocol_test
