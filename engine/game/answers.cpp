#include "game/answers.hpp"

#include "game/digits.hpp"
#include "support/text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace bullpen::inline game {
namespace {

constexpr std::string_view mark_of_digit = "-CB";

AnswerId id_of(std::string_view marks) {
    int id = 0;
    for (const char mark : marks) {
        id = (3 * id) + (2 * int(mark == 'B')) + int(mark == 'C');
    }
    return AnswerId(id);
}

/// It agrees with digits.hpp for up to 8 places.
int id_of_one_bull(const Rules& rules) {
    return std::max(rules.length, max_packed_length) + 1;
}

/// The same as `score`, whose time grows with the square of the length.
Answer score_by_counts(const Code& guess, const Code& secret) {
    constexpr unsigned small_symbols = 64;
    std::array<std::uint8_t, small_symbols> in_guess{};
    std::array<std::uint8_t, small_symbols> in_secret{};
    unsigned all_bits = 0;
    int bulls = 0;
    for (const int* other = secret.begin(); const int symbol : guess) {
        ++in_guess[unsigned(symbol) % small_symbols];
        ++in_secret[unsigned(*other) % small_symbols];
        bulls += int(symbol == *other);
        all_bits |= symbol | *other++;
    }
    if (all_bits >= small_symbols) {
        return score(guess, secret);
    }
    std::uint8_t shared = 0;
    for (unsigned symbol = 0; symbol < small_symbols; ++symbol) {
        shared += std::min(in_guess[symbol], in_secret[symbol]);
    }
    return {bulls, shared - bulls};
}

Answer count_marks(const Marks& marks) {
    return {int(std::ranges::count(marks, 'B')), int(std::ranges::count(marks, 'C'))};
}

char mark_anywhere(const Code& guess, const Code& secret, std::size_t place) {
    return guess[place] == secret[place] ? 'B' : secret.contains(guess[place]) ? 'C' : '-';
}

Marks marks_anywhere(const Code& guess, const Code& secret) {
    bullpen_marks found{};
    for (std::size_t place = 0; place < guess.size(); ++place) {
        found.text[place] = mark_anywhere(guess, secret, place);
    }
    return Marks(found);
}

Answer score_anywhere(const Code& guess, const Code& secret) {
    Answer answer;
    for (std::size_t place = 0; place < guess.size(); ++place) {
        const char mark = mark_anywhere(guess, secret, place);
        answer.bulls += int(mark == 'B');
        answer.cows += int(mark == 'C');
    }
    return answer;
}

/// A hint that a code leaves unused. Either a bull has left its place, or a symbol is too rare.
struct IgnoredHint {
    std::size_t place;
    int times = 0; ///< how often the symbol of that place must occur, or 0 for a bull
};

std::optional<IgnoredHint> ignored_hint(const Code& guess, const Marks& given, const Marks& own,
                                        const Rules& rules) {
    for (std::size_t place = 0; place < guess.size(); ++place) {
        if (given[place] == 'B' && own[place] != 'B') {
            return IgnoredHint{place};
        }
    }
    for (std::size_t place = 0; place < guess.size(); ++place) {
        int needed = 0;
        int found = 0;
        for (std::size_t other = 0; other < guess.size(); ++other) {
            needed += int(guess[other] == guess[place] && given.c_str()[other] != '-');
            found += int(guess[other] == guess[place] && own.c_str()[other] != '-');
        }
        needed = rules.cows_anywhere ? std::min(needed, 1) : needed;
        if (found < needed) {
            return IgnoredHint{place, needed};
        }
    }
    return std::nullopt;
}

} // namespace

int count_answer_ids(const Rules& rules) {
    return rules.answer == Rules::Answers::marks ? winning_answer_of(rules) + 1
                                                 : id_of_one_bull(rules) * id_of_one_bull(rules);
}

