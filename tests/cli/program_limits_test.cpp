// Programs that misbehave get the right verdict, and lose only their own games.
#include "harness/programs.hpp"

namespace bullpen::test::program_limits_test {
namespace {

struct Misbehaviour {
    std::string name;
    std::string statements;
    std::string verdict;
    std::string message;
};

std::string name_of(const testing::TestParamInfo<Misbehaviour>& test) {
    return test.param.name;
}

constexpr const char* limits = "[limits]\nmove_seconds = 60\nmemory_mib = 128\n";

/// Only a program that should run out of time gets a short time. A slow machine could otherwise
/// reach that limit before the one under test.
std::string limits_for(const Misbehaviour& how, const std::string& short_seconds) {
    return "[limits]\nmemory_mib = 128\nguesses = 8\nmove_seconds = " +
           (how.verdict == "timeout" ? short_seconds : "60") + "\n";
}

void expect_verdict(const json& program, const Misbehaviour& how, int games) {
    EXPECT_EQ(program["faults"], json({{how.verdict, games}})) << program;
    if (!how.message.empty()) {
        EXPECT_THAT(program["fault_details"].at(0)["message"], HasSubstr(how.message));
    }
}

class CopiedProgram : public testing::TestWithParam<Misbehaviour>, public Workspace {};

// The guess 123 gets two bulls and no cow from 124, 143 and 423.
TEST_P(CopiedProgram, LosesOnlyTheGamesThatReachItsFault) {
    const std::string source =
        c_sieve({.after_answer = "if (turn == 1 && bulls == 2) {" + GetParam().statements + "}"});
    expect_verdict(play_program(*this, "game.c", source, limits_for(GetParam(), "0.3")), GetParam(),
                   3);
}

INSTANTIATE_TEST_SUITE_P(
    Programs, CopiedProgram,
    testing::ValuesIn(std::vector<Misbehaviour>{
        {"NeverReads", "for (volatile int i = 0;; i = 1) {}", "timeout", ""},
        {"Sleeps", "pause();", "timeout", ""},
        {"SleepsForEver", "for (;;) sleep(1);", "timeout", ""},
        {"StopsItself", "for (;;) raise(SIGSTOP);", "timeout", ""},
        {"PrintsWithoutEnd", R"(for (;;) printf("%100000d", 0);)", "error", "more than 4 MiB"},
        {"ExitsEarly", "return 0;", "error", "ended before"},
        {"Crashes", "*(volatile int*)0 = 1;", "crash", "SIGSEGV"},
        {"KillsItself", "raise(SIGKILL);", "crash", ""},
        {"AsksForEver", R"(for (;;) { printf("Again? "); getchar(); })", "error", "no new guess"},
        {"GuessesForEver", R"(for (;;) { puts("123"); scanf("%d %d", &bulls, &cows); })",
         "out_of_guesses", ""},
        {"GuessesIllegally", R"(puts("112"); getchar(); getchar();)", "illegal_guess", "112"},
        {"StartsProcesses", "for (;;) fork();", "forbidden", "started a process"},
        {"StartsThreads", "for (pthread_t t;;) pthread_create(&t, NULL, idle, NULL);", "forbidden",
         "64 threads"},
        {"FillsTheMemory",
         "for (;;) { volatile char* p = malloc(1 << 16); "
         "for (int i = 0; i < 1 << 16; i += 4096) p[i] = 1; }",
         "memory", "128 MiB"}}),
    name_of);

class JavaProgram : public testing::TestWithParam<Misbehaviour>, public Workspace {};

TEST_P(JavaProgram, LosesOnlyTheGamesThatReachItsFault) {
    if (!has_tool("javac")) {
        GTEST_SKIP();
    }
    const std::string source = java_sieve(
        {.after_answer = "if (turn == 1 && bulls == 2) {" + GetParam().statements + "}"});
    expect_verdict(play_program(*this, "Solver.java", source, limits_for(GetParam(), "1.5"),
                                R"(secrets = ["124", "132"])"),
                   GetParam(), 1);
}

INSTANTIATE_TEST_SUITE_P(
    Programs, JavaProgram,
    testing::ValuesIn(std::vector<Misbehaviour>{
        {"SpinsInAnotherThread",
         "Thread t = new Thread(() -> { for (;;) {} }); t.start(); t.join();", "timeout", ""},
        {"PrintsWithoutEnd", R"(for (;;) System.out.print(" ".repeat(100000));)", "error", "4 MiB"},
        {"ExitsEarly", "System.exit(0);", "error", "ended before"},
        {"Throws", "left.get(99);", "error", "IndexOutOfBoundsException"},
        {"AsksForEver", "for (;;) System.in.read();", "error", "no new guess"},
        {"StartsThreads",
         "for (;;) new Thread(() -> { for (;;) java.util.concurrent.locks.LockSupport.park(); })"
         ".start();",
         "forbidden", "64 threads"},
        {"FillsTheMemory",
         "for (List<byte[]> all = new ArrayList<>();;) all.add(new byte[1 << 20]);", "memory",
         "128 MiB"}}),
    name_of);

TEST(ProgramLimits, AddressesThatAreOnlyReservedDontCount) {
    EXPECT_THAT(play_program(Workspace(), "game.c",
                             c_sieve({.at_start = "if (mmap(0, 1L << 34, PROT_NONE, MAP_PRIVATE | "
                                                  "MAP_ANONYMOUS, -1, 0) == MAP_FAILED) abort();"}),
                             limits),
                PlaysAsTheSieve());
}

TEST(ProgramLimits, MemoryCountsAfterTheFirstThreadHasEnded) {
    const json program = play_program(Workspace(), "game.c", R"(#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
void* play(void* first) {
    pthread_join(*(pthread_t*)first, NULL);
    char* volatile table = malloc(1000 << 20);
    memset(table, 1, 1000 << 20);
    puts("123");
    return table + getchar();
}
int main(void) {
    static pthread_t first, second;
    first = pthread_self();
    pthread_create(&second, NULL, play, &first);
    pthread_exit(NULL);
})",
                                      limits, "secrets = ['123']");
    EXPECT_EQ(program["faults"], json({{"memory", 1}}));
}

// Each page that is only read takes no memory of its own, but two pages of tables.
const std::string fill_page_tables = R"(
    for (long gib = 1; gib <= 40000; ++gib) {
        volatile char* page = (char*)mmap((void*)(gib << 30), 4096, PROT_READ,
                                          MAP_PRIVATE | MAP_ANONYMOUS | MAP_FIXED_NOREPLACE, -1, 0);
        if (page != MAP_FAILED) (void)page[0];
    }
    for (volatile int i = 0; i < 50000000; i = i + 1) {})";

