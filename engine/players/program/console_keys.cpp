#include "players/program/console_keys.hpp"

#include "game/program_text.hpp"
#include "players/program/guess_finder.hpp"
#include "sandbox/trace/terminal.hpp"
#include "support/text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <sstream>

namespace bullpen::players {

std::optional<std::string> problem_with_input(const std::string& input) {
    constexpr std::size_t most = sandbox::Terminal::max_typed_bytes / 10;
    if (std::ranges::any_of(lines_of(input), [](const auto& line) { return line.size() > most; })) {
        return fmt::format("a line is longer than the limit of {} bytes", most);
    }
    if (input.find("\\n") != std::string::npos) {
        return R"(it has a backslash and an n where a line break is meant; in TOML, write it in "double quotes")";
    }
    return std::nullopt;
}

std::optional<std::string> problem_with_reply(const std::string& reply) {
    try {
        const GameRules classic;
        if (reply_text(reply, example_answer(classic), classic) ==
            reply_text(reply, classic.winning_answer(), classic)) {
            return R"(it doesn't hold the answer; write it as in "{bulls} {cows}\n")";
        }
    } catch (const std::invalid_argument& error) {
        return error.what();
    }
    return problem_with_input(reply);
}

std::optional<std::string> problem_with_pattern(const std::string& pattern) {
    try {
        const GuessFinder finder({.guess = pattern}, GameRules());
        return std::nullopt;
    } catch (const std::invalid_argument& error) {
        return error.what();
    }
}

std::vector<std::string> lines_of(const std::string& text) {
    std::vector<std::string> lines;
    std::istringstream stream(text);
    for (std::string line; std::getline(stream, line);) {
        lines.push_back(line.substr(0, line.find_last_not_of('\r') + 1) + '\n');
    }
    return lines;
}

std::string reply_text(const std::string& reply, AnswerId answer, const GameRules& rules) {
    const std::map<std::string, int> counts = answer_counts(rules, answer);
    // The last line must be typed even if it becomes empty, as "{cows:O}" does with no cows.
    std::string text = reply.ends_with('\n') ? reply : reply + '\n';
    for (std::size_t at = 0; (at = text.find_first_of("{}", at)) != std::string::npos;) {
        const std::size_t end = text.find('}', at);
        if (end == at || end == std::string::npos) {
            throw std::invalid_argument("its braces don't come in pairs");
        }
        // "{bulls}" is a number, and "{bulls:X}" is an X for each bull.
        const std::string field = text.substr(at + 1, end - at - 1);
        const std::size_t colon = field.find(':');
        const auto count = counts.find(lower_case(field.substr(0, colon)));
        if (count == counts.end()) {
            throw std::invalid_argument(
                fmt::format("{{{}}} is unknown; use {{bulls}}, {{cows}}, {{shared}} or {{misses}}",
                            printable(field)));
        }
        std::string value = colon == std::string::npos ? std::to_string(count->second) : "";
        for (int i = 0; colon != std::string::npos && i < count->second; ++i) {
            value += field.substr(colon + 1);
        }
        text.replace(at, end + 1 - at, value);
        at += value.size();
    }
    return text;
}

} // namespace bullpen::players
