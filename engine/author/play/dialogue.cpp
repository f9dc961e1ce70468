#include "author/play/dialogue.hpp"

#include "report/wording.hpp"
#include "support/text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace bullpen::author {
namespace {

std::string candidates_line(const GameState& state, std::size_t listed) {
    std::string line = "     " + counted(state.candidates().size(), "candidate") + " left";
    if (state.candidates().size() <= listed) {
        line += ':';
        for (const CodeId code : state.candidates()) {
            line += ' ' + state.rules().text(code);
        }
    }
    return line;
}

/// The marks follow the tiles as text, so that nobody has to tell the colours apart.
std::string line_of_tiles(std::size_t number, PackedTurn turn, const GameRules& rules) {
    const std::string marks = rules.answer_text(turn.answer, AnswerForm::key);
    std::string tiles;
    for (std::size_t place = 0; const int symbol : rules.code(turn.guess)) {
        const char mark = marks[place++];
        const std::string_view colours = mark == 'B' ? "30;42" : mark == 'C' ? "30;103" : "97;100";
        tiles += fmt::format("\x1b[{}m {} \x1b[0m", colours, Code{symbol}.text());
    }
    return fmt::format("{:3}. {}  {}", number, tiles, marks);
}

bool is_legal_word(std::string_view text, const GameRules& rules) {
    return rules.why_no_guess(Code(text)).empty();
}

} // namespace

void take_turn(PackedTurn turn, GameState& state, const Console& console, std::size_t listed) {
    state.add(turn);
    const GameRules& rules = state.rules();
    const std::size_t attempts = state.path().size();
    console.record(console.has_colour() && rules.has_marks()
                       ? line_of_tiles(attempts, turn, rules)
                       : report::turn_line(attempts, turn, rules));
    if (state.solved()) {
        console.record(fmt::format("The {} is {}, found in {}.",
                                   rules.has_words() ? "word" : "number", rules.text(turn.guess),
                                   counted(attempts, "attempt")));
    } else if (rules.can_be_listed()) {
        console.record(candidates_line(state, listed));
    }
}

std::optional<CodeId> next_guess(SingleGamePlayer& player, const GameState& state,
                                 const Console& console) {
    const referee::Reply reply = player.guess(state.path());
    if (const std::optional<CodeId> guess = legal_guess(reply, state.path(), state.rules())) {
        return guess;
    }
    const auto& [verdict, message] = std::get<referee::Failure>(reply);
    console.record(fmt::format("Unsolved: {}: {}", name_of(verdict), printable_lines(message)));
    std::string position;
    for (const PackedTurn turn : state.path()) {
        position +=
            (position.empty() ? "after " : ", ") + state.rules().turn_text(turn, AnswerForm::brief);
    }
    console.record("Position: " + (position.empty() ? "before the first guess" : position));
    return std::nullopt;
}

Code code_in(const TypedLine& line, const GameRules& rules) {
    const bool is_exact = rules.has_words() &&
                          (rules.looks_like_code(line.exact) || !rules.looks_like_code(line.plain));
    return typed_code(is_exact ? line.exact : line.plain);
}

bool is_command(const TypedLine& line, std::string_view name, const GameRules* codes) {
    return line.plain == fmt::format("/{}", name) ||
           (line.plain == name && (codes == nullptr || !is_legal_word(name, *codes)));
}

std::string command_to_type(std::string_view name, const GameRules& rules) {
    return fmt::format("{}{}", is_legal_word(name, rules) ? "/" : "", name);
}

std::optional<TypedLine> ask(Console& console, std::string_view prompt, const GameRules* codes,
                             const std::string& last_sentence) {
    std::optional<TypedLine> line = console.ask(prompt);
    if (line && std::ranges::none_of(std::array{"quit", "exit", "q", "give up"},
                                     [&](auto name) { return is_command(*line, name, codes); })) {
        return line;
    }
    console.record((line ? "You gave up." : "End of input; the game is unfinished.") +
                   last_sentence);
    return std::nullopt;
}

} // namespace bullpen::author