TEST(ProgramLimits, PageTablesAreMemory) {
    EXPECT_EQ(play_program(Workspace(), "game.c", c_sieve({.at_start = fill_page_tables}),
                           limits)["faults"],
              json({{"memory", small_games}}));
}

#ifndef __SANITIZE_ADDRESS__ // A sanitized worker has no limit on memory.
TEST(ProgramLimits, APluginsPageTablesAreMemoryToo) {
    EXPECT_EQ(play_program(Workspace(), "mine.cpp",
                           "#include <bullpen/strategy.hpp>\n#include <sys/mman.h>\n"
                           "bullpen::Code guess(const bullpen::Position& p) {" +
                               fill_page_tables +
                               "return p.candidates()[0]; }\nBULLPEN_STRATEGY(guess)",
                           "[limits]\nmove_seconds = 60\nmemory_mib = 200\n")["faults"],
              json({{"memory", small_games}}));
}
#endif

TEST(ProgramLimits, CallsThatBullpenAnswersAreTheProgramsTime) {
    // The kernel takes far longer to follow this path than the program takes to ask.
    const json program = play_program(Workspace(), "game.c", c_sieve({.at_start = R"(
        static char path[4096] = "/usr/";
        while (strlen(path) < 4000) strcat(path, "lib/../");
        struct stat status;
        for (int calls = 0; calls < 6000; ++calls) stat(path, &status);)"}),
                                      "[limits]\nmatch_seconds = 0.15\n");
    EXPECT_EQ(program["faults"], json({{"timeout", small_games}}));
}

TEST(ProgramLimits, CopiesShareOneLimitOnTheTimeOfAMatch) {
    const json program = play_program(
        Workspace(), "game.c",
        c_sieve({.after_answer =
                     "for (clock_t end = clock() + CLOCKS_PER_SEC / 10; clock() < end;) {}"}),
        "[limits]\nmatch_seconds = 0.5\n");
    EXPECT_GT(program["faults"].value("abandoned", 0), 0) << program;
}

/// A runtime that computes for 0.05 s, and then reads and runs the program. 24 games then take more
/// than the match may.
json play_with_slow_runtime(const std::string& at_start) {
    const std::string runtime = "import sys, time\n"
                                "while time.process_time() < 0.05: pass\n"
                                "exec(open(sys.argv[1]).read())";
    std::string source = python_sieve("print(guess); return int(input()), int(input())", at_start);
    // Its imports are its own code, and the others would take much of the match's time.
    source.replace(0, source.find('\n'), "import itertools, time");
    return play_program(Workspace(), "bot.slow", source,
                        "[limits]\nmatch_seconds = 1\n[console]\ncopy = false\n"
                        "[language.slow]\nextensions = ['.slow']\nstart_seconds = 5\n"
                        "run = ['python3', '-Sc', " +
                            json(runtime).dump() + ", '{main}']\n");
}

TEST(ProgramLimits, TheStartOfARuntimeIsNotChargedToTheMatch) {
    EXPECT_THAT(play_with_slow_runtime(""), PlaysAsTheSieve());
}

TEST(ProgramLimits, TheProgramsOwnCodeIsNoPartOfThatStart) {
    const json in_python = play_with_slow_runtime("while time.process_time() < 0.2: pass");
    EXPECT_GT(in_python["faults"].value("abandoned", 0), 0) << in_python;
    const json in_c = play_program(
        Workspace(), "game.c", c_sieve({.at_start = "while (clock() < CLOCKS_PER_SEC / 20) {}"}),
        "[limits]\nmatch_seconds = 0.6\n[console]\ncopy = false\n[language.c]\nstart_seconds = "
        "1\n");
    EXPECT_GT(in_c["faults"].value("abandoned", 0), 0) << in_c;
}

TEST(ProgramLimits, NeitherIsTheCodeThatItGivesToItsRuntimesThreads) {
    if (!has_tool("java")) {
        GTEST_SKIP();
    }
    const std::string source = java_sieve({.at_start = R"(
        final java.util.concurrent.Semaphore done = new java.util.concurrent.Semaphore(0);
        new Object() {
            protected void finalize() {
                final var clock = java.lang.management.ManagementFactory.getThreadMXBean();
                while (clock.getCurrentThreadCpuTime() < 400_000_000) {}
                done.release();
            }
        };
        System.gc();
        done.acquire();)"});
    const json java = play_program(Workspace(), "Solver.java", source,
                                   "[limits]\nmatch_seconds = 0.2\n", "secrets = ['143', '231']");
    EXPECT_GT(java["faults"].value("timeout", 0), 0) << java;
}

TEST(ProgramLimits, AFileThatCannotBeExecutedStopsNoRun) {
    const Workspace workspace;
    std::string for_another_processor = read_file("/bin/true", SIZE_MAX);
    for_another_processor[18] = 0x55; // e_machine
    fs::permissions(workspace.write("game", for_another_processor), fs::perms::owner_all);
    const json program = play_program(workspace, "game", for_another_processor);
    EXPECT_EQ(program["faults"], json({{"error", small_games}})) << program;
    EXPECT_THAT(program["fault_details"].at(0)["message"], HasSubstr("can't be started"));
}

TEST(ProgramLimits, NoCopyOutlivesAKilledBullpen) {
    const Workspace workspace;
    workspace.write("game.c", c_sieve({.after_answer = "pause();"}));
    workspace.write("small.toml", small_rules);
    const Outcome outcome = workspace.shell(R"sh(
        bullpen run game.c --config small.toml & engine=$!
        until copies=$(pgrep -P $engine plugin.so); (( $(wc -w <<<"$copies") > 1 )); do
            kill -0 $engine || exit 2; sleep 0.02
        done
        kill -KILL $engine
        for try in {1..500}; do
            ps -o stat= -p "$(echo $copies)" | grep -qv Z || exit 0; sleep 0.02
        done
        exit 1)sh");
    EXPECT_EQ(outcome.status, 0) << outcome.err;
}

} // namespace
} // namespace bullpen::test::program_limits_test
