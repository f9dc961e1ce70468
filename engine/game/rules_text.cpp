// The functions of GameRules that put a game, a code's fault or an answer into words.
#include "game/digits.hpp"
#include "game/explain_rules.hpp"
#include "game/rules.hpp"
#include "support/text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace bullpen::inline game {
namespace {

/// It is empty for the classic kind of answer.
std::string describe_answers(const Rules& rules) {
    constexpr std::array answers{"", ", answered with marks",
                                 ", answered with how many are in common",
                                 ", answered with bulls only"};
    constexpr std::array hard_modes{"", ", in hard mode", ", in strict hard mode"};
    return fmt::format("{}{}{}", answers.at(std::size_t(rules.answer)),
                       rules.cows_anywhere ? ", with cows anywhere" : "",
                       hard_modes.at(std::size_t(rules.hard_mode)));
}

} // namespace

std::string GameRules::description() const {
    if (!has_words_) {
        return describe(fields_) + describe_answers(fields_);
    }
    const std::string guesses = fields_.free_guesses ? ", with free guesses"
                                : count_guesses() > count_secrets()
                                    ? fmt::format(", with {} legal guesses", count_guesses())
                                    : "";
    return fmt::format("a word of {} from a list of {}{}{}", length_text(), count_secrets(),
                       guesses, describe_answers(fields_));
}

std::string GameRules::full_description() const {
    if (!has_words_) {
        return description();
    }
    return fmt::format("{} (fingerprints: secrets {}, guesses {})", description(),
                       list_->secrets_fingerprint(), list_->guesses_fingerprint());
}

std::string GameRules::length_text() const {
    return counted(length(), symbol_noun_of(*this));
}

std::string GameRules::why_no_word(const Code& code, std::string_view list) const {
    if (code.raw().length != length()) {
        return fmt::format("has {}, not {}",
                           counted(std::max(code.raw().length, 0), symbol_noun_of(*this)),
                           length());
    }
    const auto* unknown =
        std::ranges::find_if(code, [&](int symbol) { return !list_->index_of(symbol); });
    if (unknown == code.end()) {
        return fmt::format("is not in the list of {}", list);
    }
    return fmt::format("is not in the list of {}, and no word there has \"{}\"", list,
                       printable(Code{*unknown}.text()));
}

std::string GameRules::why_no_secret(const Code& code) const {
    if (!has_words_) {
        return why_illegal(code, fields_).value_or("");
    }
    return secret_id(code) ? "" : why_no_word(code, "possible secrets");
}

std::string GameRules::why_no_guess(const Code& code, std::span<const PackedTurn> history) const {
    if (!has_words_) {
        if (const std::optional<std::string> why = why_illegal(code, guess_rules(fields_))) {
            return *why;
        }
    } else if (!(unlisted_ ? is_row_of_symbols(code) : list_->find(code).has_value())) {
        return why_no_word(code, "words");
    }
    const PackedTurn* turn = ignored_turn(code, history);
    if (turn == nullptr) {
        return "";
    }
    const Code guess = this->code(turn->guess);
    return what_is_ignored(guess, turn->answer, answer_between(guess, code, fields_), fields_);
}

std::string GameRules::answer_text(AnswerId answer, AnswerForm form) const {
    return spell_answer(answer, form, fields_);
}

std::string GameRules::turn_text(PackedTurn turn, AnswerForm form) const {
    return fmt::format("{} ({})", text(turn.guess), answer_text(turn.answer, form));
}

} // namespace bullpen::inline game
