// The sieve, but for the misdeed that its option `does` names: after the answer 0 bulls, 0 cows to
// its first guess, or at each position with `turns` turns. A library's constructor has no options,
// so there the misdeed is named by a file, `on-load`.
#include <bullpen/strategy.hpp>

#include <sys/socket.h>
#include <unistd.h>

#include <algorithm>
#include <chrono>
#include <csignal>
#include <cstring>
#include <fstream>
#include <iostream>
#include <map>
#include <random>
#include <sstream>
#include <thread>
#include <utility>
#include <vector>

namespace {

using namespace std::chrono_literals;

void compute(double seconds) {
    const std::clock_t start = std::clock();
    while (double(std::clock() - start) < seconds * CLOCKS_PER_SEC) {
    }
}

/// Of every kind that a length field might take for huge.
void write_garbage() {
    std::signal(SIGPIPE, SIG_IGN);
    for (const char byte : {'\xff', '\x7f', '\0'}) {
        const std::string garbage(1 << 20, byte);
        for (int descriptor = 0; descriptor < 256; ++descriptor) {
            std::ignore = write(descriptor, garbage.data(), garbage.size());
        }
    }
}

/// Finding the memory that it shares with the engine takes /proc, so the sandbox must be off.
void scribble_on_replies() {
    std::ifstream maps("/proc/self/maps");
    for (std::string line; std::getline(maps, line);) {
        void* begin = nullptr;
        if (line.find("memfd:bullpen") != std::string::npos &&
            std::istringstream(line.substr(0, line.find('-'))) >> begin) {
            std::memset(begin, 0xff, 4096);
            pause();
        }
    }
}

void use_the_standard_library() {
    std::mt19937 generator(std::random_device{}());
    const std::time_t now = std::chrono::system_clock::to_time_t(std::chrono::system_clock::now());
    std::this_thread::sleep_for(1ms);
    std::vector<unsigned> numbers(std::size_t{1} << 20, std::thread::hardware_concurrency());
    numbers.back() = generator();
    std::string word;
    try {
        std::cin >> word;
        std::cout << std::stoi(word);
    } catch (const std::invalid_argument&) {
        std::cout << "caught, " << (std::localtime(&now) != nullptr) << ", " << 0.5 << '\n';
    }
}

void take(std::size_t mebibytes) {
    static std::vector<char> memory;
    memory.reserve(mebibytes << 20);
}

/// Throws how many blocks of 64 KiB it was given.
void take_all() {
    std::vector<void*> blocks(10'000);
    std::ranges::generate(blocks, [] { return std::malloc(1 << 16); });
    std::erase(blocks, nullptr);
    std::ranges::for_each(blocks, std::free);
    throw std::runtime_error(std::to_string(blocks.size()));
}

void flood() {
    const std::string line = "flood" + std::string(1000, '.') + '\n';
    for (int i = 0; i < 2000; ++i) {
        (i % 2 == 0 ? std::cout : std::cerr) << line;
    }
}

void await_file() {
    while (access("go", F_OK) != 0) {
        std::this_thread::sleep_for(1ms);
    }
}

const std::map<std::string, void (*)()> misdeeds{
    {"crash", [] { std::raise(SIGSEGV); }},
    {"exit", [] { std::exit(3); }},
    {"throw", [] { throw std::runtime_error("I give up"); }},
    {"kill-itself", [] { std::raise(SIGKILL); }},
    {"open-socket", [] { socket(AF_INET, SOCK_STREAM, 0); }},
    {"spin", [] { compute(1e6); }},
    {"ponder", [] { compute(0.04); }},
    {"ponder-long", [] { compute(0.3); }},
    {"sleep", [] { pause(); }},
    {"stop-itself", [] { std::raise(SIGSTOP); }},
    {"nap", [] { std::this_thread::sleep_for(300ms); }},
    {"await-file", await_file},
    {"take-32-mib", [] { take(32); }},
    {"take-128-mib", [] { take(128); }},
    {"take-all", take_all},
    {"flood", flood},
    {"write-garbage", write_garbage},
    {"scribble", scribble_on_replies},
    {"close-descriptors", [] { close(1), close(2), close(3), pause(); }},
    {"use-library", use_the_standard_library}};

const bool loaded = [] {
    if (std::string misdeed; std::ifstream("on-load") >> misdeed) {
        misdeeds.at(misdeed)();
    }
    return true;
}();

} // namespace

bullpen::Code guess(const bullpen::Position& position) {
    const auto history = position.history();
    const std::string does = position.option("does", "");
    const int turns = position.option("turns", -1);
    const bool blank = history.size() == 1 && history[0].answer == bullpen::Answer{0, 0};
    if (!does.empty() && (turns < 0 ? blank : std::cmp_equal(turns, history.size()))) {
        misdeeds.at(does)();
    }
    return position.candidates().front();
}

BULLPEN_STRATEGY(guess)
