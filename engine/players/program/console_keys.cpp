#include "players/program/console_keys.hpp"

#include "players/program/guess_finder.hpp"
#include "sandbox/trace/terminal.hpp"
#include "support/text.hpp"

#include <boost/algorithm/string.hpp>
#include <fmt/ranges.h>
#include <utf8proc.h>

#include <algorithm>
#include <map>
#include <ranges>
#include <set>
#include <sstream>

namespace bullpen::players {
namespace {

/// As a reader counts them: an emoji is one character, even if it has several code points.
std::vector<std::string> characters_of(std::string_view text) {
    std::vector<std::string> characters;
    utf8proc_int32_t last = 0;
    utf8proc_int32_t state = 0;
    while (!text.empty()) {
        utf8proc_int32_t point = 0;
        const auto bytes = utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(text.data()),
                                            std::ssize(text), &point);
        point = std::max(point, 0);
        if (utf8proc_grapheme_break_stateful(last, point, &state) || characters.empty()) {
            characters.emplace_back();
        }
        const std::size_t size = bytes > 0 ? std::size_t(bytes) : 1;
        characters.back() += text.substr(0, size);
        text.remove_prefix(size);
        last = point;
    }
    return characters;
}

/// `form` is what follows the colon in "{marks:gyb}".
std::string marks_in_form(const std::string& marks, const std::string& form) {
    std::vector<std::string> texts = characters_of(form);
    if (texts.size() != 3) {
        boost::split(texts, form, boost::is_any_of(","));
    }
    if (texts.size() != 3) {
        throw std::invalid_argument(
            fmt::format("{{marks:{}}} needs three characters, for a bull, a cow and a miss, as in "
                        "{{marks:gyb}}",
                        printable(form)));
    }
    std::string text;
    for (const char mark : marks) {
        text += texts.at(std::string_view("BC-").find(mark));
    }
    return text;
}

/// "{bulls}" is a number, and "{bulls:X}" is an X for each bull.
std::string answer_field(const std::string& field, AnswerId answer, const GameRules& rules) {
    const std::size_t colon = field.find(':');
    const bool has_form = colon != std::string::npos;
    const std::string name = lower_case(field.substr(0, colon));
    if (name == "marks" && rules.has_marks()) {
        return marks_in_form(rules.answer_text(answer, AnswerForm::key),
                             has_form ? field.substr(colon + 1) : "BC-");
    }
    const std::map<std::string, int> counts = answer_counts(rules, answer);
    const auto count = counts.find(name);
    if (count == counts.end()) {
        std::vector<std::string> known(rules.has_marks() ? 1 : 0, "{marks}");
        for (const std::string& other : std::views::keys(counts)) {
            known.push_back('{' + other + '}');
        }
        const bool is_of_other_games =
            name == "marks" || answer_counts(GameRules(), AnswerId{}).contains(name);
        throw std::invalid_argument(
            fmt::format("{{{}}} is {}; use {}", printable(field),
                        is_of_other_games ? "no part of this game's answer" : "unknown",
                        fmt::join(known, " or ")));
    }
    std::string value = has_form ? "" : std::to_string(count->second);
    for (int i = 0; has_form && i < count->second; ++i) {
        value += field.substr(colon + 1);
    }
    return value;
}

std::string input_field(const std::string& field, const ConsoleKeys& keys, const GameRules& rules,
                        const WordListPaths& lists) {
    std::map<std::string, std::string> values = rules_for_console(rules, keys.symbols);
    values.insert({{"words", lists.words}, {"guesses", lists.guesses}});
    const auto value = values.find(lower_case(field));
    if (value == values.end()) {
        const auto names = std::views::keys(values);
        throw std::invalid_argument(
            fmt::format("{{{}}} is unknown; use {{{}}}", field, fmt::join(names, "} or {")));
    }
    if (value->second.empty()) {
        throw std::invalid_argument(
            fmt::format("{{{}}} needs a game of words, and this game has digits", field));
    }
    return value->second;
}

std::optional<std::string> problem_with_lines(const std::string& text) {
    constexpr std::size_t most = sandbox::Terminal::max_typed_bytes / 10;
    if (std::ranges::any_of(lines_of(text), [](const auto& line) { return line.size() > most; })) {
        return fmt::format("a line is longer than the limit of {} bytes", most);
    }
    if (text.find("\\n") != std::string::npos) {
        return R"(it has a backslash and an n where a line break is meant; in TOML, write it in "double quotes")";
    }
    return std::nullopt;
}

} // namespace

