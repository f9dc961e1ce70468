// A program that is copied plays as it would in a process of its own.
#include "harness/programs.hpp"

namespace bullpen::test::faithful_copies_test {
namespace {

class Copies : public testing::Test, public Workspace {
protected:
    /// The statements call abort() if they notice anything.
    void expect_true_copies(const Additions& more, const std::string& tables = "") const {
        const json program = play_program(*this, "game.c", c_sieve(more), tables);
        EXPECT_THAT(program, PlaysAsTheSieve());
        EXPECT_EQ(program["method"], "copies");
    }
};

const std::string compute_a_while =
    "for (clock_t end = clock() + CLOCKS_PER_SEC / 20; clock() < end;) {}";

TEST_F(Copies, EachHasTheWholeLimitOnMemory) {
    expect_true_copies({.at_start = "char* volatile table = malloc(40 << 20);",
                        .after_answer = "memset(table, turn, 40 << 20);"},
                       "[limits]\nmove_seconds = 60\nmemory_mib = 48\n");
}

TEST_F(Copies, ATimerStandsStillWhileOtherCopiesPlay) {
    // All the games together take 23 times as long as one turn.
    expect_true_copies({.at_start =
                            "struct itimerval left_over, timer = {{0, 0}, {1000, 0}};"
                            "struct timespec before, now; setitimer(ITIMER_REAL, &timer, 0);"
                            "clock_gettime(CLOCK_MONOTONIC, &before);",
                        .after_answer = R"(
        getitimer(ITIMER_REAL, &left_over);
        clock_gettime(CLOCK_MONOTONIC, &now);
        double counted = 1000 - left_over.it_value.tv_sec - left_over.it_value.tv_usec * 1e-6;
        double seen = now.tv_sec - before.tv_sec + (now.tv_nsec - before.tv_nsec) * 1e-9;
        if (counted > 500 || (turn == 1 && (counted > 0.5 || seen > 0.5))) abort();)" +
                                        compute_a_while});
}

TEST_F(Copies, TheCpuTimeOfAGameNeverGoesBack) {
    expect_true_copies({.at_start = compute_a_while + "clock_t last = clock(); struct rusage used;",
                        .after_answer = "getrusage(RUSAGE_SELF, &used);"
                                        "if (clock() < last || used.ru_utime.tv_sec * 1000000 + "
                                        "used.ru_utime.tv_usec < last) abort(); last = clock();"});
}

TEST_F(Copies, EveryClockOfTheCLibraryAgrees) {
    expect_true_copies({.at_start = "struct timespec one, other; struct tms used;",
                        .after_answer = R"(
        clock_gettime(CLOCK_MONOTONIC, &one);
        if (times(&used) > one.tv_sec * 100 + one.tv_nsec / 10000000 + 30) abort();
        timespec_get(&other, TIME_UTC);
        clock_gettime(CLOCK_REALTIME, &one);
        if ((other.tv_sec - one.tv_sec) * 1000000000 + other.tv_nsec > one.tv_nsec) abort();)" +
                                        compute_a_while});
}

TEST_F(Copies, NoSettingOfTheTerminalPassesFromOneToAnother) {
    // TCGETS2 and TCSETS2 have the flags of the line third, and end with its two speeds.
    expect_true_copies({.at_start = "unsigned settings[11]; ioctl(0, 0x802c542a, settings);"
                                    "settings[2] = (settings[2] & ~0x100f) | 0x1000;"
                                    "settings[10] = 1001; ioctl(0, 0x402c542b, settings);",
                        .after_answer = "ioctl(0, 0x802c542a, settings);"
                                        "if (settings[10] != 1000 + turn) abort();"
                                        "++settings[10]; ioctl(0, 0x402c542b, settings);"});
}

TEST_F(Copies, NothingThatALoopWritesToItsWorkersMemoryPassesToAnother) {
    const json loop = play_program(*this, "loop.cpp", R"(#include <bullpen/strategy.hpp>
#include <cstdio>
#include <cstdlib>
#include <sys/mman.h>
void play(bullpen::Game& game) {
    // Only shared memory can be mapped a second time in this way.
    void* shared = MAP_FAILED;
    for (long mib = -400; mib < 400 && shared == MAP_FAILED; ++mib) {
        shared = mremap((void*)(((long)&puts & ~4095L) + (mib << 20)), 0, 4096, MREMAP_MAYMOVE);
    }
    while (true) {
        game.ask(game.candidates().front());
        if (shared != MAP_FAILED && ((char*)shared)[4000]++ != 0) std::abort();
    }
}
BULLPEN_STRATEGY(play)
)");
    EXPECT_THAT(loop, PlaysAsTheSieve());
    EXPECT_EQ(loop["method"], "copies");
}

