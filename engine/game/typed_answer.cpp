#include "game/typed_answer.hpp"

#include "game/answers.hpp"
#include "game/digits.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace bullpen::inline game {
namespace {

struct Count {
    int number;
    std::string_view label;
};

/// Removes and returns the run of these characters with which the text begins.
std::string_view take(std::string_view& text, std::string_view characters) {
    const std::string_view run = text.substr(0, text.find_first_not_of(characters));
    text.remove_prefix(run.size());
    return run;
}

std::optional<Count> take_count(std::string_view& text, const GameRules& rules) {
    const std::string_view digits = take(text, "0123456789");
    take(text, " \t");
    const std::string_view label = take(text, "abcdefghijklmnopqrstuvwxyz");
    take(text, " \t,;/");
    if (digits.empty() || digits.size() > std::to_string(rules.length()).size()) {
        return std::nullopt;
    }
    return Count{std::stoi(std::string(digits)), label};
}

bool are_bulls_then_cows(std::string_view first, std::string_view second) {
    return (first.empty() && second.empty()) || (first == "a" && second == "b") ||
           (first == "b" && second == "c") ||
           ((first == "bull" || first == "bulls") && (second == "cow" || second == "cows"));
}

TypedAnswer typed(Answer answer, const GameRules& rules) {
    const bool is_lone_cow =
        answer == Answer{rules.length() - 1, 1} && !rules.fields().cows_anywhere;
    const bool has_id = answer.bulls + answer.cows <= rules.length() && !is_lone_cow;
    return {has_id ? std::optional(id_of_counts(answer, rules.fields())) : std::nullopt,
            in_words(answer)};
}

std::optional<TypedAnswer> read_bulls_and_cows(std::string_view text, const GameRules& rules) {
    const std::optional<Count> first = take_count(text, rules);
    const std::optional<Count> second = take_count(text, rules);
    if (!first || !second || !text.empty()) {
        return std::nullopt;
    }
    if (are_bulls_then_cows(first->label, second->label)) {
        return typed({.bulls = first->number, .cows = second->number}, rules);
    }
    if (are_bulls_then_cows(second->label, first->label)) {
        return typed({.bulls = second->number, .cows = first->number}, rules);
    }
    return std::nullopt;
}

std::optional<TypedAnswer> read_one_count(std::string_view text, const GameRules& rules) {
    const bool is_shared = rules.fields().answer == Rules::Answers::shared;
    const std::optional<Count> count = take_count(text, rules);
    if (!count || count->number > std::max(rules.length(), max_packed_length)) {
        return std::nullopt;
    }
    const std::string label = fmt::format("{}{}", count->label, text);
    if (!label.empty() && (is_shared ? label != "incommon" && label != "shared"
                                     : label != "b" && label != "bull" && label != "bulls")) {
        return std::nullopt;
    }
    const AnswerId id = id_of_counts(
        is_shared ? Answer{0, count->number} : Answer{count->number, 0}, rules.fields());
    return TypedAnswer{id, rules.answer_text(id, AnswerForm::words)};
}

/// One way to type marks. The characters for each mark are separated by spaces.
struct MarksNotation {
    std::array<std::string_view, 3> bull_cow_miss;
    MeaningOfB b = MeaningOfB::unknown;
};

constexpr auto marks_notations = std::to_array<MarksNotation>({
    {{"b", "c", "- . _ x"}, MeaningOfB::bull},
    {{"g", "y", "- . _ x w"}},
    {{"g", "y", "b"}, MeaningOfB::black},
    {{"2", "1", "0"}},
    {{"🟩 🟧", "🟨 🟦", "⬛ ⬜"}}, // Orange and blue are Wordle's colours of high contrast.
});

/// Removes the mark with which the text begins, and returns it as B, C or -.
std::optional<char> take_mark(std::string_view& text, const MarksNotation& notation) {
    for (std::size_t kind = 0; kind < notation.bull_cow_miss.size(); ++kind) {
        for (std::string_view rest = notation.bull_cow_miss.at(kind); !rest.empty();
             take(rest, " ")) {
            const std::string_view character = rest.substr(0, rest.find(' '));
            rest.remove_prefix(character.size());
            if (text.starts_with(character)) {
                text.remove_prefix(character.size());
                take(text, " \t,");
                return std::string_view("BC-")[kind];
            }
        }
    }
    return std::nullopt;
}

std::optional<TypedAnswer> read_marks(std::string_view text, const GameRules& rules, MeaningOfB b) {
    const bool is_all_b = text.find_first_not_of("b \t,") == std::string_view::npos;
    for (const MarksNotation& notation : marks_notations) {
        std::string_view rest = text;
        std::string marks;
        while (const std::optional<char> mark = take_mark(rest, notation)) {
            marks += *mark;
        }
        const std::optional<AnswerId> id = id_of_marks(marks, rules.fields());
        if (!id || !rest.empty()) {
            continue;
        }
        if (is_all_b && b == MeaningOfB::unknown) {
            return TypedAnswer{.id = std::nullopt, .words = "", .is_ambiguous = true};
        }
        if (!is_all_b || notation.b == b) {
            // A row of dashes shows nothing, as people who type g and y use those too.
            const bool shows_b = text.find_first_of("bc") != std::string_view::npos;
            return TypedAnswer{id, marks, shows_b ? notation.b : MeaningOfB::unknown};
        }
    }
    return std::nullopt;
}

} // namespace

std::string how_to_answer(const GameRules& rules) {
    const auto example = [&](std::string_view marks) { return marks.substr(0, rules.length()); };
    switch (rules.fields().answer) {
    case Rules::Answers::marks:
        return fmt::format("Type B for a bull (green), C for a cow (yellow) and - for a miss, as "
                           "in {}, or {} or {}",
                           example("BC--C---"), example("gy--y---"), example("21001000"));
    case Rules::Answers::shared:
        return "Type how many are in common, as in 2, or correct if it is the secret";
    case Rules::Answers::bulls:
        return "Type the number of bulls, as in 2";
    case Rules::Answers::bulls_cows:
        break;
    }
    return "Type bulls and cows, as in 1 2, 1A2B or 1b2c";
}

std::string other_causes_of_conflict(const GameRules& rules) {
    return fmt::format("{}{}",
                       rules.fields().answer == Rules::Answers::shared
                           ? "\nIf the guess is the secret, type correct."
                           : "",
                       rules.has_words() ? "\nIf your answers are right, the secret is not in "
                                           "this game's list of words."
                                         : "");
}

std::optional<TypedAnswer> read_answer(std::string_view text, const GameRules& rules,
                                       MeaningOfB b) {
    if (text == "correct") {
        return TypedAnswer{rules.winning_answer(),
                           rules.answer_text(rules.winning_answer(), AnswerForm::words)};
    }
    return rules.has_marks()                                     ? read_marks(text, rules, b)
           : rules.fields().answer == Rules::Answers::bulls_cows ? read_bulls_and_cows(text, rules)
                                                                 : read_one_count(text, rules);
}

} // namespace bullpen::inline game
