#include "game/program_text.hpp"

#include "game/digits.hpp"
#include "game/rule_names.hpp"
#include "support/text.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <array>

namespace bullpen::inline game {

std::vector<std::pair<std::string, int>> printed_symbols(const GameRules& rules,
                                                         const std::vector<std::string>& own) {
    std::vector<std::pair<std::string, int>> symbols;
    symbols.reserve(own.size());
    for (const std::string& name : own) {
        symbols.emplace_back(lower_case(name), rules.fields().lowest + int(symbols.size()));
    }
    // A digit that the game lacks is read too, so that its guess is known to be illegal.
    const int highest = rules.has_words() ? -1 : std::max(9, rules.fields().highest);
    for (int digit = 0; own.empty() && digit <= highest; ++digit) {
        symbols.emplace_back(Code{digit}.text(), digit);
    }
    std::ranges::stable_sort(symbols, std::greater(),
                             [](const auto& symbol) { return symbol.first.size(); });
    return symbols;
}

std::optional<std::string> symbols_beyond(const GameRules& rules, std::size_t count) {
    const std::size_t needed = rules.fields().highest - rules.fields().lowest + 1;
    if (count >= needed) {
        return std::nullopt;
    }
    return fmt::format("the {} digits {}", needed, digit_range(rules.fields()));
}

std::map<std::string, std::string> rules_for_console(const GameRules& rules,
                                                     const std::vector<std::string>& own) {
    const Rules& fields = rules.fields();
    return {
        {"length", std::to_string(rules.length())},
        {"colours", std::to_string(rules.count_symbols())},
        {"lowest", own.empty() ? Code{fields.lowest}.text() : own.front()},
        {"highest", own.empty() ? Code{fields.highest}.text() : own.at(rules.count_symbols() - 1)}};
}

std::optional<Code> code_in_symbols(std::string_view text, const GameRules& rules,
                                    const std::vector<std::string>& own) {
    std::vector<std::pair<std::string, int>> symbols = printed_symbols(rules, own);
    for (auto& [name, value] : symbols) {
        name = composed_lower_case(name);
    }
    const std::string lower = composed_lower_case(text);
    Code code;
    for (std::string_view rest = lower; !rest.empty();) {
        const auto next = std::ranges::find_if(
            symbols, [&](const auto& symbol) { return rest.starts_with(symbol.first); });
        if (next != symbols.end()) {
            code.push_back(next->second);
        } else if (std::string_view(" ,-").find(rest.front()) == std::string_view::npos) {
            return std::nullopt;
        }
        rest.remove_prefix(next != symbols.end() ? next->first.size() : 1);
    }
    return code;
}

std::map<std::string, int> answer_counts(const GameRules& rules, AnswerId answer) {
    const auto [bulls, cows] = counts_of(answer, rules.fields());
    if (rules.fields().answer == Rules::Answers::bulls) {
        return {{"bulls", bulls}};
    }
    std::map<std::string, int> counts{
        {"cows", cows}, {"shared", bulls + cows}, {"misses", rules.length() - bulls - cows}};
    if (rules.fields().answer != Rules::Answers::shared) {
        counts["bulls"] = bulls;
    }
    return counts;
}

std::string default_reply(const GameRules& rules) {
    constexpr std::array replies{"{bulls}\n{cows}\n", "{marks}\n", "{shared}\n", "{bulls}\n"};
    return replies.at(std::size_t(rules.fields().answer));
}

std::string other_reply(const GameRules& rules, const std::string& reply) {
    switch (rules.fields().answer) {
    case Rules::Answers::marks:
        return reply.starts_with("{marks:gyb}") ? "{marks:210}" : "{marks:gyb}";
    case Rules::Answers::shared:
        return reply == default_reply(rules) ? R"(n\n{shared})" : "{shared}";
    case Rules::Answers::bulls:
        return reply == default_reply(rules) ? R"(n\n{bulls})" : "{bulls}";
    case Rules::Answers::bulls_cows:
        break;
    }
    return reply.find('\n') < reply.size() - 1 ? "{bulls} {cows}" : R"({bulls}\n{cows})";
}

AnswerId example_answer(const GameRules& rules) {
    const int bulls = rules.length() > 2 ? 1 : 0;
    const int cows = rules.length() > 1 ? 2 : 0;
    switch (rules.fields().answer) {
    case Rules::Answers::marks: {
        std::string marks = bulls > 0 ? "BC" : cows > 0 ? "C" : "";
        marks.resize(rules.length(), '-');
        return id_of_marks(marks, rules.fields()).value();
    }
    case Rules::Answers::shared:
        return id_of_counts({.cows = cows}, rules.fields());
    case Rules::Answers::bulls:
        return id_of_counts({.bulls = bulls}, rules.fields());
    case Rules::Answers::bulls_cows:
        break;
    }
    return id_of_counts({.bulls = bulls, .cows = cows}, rules.fields());
}

std::string example_answer_words(const GameRules& rules) {
    const AnswerId answer = example_answer(rules);
    const auto [bulls, cows] = counts_of(answer, rules.fields());
    if (rules.has_marks()) {
        return fmt::format("the marks {} (B is a bull, C is a cow, and - is a miss)",
                           rules.answer_text(answer, AnswerForm::words));
    }
    return rules.fields().answer == Rules::Answers::bulls_cows
               ? counted(bulls, "bull") + " and " + counted(cows, "cow")
               : rules.answer_text(answer, AnswerForm::words);
}

bool is_decided_by_first_count(const GameRules& rules, AnswerId answer) {
    return rules.fields().answer == Rules::Answers::bulls_cows && !rules.fields().cows_anywhere &&
           counts_of(answer, rules.fields()).bulls == rules.length() - 1;
}

std::string rules_for_server(const GameRules& rules, const WordListPaths& lists) {
    const Rules& fields = rules.fields();
    std::string lines = fields.free_guesses ? "free_guesses\n" : "";
    if (fields.answer != Rules::Answers::bulls_cows) {
        lines += fmt::format("answer {}\n", answer_kind_names.at(std::size_t(fields.answer)));
    }
    if (fields.cows_anywhere) {
        lines += "cows anywhere\n";
    }
    if (rules.has_hard_mode()) {
        lines += fmt::format("hard_mode {}\n", hard_mode_names.at(std::size_t(fields.hard_mode)));
    }
    if (!rules.can_be_listed()) {
        lines += "too_large_to_list\n";
    }
    if (rules.has_words()) {
        lines += fmt::format("words {}\nguesses {}\n", lists.words, lists.guesses);
    }
    return lines + fmt::format("rules {} {} {} {:d} {:d}\n", fields.length, fields.lowest,
                               fields.highest, fields.repeats, fields.leading_zero);
}

std::string turn_for_server(const GameRules& rules, PackedTurn turn) {
    const Code guess = rules.code(turn.guess);
    const auto [bulls, cows] = counts_of(turn.answer, rules.fields());
    return fmt::format(" {} {} {}{}", fmt::join(guess, " "), bulls, cows,
                       rules.has_marks() ? ' ' + rules.answer_text(turn.answer, AnswerForm::key)
                                         : "");
}

} // namespace bullpen::inline game