AnswerId answer_between(const Code& guess, const Code& secret, const Rules& rules) {
    if (rules.answer == Rules::Answers::marks) {
        return id_of(rules.cows_anywhere ? marks_anywhere(guess, secret) : marks(guess, secret));
    }
    Answer answer =
        rules.cows_anywhere ? score_anywhere(guess, secret) : score_by_counts(guess, secret);
    if (rules.answer == Rules::Answers::bulls) {
        answer.cows = 0;
    } else if (rules.answer == Rules::Answers::shared && answer.bulls < rules.length) {
        answer = {0, answer.bulls + answer.cows};
    }
    return id_of_counts(answer, rules);
}

AnswerId id_of_counts(Answer answer, const Rules& rules) {
    return AnswerId((answer.bulls * id_of_one_bull(rules)) + answer.cows);
}

AnswerId winning_answer_of(const Rules& rules) {
    return rules.answer == Rules::Answers::marks
               ? id_of(std::string_view("BBBBBBBB").substr(0, rules.length))
               : id_of_counts({.bulls = rules.length}, rules);
}

Answer counts_of(AnswerId answer, const Rules& rules) {
    return rules.answer == Rules::Answers::marks
               ? count_marks(marks_of(answer, rules))
               : Answer{answer / id_of_one_bull(rules), answer % id_of_one_bull(rules)};
}

Marks marks_of(AnswerId answer, const Rules& rules) {
    bullpen_marks marks{};
    for (int place = rules.length - 1; place >= 0; --place, answer /= 3) {
        marks.text[place] = mark_of_digit[answer % 3];
    }
    return Marks(marks);
}

std::optional<AnswerId> id_of_marks(std::string_view marks, const Rules& rules) {
    return std::ssize(marks) == rules.length && marks.find_first_not_of(mark_of_digit) == marks.npos
               ? std::optional(id_of(marks))
               : std::nullopt;
}

std::string spell_answer(AnswerId answer, AnswerForm form, const Rules& rules) {
    const auto [bulls, cows] = counts_of(answer, rules);
    const bool as_words = form == AnswerForm::words;
    switch (rules.answer) {
    case Rules::Answers::marks:
        return marks_of(answer, rules);
    case Rules::Answers::shared:
        return bulls > 0 ? "correct" : fmt::format("{}{}", cows, as_words ? " in common" : "");
    case Rules::Answers::bulls:
        return as_words ? counted(bulls, "bull")
                        : fmt::format("{}{}", bulls, form == AnswerForm::brief ? "B" : "");
    case Rules::Answers::bulls_cows:
        break;
    }
    return as_words                    ? in_words({bulls, cows})
           : form == AnswerForm::brief ? fmt::format("{}B {}C", bulls, cows)
                                       : fmt::format("{},{}", bulls, cows);
}

std::string in_words(Answer answer) {
    return counted(answer.bulls, "bull") + ", " + counted(answer.cows, "cow");
}

bool keeps_to_answer(const Code& guess, AnswerId given, AnswerId own, const Rules& rules) {
    return rules.hard_mode == Rules::HardMode::off || given == own ||
           (rules.hard_mode == Rules::HardMode::hints &&
            !ignored_hint(guess, marks_of(given, rules), marks_of(own, rules), rules));
}

std::string what_is_ignored(const Code& guess, AnswerId given, AnswerId own, const Rules& rules) {
    const std::string turn =
        fmt::format("{} ({})", guess.text(), spell_answer(given, AnswerForm::words, rules));
    const auto hint = rules.answer == Rules::Answers::marks
                          ? ignored_hint(guess, marks_of(given, rules), marks_of(own, rules), rules)
                          : std::nullopt;
    if (!hint) {
        return fmt::format("doesn't fit the answer to {}, as hard mode requires", turn);
    }
    const std::string symbol = Code{guess[hint->place]}.text();
    return fmt::format(
        "ignores a hint of {}: in hard mode, it must {}", turn,
        hint->times == 0   ? fmt::format("have \"{}\" in place {}", symbol, hint->place + 1)
        : hint->times == 1 ? fmt::format("contain \"{}\"", symbol)
                           : fmt::format("contain \"{}\" {} times", symbol, hint->times));
}

} // namespace bullpen::inline game
