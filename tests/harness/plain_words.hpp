// Word games as the manual defines them, written plainly and without the engine.
#pragma once

#include "game/rules.hpp"

#include <algorithm>
#include <random>
#include <set>

namespace bullpen::test {

inline std::string plain_marks(const Code& guess, const Code& secret, bool anywhere) {
    std::string marks(guess.size(), '-');
    std::multiset<int> unused;
    for (std::size_t place = 0; place < guess.size(); ++place) {
        if (guess[place] == secret[place]) {
            marks[place] = 'B';
        } else {
            unused.insert(secret[place]);
        }
    }
    for (std::size_t place = 0; place < guess.size(); ++place) {
        const auto spare = unused.find(guess[place]);
        if (marks[place] == '-' &&
            (anywhere ? secret.contains(guess[place]) : spare != unused.end())) {
            marks[place] = 'C';
            if (!anywhere) {
                unused.erase(spare);
            }
        }
    }
    return marks;
}

/// The answer as a tree file spells it, or "win".
inline std::string plain_answer(const Code& guess, const Code& secret, const Rules& rules) {
    const std::string marks = plain_marks(guess, secret, rules.cows_anywhere);
    const auto bulls = std::ranges::count(marks, 'B');
    const auto cows = std::ranges::count(marks, 'C');
    return guess == secret                          ? "win"
           : rules.answer == Rules::Answers::marks  ? marks
           : rules.answer == Rules::Answers::shared ? std::to_string(bulls + cows)
           : rules.answer == Rules::Answers::bulls
               ? std::to_string(bulls)
               : std::to_string(bulls) + ',' + std::to_string(cows);
}

/// Whether `next` may be guessed after `guess` was played against `secret`.
inline bool is_plainly_legal(const Code& next, const Code& guess, const Code& secret,
                             const Rules& rules) {
    if (rules.hard_mode != Rules::HardMode::hints) {
        return rules.hard_mode == Rules::HardMode::off ||
               plain_answer(guess, next, rules) == plain_answer(guess, secret, rules);
    }
    const std::string marks = plain_marks(guess, secret, rules.cows_anywhere);
    std::multiset<int> marked;
    for (std::size_t place = 0; place < guess.size(); ++place) {
        if (marks[place] == 'B' && next[place] != guess[place]) {
            return false;
        }
        if (marks[place] != '-') {
            marked.insert(guess[place]);
        }
    }
    return std::ranges::all_of(marked, [&](int symbol) {
        return next.count(symbol) >= (rules.cows_anywhere ? 1 : int(marked.count(symbol)));
    });
}

/// Every kind of answer and of cow, with each hard mode that it allows.
inline std::vector<Rules> all_kinds_of_play() {
    using enum Rules::Answers;
    using enum Rules::HardMode;
    std::vector<Rules> kinds;
    for (const Rules::Answers answer : {bulls_cows, marks, shared, bulls}) {
        for (const Rules::HardMode hard_mode : {off, hints, strict}) {
            for (const bool anywhere : {false, true}) {
                if (hard_mode != hints || answer == marks) {
                    kinds.push_back(
                        {.answer = answer, .cows_anywhere = anywhere, .hard_mode = hard_mode});
                }
            }
        }
    }
    return kinds;
}

/// Made of the first `symbols` Latin or Cyrillic letters, so with few of those they repeat often.
inline std::vector<Code> random_words(std::mt19937& random, std::size_t count, int length,
                                      int symbols, bool is_cyrillic) {
    const int first = Code(is_cyrillic ? "а" : "a")[0];
    std::vector<Code> words(count);
    for (Code& word : words) {
        for (int place = 0; place < length; ++place) {
            word.push_back(first + int(random() % symbols));
        }
    }
    return words;
}

} // namespace bullpen::test
