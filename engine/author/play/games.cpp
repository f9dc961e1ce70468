#include "author/play/games.hpp"

#include "game/typed_answer.hpp"
#include "report/wording.hpp"
#include "support/text.hpp"

#include <fmt/format.h>

namespace bullpen::author {
namespace {

/// Up to this many candidates are listed as well as counted.
constexpr std::size_t max_listed = 10;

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

void take_turn(PackedTurn turn, GameState& state, const Console& console,
               std::size_t listed = max_listed) {
    state.add(turn);
    const std::size_t attempts = state.path().size();
    console.record(report::turn_line(attempts, turn, state.rules()));
    console.record(state.solved()
                       ? fmt::format("The number is {}, found in {}.",
                                     state.rules().text(turn.guess), counted(attempts, "attempt"))
                       : candidates_line(state, listed));
}

/// After a fault, this prints the fault and returns nothing.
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

/// If the person quits, this says so, adds `last_sentence`, and returns nothing.
std::optional<std::string> ask(Console& console, std::string_view prompt,
                               const std::string& last_sentence = "") {
    std::optional<std::string> line = console.ask(prompt);
    if (line && line != "quit" && line != "exit" && line != "q" && line != "give up") {
        return line;
    }
    console.record((line ? "You gave up." : "End of input; the game is unfinished.") +
                   last_sentence);
    return std::nullopt;
}

std::optional<CodeId> ask_for_secret(const GameRules& rules, Console& console) {
    while (const auto line = ask(console, "Your secret (" + rules.description() + "): ")) {
        if (const std::optional<CodeId> secret = rules.secret_id(typed_code(*line))) {
            return secret;
        }
        console.tell(illegal_secret_message(*line, rules));
    }
    return std::nullopt;
}

/// Returns nothing if some secret gives this answer, and all the earlier ones too.
std::optional<std::string> why_impossible(CodeId guess, const TypedAnswer& answer,
                                          const GameState& state) {
    const GameRules& rules = state.rules();
    const auto conflicting =
        answer.id ? state.conflict({guess, *answer.id}) : std::vector<std::size_t>();
    if (!conflicting) {
        return std::nullopt;
    }
    if (conflicting->empty()) {
        return fmt::format("That is impossible: no secret gives {} to {}.", answer.words,
                           rules.text(guess));
    }
    std::string text = "These answers contradict each other; no secret gives them all:\n";
    for (const std::size_t index : *conflicting) {
        text += report::turn_line(index + 1, state.path()[index], rules) + '\n';
    }
    return text + report::turn_line(state.path().size() + 1, {guess, *answer.id}, rules) +
           "\nAnswer again, or type undo to go back to an earlier guess.";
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

void answer_game(SingleGamePlayer& player, GameState state, Console& console) {
    const std::string advice = std::string(how_to_answer) + "; or undo, or quit.";
    console.tell("Think of " + state.rules().description() + ".\n" + advice);
    std::optional<CodeId> guess = next_guess(player, state, console);
    while (guess) {
        console.record("Is it " + state.rules().text(*guess) + '?');
        const std::optional<std::string> line = ask(console, "Your answer: ");
        if (!line) {
            return;
        }
        const std::optional<TypedAnswer> answer = read_answer(*line);
        if (line == "undo" && state.path().empty()) {
            console.tell("There is nothing to undo.");
        } else if (line == "undo") {
            console.record(fmt::format("Took back answer {}.", state.path().size()));
            guess = state.undo();
        } else if (!answer) {
            console.tell(fmt::format("\"{}\" is not an answer. {}", printable(*line), advice));
        } else if (const auto problem = why_impossible(*guess, *answer, state)) {
            console.tell(*problem);
        } else {
            take_turn({*guess, *answer->id}, state, console);
            guess = state.solved() ? std::nullopt : next_guess(player, state, console);
        }
    }
}

PackedHistory guess_game(CodeId secret, GameState state, Console& console) {
    const GameRules rules = state.rules();
    const std::string advice = "Type a guess; or hint, or quit.";
    console.tell("The secret is " + state.rules().description() + ".\n" + advice);
    while (!state.solved()) {
        const auto line =
            ask(console, "Your guess: ", " The secret was " + rules.text(secret) + '.');
        if (!line) {
            break;
        }
        if (line == "hint") {
            console.record("Hint: try " + rules.text(state.hint()) + '.');
        } else if (const std::optional<CodeId> guess =
                       rules.guess_id(typed_code(*line), state.path())) {
            // Listing the candidates would help the person too much.
            take_turn({*guess, rules.answer(*guess, secret)}, state, console, 0);
        } else {
            console.tell(fmt::format("the guess \"{}\" {}. {}", printable(*line),
                                     rules.why_no_guess(typed_code(*line), state.path()), advice));
        }
    }
    return state.path();
}

} // namespace bullpen::author
