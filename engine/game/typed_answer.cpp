#include "game/typed_answer.hpp"

#include "game/answers.hpp"
#include "game/digits.hpp"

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

std::optional<Count> take_count(std::string_view& text) {
    const std::string_view digits = take(text, "0123456789");
    take(text, " \t");
    const std::string_view label = take(text, "abcdefghijklmnopqrstuvwxyz");
    take(text, " \t,;/");
    return digits.size() == 1 ? std::optional(Count{digits.front() - '0', label}) : std::nullopt;
}

bool are_bulls_then_cows(std::string_view first, std::string_view second) {
    return (first.empty() && second.empty()) || (first == "a" && second == "b") ||
           (first == "b" && second == "c") ||
           ((first == "bull" || first == "bulls") && (second == "cow" || second == "cows"));
}

TypedAnswer typed(Answer answer) {
    const bool has_id = answer.bulls <= BULLPEN_MAX_LENGTH && answer.cows <= BULLPEN_MAX_LENGTH;
    return {has_id ? std::optional(answer_id(answer)) : std::nullopt, in_words(answer)};
}

} // namespace

std::optional<TypedAnswer> read_answer(std::string_view text) {
    const std::optional<Count> first = take_count(text);
    const std::optional<Count> second = take_count(text);
    if (!first || !second || !text.empty()) {
        return std::nullopt;
    }
    if (are_bulls_then_cows(first->label, second->label)) {
        return typed({.bulls = first->number, .cows = second->number});
    }
    if (are_bulls_then_cows(second->label, first->label)) {
        return typed({.bulls = second->number, .cows = first->number});
    }
    return std::nullopt;
}

} // namespace bullpen::inline game
