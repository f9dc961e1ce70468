// Console programs that play as the sieve does. A test adds a statement or two to them.
#pragma once

#include "harness/machine.hpp"
#include "harness/workspace.hpp"

#include <unistd.h>

#include <string>

namespace bullpen::test {

/// 24 secrets. The programs below guess 123 first.
constexpr const char* small_rules = "[rules]\nlength = 3\ndigits = \"1-4\"\n";
constexpr int small_games = 24;

/// Where a test's own statements go. They can read `turn`, `guess`, `bulls` and `cows`.
struct Additions {
    std::string at_start{};
    std::string after_answer{};
};

inline std::string c_sieve(const Additions& more = {}) {
    return R"(#define _GNU_SOURCE
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <locale.h>
#include <poll.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/ptrace.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/sysinfo.h>
#include <sys/time.h>
#include <sys/times.h>
#include <termios.h>
#include <time.h>
#include <unistd.h>
void* idle(void* nothing) { for (;;) pause(); return nothing; }
int main(void) {
    char left[24][4];
    int count = 0, bulls = 0, cows = 0;
    for (int n = 123; n <= 432; ++n) {
        char code[16];
        sprintf(code, "%d", n);
        if (strspn(code, "1234") == 3 && code[0] != code[1] && code[0] != code[2] && code[1] != code[2])
            strcpy(left[count++], code);
    }
    )" + more.at_start +
           R"(
    for (int turn = 1; count > 0; ++turn) {
        char guess[4];
        strcpy(guess, left[0]);
        printf("My guess is %s\nBulls? ", guess);
        if (scanf("%d", &bulls) != 1) return 1;
        printf("Cows? ");
        if (scanf("%d", &cows) != 1) return 1;
        )" +
           more.after_answer + R"(
        int kept = 0;
        for (int i = 0; i < count; ++i) {
            int same = 0, shared = 0;
            for (int j = 0; j < 3; ++j) {
                same += left[i][j] == guess[j];
                shared += strchr(left[i], guess[j]) != NULL;
            }
            if (same == bulls && shared - same == cows) memmove(left[kept++], left[i], 4);
        }
        count = kept;
    }
}
)";
}

inline std::string java_sieve(const Additions& more = {}) {
    return R"(import java.util.*;
import java.nio.file.*;
class Solver {
    public static void main(String[] arguments) throws Exception {
        List<String> left = new ArrayList<>();
        for (int n = 123; n <= 432; ++n) {
            String code = String.valueOf(n);
            if (code.matches("[1-4]+") && !code.matches(".*(.).*\\1.*")) left.add(code);
        }
        )" +
           more.at_start + R"(
        for (int turn = 1; !left.isEmpty(); ++turn) {
            String guess = left.get(0);
            System.out.println(guess);
            int bulls = new Scanner(System.in).nextInt(), cows = new Scanner(System.in).nextInt();
            )" +
           more.after_answer + R"(
            for (String code : new ArrayList<>(left)) {
                int same = 0, shared = 0;
                for (int j = 0; j < 3; ++j) {
                    same += code.charAt(j) == guess.charAt(j) ? 1 : 0;
                    shared += code.indexOf(guess.charAt(j)) >= 0 ? 1 : 0;
                }
                if (same != bulls || shared - same != cows) left.remove(code);
            }
        }
    }
}
)";
}

/// `dialogue` is the body of `ask(guess)`, which returns the bulls and the cows.
inline std::string
python_sieve(const std::string& dialogue = "print(guess); return int(input()), int(input())",
             const std::string& at_start = "") {
    return "import itertools, locale, os, random, sys, time\n"
           "left = [''.join(code) for code in itertools.permutations('1234', 3)]\n" +
           at_start + "\ndef ask(guess):\n    " + dialogue + R"(
def score(guess, code):
    bulls = sum(a == b for a, b in zip(guess, code))
    return bulls, len(set(guess) & set(code)) - bulls
while True:
    guess = left[0]
    answer = tuple(ask(guess))
    left = [code for code in left if score(guess, code) == answer]
)";
}

/// Plays the file beside the bundled sieve, and returns its standing with the sieve's total added
/// as "sieve_total". `top` and `tables` go before and after the rules in the config.
inline json play_program(const Workspace& workspace, const std::string& file,
                         const std::string& source, const std::string& tables = "",
                         const std::string& top = "") {
    workspace.write(file, source);
    const json results = workspace.run_config(top + '\n' + small_rules + tables +
                                                  "\n[[strategy]]\nname = \"program\"\nuse = \"./" +
                                                  file + "\"\n[[strategy]]\nuse = \"sieve\"\n",
                                              {"--fresh"});
    json program = standing(results, "program");
    program["sieve_total"] = standing(results, "sieve").at("total");
    return program;
}

// NOLINTNEXTLINE(readability-identifier-naming): named as GoogleMock names its own matchers
MATCHER(PlaysAsTheSieve, "solves every game with as many guesses as the sieve") {
    return arg.at("unsolved") == 0 && arg.at("total") == arg.at("sieve_total");
}

} // namespace bullpen::test