std::optional<std::string> problem_with_input(const std::string& input, const GameRules& rules) {
    const std::string usual_path(rules.has_words() ? 120 : 0, 'x');
    try {
        return problem_with_lines(input_text({.input = input}, rules, {usual_path, usual_path}));
    } catch (const std::invalid_argument& error) {
        return error.what();
    }
}

std::optional<std::string> problem_with_reply(const std::string& reply, const GameRules& rules) {
    try {
        const std::string nothing_right = reply_text(reply, AnswerId{}, rules);
        if (reply_text(reply, example_answer(rules), rules) == nothing_right &&
            reply_text(reply, rules.winning_answer(), rules) == nothing_right) {
            return fmt::format(R"(it doesn't hold the answer; write it as in "{}\n")",
                               other_reply(rules, default_reply(rules)));
        }
    } catch (const std::invalid_argument& error) {
        return error.what();
    }
    return problem_with_lines(reply);
}

std::optional<std::string> problem_with_pattern(const std::string& pattern) {
    try {
        const GuessFinder finder({.guess = pattern}, GameRules());
        return std::nullopt;
    } catch (const std::invalid_argument& error) {
        return error.what();
    }
}

std::optional<std::string> problem_with_symbols(const std::vector<std::string>& symbols,
                                                const GameRules& rules) {
    if (symbols.empty()) {
        return std::nullopt;
    }
    if (rules.has_words()) {
        return "it gives names to digits, and this is a game of words";
    }
    std::set<std::string> distinct;
    for (const std::string& symbol : symbols) {
        if (symbol.empty() || !distinct.insert(lower_case(symbol)).second) {
            return "each symbol must have some text, and differ from the others";
        }
    }
    if (const auto needed = symbols_beyond(rules, symbols.size())) {
        return fmt::format("it has {}, but the rules have {}", counted(symbols.size(), "symbol"),
                           *needed);
    }
    return std::nullopt;
}

std::optional<std::string> problem_with_keys(const ConsoleKeys& keys, const GameRules& rules) {
    for (const auto& [key, problem] :
         {std::pair("input", problem_with_input(keys.input, rules)),
          std::pair("reply", problem_with_reply(keys.reply_in(rules), rules)),
          std::pair("symbols", problem_with_symbols(keys.symbols, rules))}) {
        if (problem) {
            return fmt::format(R"(the console key "{}" doesn't suit these rules: {})", key,
                               *problem);
        }
    }
    return std::nullopt;
}

std::vector<std::string> lines_of(const std::string& text) {
    std::vector<std::string> lines;
    std::istringstream stream(text);
    for (std::string line; std::getline(stream, line);) {
        lines.push_back(line.substr(0, line.find_last_not_of('\r') + 1) + '\n');
    }
    return lines;
}

std::string input_text(const ConsoleKeys& keys, const GameRules& rules,
                       const WordListPaths& lists) {
    std::string text = keys.input;
    for (std::size_t at = 0; (at = text.find('{', at)) != std::string::npos;) {
        const std::size_t end = text.find('}', at);
        const std::string field = end == std::string::npos ? "" : text.substr(at + 1, end - at - 1);
        if (field.empty() || !boost::all(field, boost::is_alpha(std::locale::classic()))) {
            ++at; // Other braces are typed as they are.
            continue;
        }
        const std::string value = input_field(field, keys, rules, lists);
        text.replace(at, end + 1 - at, value);
        at += value.size();
    }
    return text;
}

std::string reply_text(const std::string& reply, AnswerId answer, const GameRules& rules) {
    // The last line must be typed even if it becomes empty, as "{cows:O}" does with no cows.
    std::string text = reply.ends_with('\n') ? reply : reply + '\n';
    for (std::size_t at = 0; (at = text.find_first_of("{}", at)) != std::string::npos;) {
        const std::size_t end = text.find('}', at);
        if (end == at || end == std::string::npos) {
            throw std::invalid_argument("its braces don't come in pairs");
        }
        const std::string value = answer_field(text.substr(at + 1, end - at - 1), answer, rules);
        text.replace(at, end + 1 - at, value);
        at += value.size();
    }
    return text;
}

} // namespace bullpen::players
