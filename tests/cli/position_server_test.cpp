// The line protocol of docs/position-servers.md.
#include "harness/programs.hpp"

namespace bullpen::test::position_server_test {
namespace {

/// `on_position` can read and change `left`, and can read `seed`, `turns` and `options`.
std::string server(const std::string& on_position, const std::string& ready = "ready") {
    return R"(import itertools, os, sys
print("bullpen 1")
options = {}
for line in sys.stdin:
    word, *rest = line.split()
    if word == "option":
        options[rest[0]] = " ".join(rest[1:])
    elif word == "rules":
        assert rest == "3 1 4 0 1".split()
        print(")" +
           ready + R"(")
    else:
        seed, turns, *numbers = map(int, rest)
        left = list(itertools.permutations([1, 2, 3, 4], 3))
        for i in range(turns):
            *guess, bulls, cows = numbers[5 * i:5 * i + 5]
            left = [code for code in left if sum(a == b for a, b in zip(code, guess)) == bulls
                    and len(set(code) & set(guess)) == bulls + cows]
        )" +
           on_position + R"(
        print("guess", *left[0])
)";
}

class PositionServer : public testing::Test, public Workspace {};

TEST_F(PositionServer, OtherLinesGoToTheLog) {
    const json program = play_program(*this, "s.py", server("print('thinking')", "ready A sieve"));
    EXPECT_THAT(program, PlaysAsTheSieve());
    EXPECT_EQ(program["method"], "position_server");
    EXPECT_EQ(program["description"], "A sieve");
    EXPECT_THAT(read("reports/t/output/program.1.log"), HasSubstr("thinking"));
}

TEST_F(PositionServer, ItGetsItsOptions) {
    write("s.py", server("assert options == {'plan': 'two words'}"));
    EXPECT_EQ(
        standing(run_config(small_rules, {"s.py", "--option", "plan=two words"}), "s")["unsolved"],
        0);
}

TEST_F(PositionServer, ItCanDeclineTheRules) {
    const json program = play_program(*this, "s.py", server("", "decline It needs four digits"));
    EXPECT_EQ(program["status"], "unsupported");
    EXPECT_EQ(program["reason"], "It needs four digits");
}

TEST_F(PositionServer, AFaultLosesOnlyTheGamesThatReachIt) {
    // Three secrets give two bulls to the first guess.
    for (const auto& [fault, verdict] :
         std::map<std::string, std::string>{{"print('error no idea'); continue", "error"},
                                            {"os.abort()", "crash"},
                                            {"any(False for _ in itertools.count())", "timeout"},
                                            {"left = [(1, 1, 2)]", "illegal_guess"}}) {
        const json program =
            play_program(*this, "s.py", server("if turns == 1 and bulls == 2: " + fault),
                         verdict == "timeout" ? "[limits]\nmove_seconds = 0.3" : "");
        EXPECT_EQ(program["faults"], json({{verdict, 3}})) << program;
    }
}

TEST_F(PositionServer, UsingItsSeedsMakesItRandomButRepeatable) {
    const std::string source = server("left = [left[seed % len(left)]]");
    const json program = play_program(*this, "s.py", source, "", "rounds = 5");
    EXPECT_EQ(program["rounds"], 5);
    EXPECT_EQ(program["random"], true);
    EXPECT_EQ(program["repeats"], true);
    EXPECT_EQ(play_program(*this, "s.py", source, "", "rounds = 5")["histogram"],
              program["histogram"]);
}

TEST(PositionServers, OneThatWakesUpWhileItWaitsIsStillSentTheRules) {
    const std::string source = "import select\ndef lines():\n while True:\n"
                               "  if select.select([0], [], [], 0.05)[0]: yield keys.readline()\n"
                               "keys = open(0, 'rb', buffering=0)\n" +
                               server("pass");
    const std::string loop = "line in sys.stdin";
    EXPECT_THAT(play_program(Workspace(), "bot.py",
                             std::string(source).replace(source.find(loop), loop.size(),
                                                         "line in map(bytes.decode, lines())")),
                PlaysAsTheSieve());
}

} // namespace
} // namespace bullpen::test::position_server_test
