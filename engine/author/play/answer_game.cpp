// The game in which the person answers, perhaps with the marks of a puzzle that they play
// elsewhere.
#include "author/play/dialogue.hpp"
#include "author/play/games.hpp"
#include "game/typed_answer.hpp"
#include "report/wording.hpp"
#include "support/text.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace bullpen::author {
namespace {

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
        return fmt::format("That is impossible: no secret gives {} to {}.{}", answer.words,
                           rules.text(guess), other_causes_of_conflict(rules));
    }
    std::string text = "These answers contradict each other; no secret gives them all:\n";
    for (const std::size_t index : *conflicting) {
        text += report::turn_line(index + 1, state.path()[index], rules) + '\n';
    }
    return text + report::turn_line(state.path().size() + 1, {guess, *answer.id}, rules) +
           "\nAnswer again, or type undo to go back to an earlier guess." +
           other_causes_of_conflict(rules);
}

std::string advice_on_answers(const GameRules& rules) {
    return how_to_answer(rules) + "; or undo, or quit." +
           (rules.has_words() ? "\nIf you played another word, type it before the answer." : "");
}

class AnswerGame {
public:
    AnswerGame(SingleGamePlayer& player, GameState state, Console& console)
        : player_(player), state_(std::move(state)), console_(console) {}

    void play() {
        console_.tell("Think of " + rules().description() + ".\n" + advice_on_answers(rules()));
        if (!rules().can_be_listed()) {
            console_.tell("This game is too large to list, so a wrong answer may go unnoticed.");
        }
        guess_ = next_guess(player_, state_, console_);
        while (guess_) {
            console_.record("Is it " + rules().text(*guess_) + '?');
            const std::optional<TypedLine> line = ask(console_, "Your answer: ", nullptr);
            if (!line) {
                return;
            }
            if (is_command(*line, "undo", nullptr)) {
                undo();
            } else if (const auto answer = read_answer(line->plain, rules(), b_)) {
                take_answer(*guess_, *answer);
            } else if (!rules().has_words() || !take_other_word(*line)) {
                console_.tell(fmt::format("\"{}\" is not an answer. {}", printable(line->plain),
                                          advice_on_answers(rules())));
            }
        }
        if (!state_.solved() && has_other_word_) {
            console_.tell("A loop, a console program or a tree can't go on from a word that it "
                          "didn't choose. A strategy such as entropy can.");
        }
    }

private:
    const GameRules& rules() const { return state_.rules(); }

    void undo() {
        if (state_.path().empty()) {
            console_.tell("There is nothing to undo.");
            return;
        }
        console_.record(fmt::format("Took back answer {}.", state_.path().size()));
        guess_ = state_.undo();
    }

    void take_answer(CodeId played, const TypedAnswer& answer) {
        if (answer.is_ambiguous) {
            console_.tell(fmt::format(
                "The letter b could mean a bull or a black tile. Type {} if every place is right, "
                "or {} if every tile is black or grey.",
                std::string(rules().length(), 'g'), std::string(rules().length(), '-')));
        } else if (const auto problem = why_impossible(played, answer, state_)) {
            console_.tell(*problem);
        } else {
            b_ = answer.b != MeaningOfB::unknown ? answer.b : b_;
            take_turn({played, *answer.id}, state_, console_);
            guess_ = state_.solved() ? std::nullopt : next_guess(player_, state_, console_);
        }
    }

    /// Returns false unless the line is a word, which its answer may follow.
    bool take_other_word(const TypedLine& line) {
        const std::size_t end = std::min(line.exact.find_first_of(" \t"), line.exact.size());
        const TypedLine word(line.exact.substr(0, end));
        const std::string rest = TypedLine(line.exact.substr(end)).plain;
        const Code code = code_in(word, rules());
        const std::optional<TypedAnswer> answer = read_answer(rest, rules(), b_);
        if (!answer && !(rest.empty() && rules().why_no_guess(code).empty())) {
            return false;
        }
        const std::optional<CodeId> played = rules().guess_id(code, state_.path());
        if (!played) {
            console_.tell(fmt::format("the guess \"{}\" {}.", printable(word.exact),
                                      rules().why_no_guess(code, state_.path())));
        } else {
            has_other_word_ = has_other_word_ || played != guess_;
            guess_ = played;
            if (answer) {
                take_answer(*played, *answer);
            }
        }
        return true;
    }

    SingleGamePlayer& player_;
    GameState state_;
    Console& console_;
    std::optional<CodeId> guess_; ///< the one to answer; none when the game is over
    MeaningOfB b_ = MeaningOfB::unknown;
    bool has_other_word_ = false;
};

} // namespace

void answer_game(SingleGamePlayer& player, GameState state, Console& console) {
    AnswerGame(player, std::move(state), console).play();
}

} // namespace bullpen::author
