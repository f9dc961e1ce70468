#include "author/play/games.hpp"

#include "author/play/dialogue.hpp"
#include "support/text.hpp"

#include <fmt/format.h>

namespace bullpen::author {
namespace {

std::optional<CodeId> ask_for_secret(const GameRules& rules, Console& console) {
    while (const auto line = ask(console, "Your secret (" + rules.description() + "): ", &rules)) {
        if (const std::optional<CodeId> secret = rules.secret_id(code_in(*line, rules))) {
            return secret;
        }
        console.tell(illegal_secret_message(rules.has_words() ? line->exact : line->plain, rules));
    }
    return std::nullopt;
}

} // namespace

std::string illegal_secret_message(const std::string& text, const GameRules& rules) {
    return fmt::format("the secret \"{}\" {}", printable(text),
                       rules.why_no_secret(typed_code(text)));
}

void watch_game(SingleGamePlayer& player, std::optional<CodeId> secret, GameState state,
                Console& console) {
    if (!secret) {
        secret = ask_for_secret(state.rules(), console);
    }
    while (secret && !state.solved()) {
        const std::optional<CodeId> guess = next_guess(player, state, console);
        if (!guess) {
            return;
        }
        take_turn({*guess, state.rules().answer(*guess, *secret)}, state, console);
    }
}

PackedHistory guess_game(CodeId secret, GameState state, Console& console) {
    const GameRules rules = state.rules();
    const std::string advice =
        fmt::format("Type a guess; or {}, or {}.", command_to_type("hint", rules),
                    command_to_type("quit", rules));
    const std::string_view legend =
        rules.has_marks() ? "B marks a right place, C a wrong place, and - a miss.\n" : "";
    console.tell(fmt::format("The secret is {}.\n{}{}", rules.description(), legend, advice));
    while (!state.solved()) {
        const auto line =
            ask(console, "Your guess: ", &rules, " The secret was " + rules.text(secret) + '.');
        if (!line) {
            break;
        }
        const Code code = code_in(*line, rules);
        if (is_command(*line, "hint", &rules)) {
            console.record("Hint: try " + rules.text(state.hint()) + '.');
        } else if (const std::optional<CodeId> guess = rules.guess_id(code, state.path())) {
            // Listing the candidates would help the person too much.
            take_turn({*guess, rules.answer(*guess, secret)}, state, console, 0);
        } else {
            console.tell(fmt::format("the guess \"{}\" {}. {}",
                                     printable(rules.has_words() ? line->exact : line->plain),
                                     rules.why_no_guess(code, state.path()), advice));
        }
    }
    return state.path();
}

} // namespace bullpen::author
