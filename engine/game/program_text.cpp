#include "game/program_text.hpp"

#include "game/digits.hpp"
#include "support/text.hpp"

#include <fmt/ranges.h>

#include <algorithm>

namespace bullpen::inline game {

std::vector<std::pair<std::string, int>> printed_symbols(const GameRules& rules,
                                                         const std::vector<std::string>& own) {
    std::vector<std::pair<std::string, int>> symbols;
    symbols.reserve(own.size());
    for (const std::string& name : own) {
        symbols.emplace_back(lower_case(name), rules.fields().lowest + int(symbols.size()));
    }
    // A digit that the game lacks is read too, so that its guess is known to be illegal.
    for (int digit = 0; own.empty() && digit <= std::max(9, rules.fields().highest); ++digit) {
        symbols.emplace_back(Code{digit}.text(), digit);
    }
    return symbols;
}

std::optional<std::string> symbols_beyond(const GameRules& rules, std::size_t count) {
    const std::size_t needed = rules.fields().highest - rules.fields().lowest + 1;
    if (count >= needed) {
        return std::nullopt;
    }
    return fmt::format("the {} digits {}", needed, digit_range(rules.fields()));
}

std::map<std::string, int> answer_counts(const GameRules& rules, AnswerId answer) {
    const auto [bulls, cows] = answer_of(answer);
    return {{"bulls", bulls},
            {"cows", cows},
            {"shared", bulls + cows},
            {"misses", rules.length() - bulls - cows}};
}

AnswerId example_answer(const GameRules& rules) {
    return answer_id({.bulls = rules.length() > 2 ? 1 : 0, .cows = rules.length() > 1 ? 2 : 0});
}

std::string example_answer_words(const GameRules& rules) {
    const auto [bulls, cows] = answer_of(example_answer(rules));
    return counted(bulls, "bull") + " and " + counted(cows, "cow");
}

bool is_decided_by_first_count(const GameRules& rules, AnswerId answer) {
    return answer_of(answer).bulls == rules.length() - 1;
}

std::string rules_for_server(const GameRules& rules) {
    const Rules& digits = rules.fields();
    return fmt::format("{}rules {} {} {} {:d} {:d}\n", digits.free_guesses ? "free_guesses\n" : "",
                       digits.length, digits.lowest, digits.highest, digits.repeats,
                       digits.leading_zero);
}

std::string turn_for_server(const GameRules& rules, PackedTurn turn) {
    const auto [guess, answer] = turn_of(turn, rules.length());
    return fmt::format(" {} {} {}", fmt::join(guess, " "), answer.bulls, answer.cows);
}

} // namespace bullpen::inline game