TEST_F(Copies, ASignalThatIsPendingStaysPending) {
    expect_true_copies(
        {.at_start = "sigset_t set; sigemptyset(&set); sigaddset(&set, SIGUSR1);"
                     "sigprocmask(SIG_BLOCK, &set, 0); raise(SIGUSR1);",
         .after_answer = "sigpending(&set); if (!sigismember(&set, SIGUSR1)) abort();"});
}

TEST_F(Copies, ACopyMaySignalTheIdThatItHadAtItsStart) {
    expect_true_copies({.at_start = "const int own = getpid(); signal(SIGUSR1, SIG_IGN);",
                        .after_answer = "if (kill(own, SIGUSR1) != 0) abort();"});
}

TEST_F(Copies, AdviceCannotKeepAnyPageOutOfACopy) {
    expect_true_copies(
        {.at_start = "char* page = mmap(0, 4096, 3, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0); *page = 7;"
                     "madvise(page, 4096, MADV_WIPEONFORK);"
                     "madvise((void*)((size_t)dlsym(RTLD_DEFAULT, \"read\") & ~4095UL), 4096, "
                     "MADV_DONTFORK);",
         .after_answer = "if (*page != 7) abort();"});
}

TEST_F(Copies, AThreadThatHasBeenJoinedIsNoObstacle) {
    const json program = play_program(
        *this, "bot.py",
        python_sieve("thread = threading.Thread(target=print, args=[guess]); thread.start(); "
                     "thread.join(); return int(input()), int(input())",
                     "import threading"));
    EXPECT_THAT(program, PlaysAsTheSieve());
    EXPECT_EQ(program["method"], "copies");
}

TEST_F(Copies, ARandomProgramMayStartAThreadInTheMiddleOfAGame) {
    const json program = play_program(*this, "game.c", c_sieve({.after_answer = R"(
        pthread_t thread;
        if (turn == 1) pthread_create(&thread, NULL, idle, NULL);
        char other[4];
        const int chosen = arc4random_uniform(count);
        memcpy(other, left[chosen], 4); memmove(left[chosen], left[0], 4); memcpy(left[0], other, 4);
    )"}));
    EXPECT_EQ(program["unsolved"], 0);
    EXPECT_EQ(program["games"], small_games);
    EXPECT_EQ(program["random"], true);
}

TEST_F(Copies, AProgramThatTheKernelRefusesToCopyStillPlays) {
    // Together these are more than the machine has, which a fork may not promise.
    EXPECT_THAT(play_program(*this, "game.c", c_sieve({.at_start = R"(
        const long half = sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE) / 2;
        for (int i = 0; i < 16; ++i) mmap(0, half, 3, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);)"})),
                PlaysAsTheSieve());
}

TEST_F(Copies, AChoiceAtStartUpIsFoundToBeRandom) {
    // The second shows only after two answers.
    for (const char* dialogue :
         {"print(guess); return int(input()), int(input())",
          "left.reverse(); len(left) < 4 and coin and left.reverse(); "
          "globals().update(guess=left[0]); print(left[0]); return int(input()), int(input())"}) {
        const bool is_first = std::string(dialogue).starts_with("print");
        const std::string source =
            python_sieve(dialogue, std::string("coin = random.random() < 0.5\n") +
                                       (is_first ? "coin and left.reverse()" : ""));
        for (int run = 0; run < 3; ++run) {
            EXPECT_EQ(play_program(*this, "bot.py", source)["random"], true) << dialogue;
        }
    }
}

TEST_F(Copies, SuchAChoiceIsFoundWhereItMattersOnlyAfterOneAnswer) {
    const std::string source = python_sieve(
        "print(guess); answer = int(input()), int(input()); "
        "(guess, answer) == ('123', (2, 0)) and coin and left.reverse(); return answer",
        "coin = random.random() < 0.5");
    EXPECT_EQ(play_program(*this, "bot.py", source, "", "secrets = ['143', '231']")["random"],
              true);
}

TEST_F(Copies, ARuntimeWithThreadsThatTakesItsSeedFromTheDateIsRandom) {
    if (!has_tool("java")) {
        GTEST_SKIP();
    }
    // The day is the same in every game that isn't told another date.
    const std::string source = java_sieve(
        {.at_start =
             "Collections.shuffle(left, new Random(System.currentTimeMillis() / 86400000));"});
    EXPECT_EQ(play_program(*this, "Solver.java", source, "",
                           "rounds = 1\nsecrets = ['143', '231']")["random"],
              true);
}

} // namespace
} // namespace bullpen::test::faithful_copies_test
