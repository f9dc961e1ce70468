// Small word games, and a console program that plays them as the sieve does.
#pragma once

#include "harness/programs.hpp"

namespace bullpen::test {

/// Most of these are also usual in prompts, and many repeat a letter.
constexpr const char* prompt_words =
    "about\nagain\nblack\ncrane\nelder\nenter\nerror\nfound\ngreen\n"
    "guess\nmarks\nround\nspeed\nthink\ntries\nwords\n";

/// `dialogue` is the body of `ask(guess)`, which returns the marks. It can read `left`, `turn` and
/// `past`. The first line of input is the path of the words.
inline std::string python_word_sieve(const std::string& dialogue,
                                     const std::string& at_start = "") {
    return "import os, sys, unicodedata\npath = input()\nleft = open(path).read().split()\n" +
           at_start + "\ndef ask(guess):\n    " + dialogue + R"(
def score(guess, code):
    spare = [b for a, b in zip(guess, code) if a != b]
    return ''.join('B' if a == b else (spare.remove(a) or 'C') if a in spare else '-'
                   for a, b in zip(guess, code))
past = []
for turn in range(1, 99):
    guess = left[0]
    marks = ask(guess)
    past.append((guess, marks))
    left = [code for code in left if score(guess, code) == marks]
)";
}

} // namespace bullpen::test
