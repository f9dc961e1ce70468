// No entry can leave a note on the machine for a later game, or hear a secret's answers twice.
#include "harness/programs.hpp"

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>

namespace bullpen::test::channels_test {
namespace {

class Channels : public testing::Test, public Workspace {
protected:
    /// The statements call abort() if they get through. They can open the file "data".
    void expect_closed(const std::string& statements) const {
        const std::string source = c_sieve({.at_start = statements});
        const std::string plugin =
            "#include <bullpen/strategy.hpp>\n" + source.substr(0, source.find("void* idle")) +
            "bullpen::Code guess(const bullpen::Position& p) {" + statements +
            "return p.candidates()[0]; }\nBULLPEN_STRATEGY(guess)\n";
        write("program/game.c", source);
        write("plugin/mine.cpp", plugin);
        const json results = run_config(
            std::string("sandbox = 'required'\nsecrets = ['124', '431']\n") + small_rules +
            "[[strategy]]\nuse = 'program/game.c'\nfiles = ['data']\n"
            "[[strategy]]\nuse = 'plugin/mine.cpp'\nfiles = ['data']\n");
        for (const char* name : {"game", "mine"}) {
            EXPECT_EQ(standing(results, name)["unsolved"], 0) << standing(results, name);
        }
    }

    fs::path data_ = write("data", std::string(std::size_t{1} << 20, 'x'));
};

TEST_F(Channels, NoPageOfAFileCanBeDroppedFromMemory) {
    const int file = open(data_.c_str(), O_RDONLY);
    fsync(file); // Only then could its pages be dropped.
    expect_closed(R"(
        const int file = open("data", O_RDONLY);
        volatile char* pages = (char*)mmap(0, 1 << 20, PROT_READ, MAP_SHARED, file, 0);
        if (file == -1 || pages[0] != 'x') abort();
        madvise((void*)pages, 1 << 20, 21); /* MADV_PAGEOUT */
        munmap((void*)pages, 1 << 20);
        posix_fadvise(file, 0, 0, POSIX_FADV_DONTNEED);
        if (lseek(file, 0, SEEK_HOLE) != -1 || open("data", O_RDONLY | O_DIRECT) != -1) abort();
        close(file);)");
    void* pages = mmap(nullptr, std::size_t{1} << 20, PROT_READ, MAP_SHARED, file, 0);
    std::vector<unsigned char> present((std::size_t{1} << 20) / getpagesize());
    ASSERT_EQ(mincore(pages, std::size_t{1} << 20, present.data()), 0);
    EXPECT_THAT(present, testing::Each(1));
    munmap(pages, std::size_t{1} << 20);
    close(file);
}

TEST_F(Channels, NoCounterShowsWhatIsInMemory) {
    expect_closed(R"(
        struct rusage used;
        struct sysinfo machine;
        if (getrusage(RUSAGE_SELF, &used) != 0 || used.ru_minflt != 0 || used.ru_inblock != 0 ||
            used.ru_nvcsw != 0 || used.ru_maxrss != 0) abort();
        if (sysinfo(&machine) != 0 || machine.totalram == 0 || machine.freeram != machine.totalram ||
            machine.bufferram != 0 || machine.procs != 0) abort();)");
}

TEST_F(Channels, ReadingALibraryLeavesNoTraceInItsTimeOfLastAccess) {
    // Like the system's libraries, this one can be read, but is no file of the entry's own.
    const std::string library =
        json(write("libraries/libunused.so.1", "not read for years")).dump();
    const std::string read_and_compare = "const char* path = " + library + R"(;
        struct stat before, after;
        char byte;
        const int file = open(path, O_RDONLY);
        if (syscall(SYS_fstat, file, &before) != 0 || read(file, &byte, 1) != 1 ||
            syscall(SYS_fstat, file, &after) != 0 || before.st_atime != after.st_atime) abort();
        close(file);)";
    const std::string program = c_sieve({.at_start = read_and_compare});
    write("game.c", program);
    write("mine.cpp", "#include <bullpen/strategy.hpp>\n" +
                          program.substr(0, program.find("void* idle")) +
                          "bullpen::Code guess(const bullpen::Position& p) {" + read_and_compare +
                          "return p.candidates()[0]; }\nBULLPEN_STRATEGY(guess)\n");
    write("t.toml", std::string("secrets = ['124', '431']\n") + small_rules);
    for (const std::string entry : {"game.c", "mine.cpp"}) {
        const Outcome outcome =
            shell("touch -d 2001-02-03 libraries/*; LD_LIBRARY_PATH=libraries bullpen run " +
                  entry + " --config t.toml --format json");
        ASSERT_EQ(outcome.status, 0) << outcome.err;
        EXPECT_EQ(json::parse(outcome.out)["standings"][0]["unsolved"], 0) << outcome.out;
    }
}

/// With the sandbox off, an entry can write down each answer that any of its processes gets.
class Answers : public testing::Test, public Workspace {
protected:
    /// How often any process was told that its first guess has three cows. Of the practice games'
    /// secrets, none gives that answer.
    std::size_t times_told(const std::string& file, const std::string& source,
                           const std::string& secrets) const {
        write("told", "");
        write(file, source);
        const json results = run_config("sandbox = 'off'\nsecrets = " + secrets + '\n' +
                                        small_rules + "[[strategy]]\nuse = '" + file + "'");
        EXPECT_EQ(results["standings"][0]["unsolved"], 0);
        return read("told").size();
    }

    std::string note_ = "open(" + json((path() / "told").string()).dump() + ", 'a').write('x')";
};

// The first guess is 123, and the second after three cows is 231, which gives 312 three cows too.
TEST_F(Answers, AProgramThatStopsBeingCopiedDoesNotStartItsGamesAgain) {
    std::string source = python_sieve(
        "print(guess); answer = int(input()), int(input()); turns.append(answer); "
        "turns == [(0, 3)] and " +
            note_ +
            "; turns == [(0, 3)] * 2 and threading.Thread(target=never, daemon=True).start(); "
            "return answer",
        "import threading; never = threading.Event().wait; turns = []");
    // With this import, Bullpen would practise on every code of so small a game.
    source.erase(source.find(" random,"), std::string_view(" random,").size());
    EXPECT_EQ(times_told("bot.py", source, "['231', '312', '421']"), 1);
}

TEST_F(Answers, ALoopThatKeepsStateIsNotTriedOnTheSecretsFirst) {
    const std::string source = "turns = []\ndef play(game):\n while True:\n"
                               "  assert len(turns) == len(game.history())\n"
                               "  turns.append(tuple(game.ask(game.candidates()[0])))\n"
                               "  turns == [(0, 3)] and " +
                               note_;
    EXPECT_EQ(times_told("mine.py", source, "['231', '312', '421']"), 1);
}

} // namespace
} // namespace bullpen::test::channels_test
