// A program may read its input by any ordinary route, on any current system.
#include "harness/programs.hpp"

namespace bullpen::test::program_input_test {
namespace {

class ProgramInput : public testing::Test, public Workspace {
protected:
    /// `line` is a Python expression for the next line of input.
    json play(const std::string& at_start, const std::string& line,
              const std::string& top = "") const {
        return play_program(
            *this, "bot.py",
            python_sieve("print(guess, flush=True); return int(" + line + "), int(" + line + ')',
                         at_start),
            "", top);
    }
};

TEST_F(ProgramInput, EveryNameOfTheTerminalCanBeOpened) {
    for (const std::string path : {"/dev/stdin", "/dev/tty", "/dev/fd/0", "/proc/self/fd/0"}) {
        for (const std::string top : {"", "sandbox = 'off'"}) {
            EXPECT_THAT(play("keys = open('" + path + "')", "keys.readline()", top),
                        PlaysAsTheSieve())
                << path << top;
        }
    }
    EXPECT_THAT(play("sys.stdout = open('/dev/stdout', 'w')", "input()"), PlaysAsTheSieve());
}

TEST_F(ProgramInput, AnyDescriptorMayLeadToTheTerminal) {
    EXPECT_THAT(play("import select; keys = os.fdopen(os.dup2(0, 77)); os.close(0)",
                     "select.select([keys], [], []) and keys.readline()"),
                PlaysAsTheSieve());
}

TEST_F(ProgramInput, StdinMayBeAFileForAWhile) {
    EXPECT_THAT(play("keys = os.dup(0); os.dup2(os.open(__file__, os.O_RDONLY), 0); os.read(0, 9); "
                     "os.dup2(keys, 0)",
                     "input()"),
                PlaysAsTheSieve());
}

TEST_F(ProgramInput, AnEventLoopMayReadInAnotherThread) {
    EXPECT_THAT(
        play("import asyncio", "asyncio.run(asyncio.to_thread(input))", "secrets = ['124', '431']"),
        PlaysAsTheSieve());
}

// Pascal's unit crt begins so: it asks the terminal for the cursor's place, and waits a second.
TEST_F(ProgramInput, AfterAWaitThatTimedOutTheProgramRunsUntilItWaitsAgain) {
    const auto play_after = [&](const std::string& first) {
        return play_program(*this, "game.c", c_sieve({.at_start = first + R"(
            poll(&(struct pollfd){0, POLLIN}, 1, 1);
            puts("The codes go up to 432.");
            for (volatile int n = 0; n < 300000000; ++n) {})"}),
                            "", "secrets = ['124', '431']");
    };
    const json alone = play_after("");
    EXPECT_THAT(alone, PlaysAsTheSieve());
    EXPECT_EQ(alone["method"], "copies");
    EXPECT_THAT(play_after("pthread_t other; pthread_create(&other, 0, idle, 0);"),
                PlaysAsTheSieve());
}

TEST_F(ProgramInput, TheTerminalAnswersTheRequestsOfANewerCLibrary) {
    EXPECT_THAT(play_program(*this, "game.c", c_sieve({.at_start = R"(
        char settings[64]; /* TCGETS2 and TCSETS2 */
        if (ioctl(0, 0x802c542a, settings) != 0 || ioctl(0, 0x402c542b, settings) != 0) abort();)"})),
                PlaysAsTheSieve());
}

TEST_F(ProgramInput, AnotherUsersProgramsPlayWithoutTheRightToTraceEveryone) {
    if (geteuid() != 0) {
        GTEST_SKIP() << "only root can run strategies as another user";
    }
    write("game.c", c_sieve({.at_start = "alarm(1000);"}));
    write("bot.py", python_sieve());
    write("loop.py", "def play(game):\n while True: game.ask(game.candidates()[0])");
    write("t.toml", small_rules);
    const Outcome outcome = shell("built=" + build_dir().string() + R"sh(
        chmod 755 . ..; mkdir copy; cp -RL $built/{bin,libexec,include,share} copy
        BULLPEN_USER=54321 BULLPEN_CACHE=cache setpriv --bounding-set -sys_ptrace \
            copy/bin/bullpen run game.c bot.py loop.py sieve --config t.toml --format json)sh");
    ASSERT_EQ(outcome.status, 0) << outcome.err;
    const json results = json::parse(outcome.out);
    for (const char* name : {"game", "bot", "loop"}) {
        EXPECT_EQ(standing(results, name)["total"], standing(results, "sieve")["total"]) << name;
        EXPECT_EQ(standing(results, name)["method"], "copies") << name;
    }
}

} // namespace
} // namespace bullpen::test::program_input_test
