#include "players/program/dialogue_notes.hpp"

#include "players/program/word_picker.hpp"
#include "support/text.hpp"

#include <algorithm>

namespace bullpen::players {
namespace {

std::string shown_end_of(const std::string& text) {
    constexpr std::size_t shown_bytes = 1500;
    return text.substr(text.size() - std::min(text.size(), shown_bytes));
}

} // namespace

void DialogueNotes::before_first_reply(std::size_t line, const PackedTurn& turn,
                                       const std::optional<Code>& code, const std::string& text) {
    lines_typed_ = line + 1;
    if (line > 0) {
        const std::optional<CodeId> guess = code ? rules_.guess_id(*code) : std::nullopt;
        always_asked_again_ &= guess == turn.guess;
        const std::vector<std::string> lines = lines_of(keys_.reply_in(rules_));
        if (guess && guess != turn.guess && line < lines.size() &&
            lines[line].find('{') != std::string::npos) {
            note_reply(Cause::guesses_before_reply_ends);
        }
        return;
    }
    const std::string prompt = lower_case(text.substr(text.rfind('\n', text.size() - 2) + 1));
    if (keys_.reply_in(rules_) == default_reply(GameRules()) &&
        prompt.find("cows") != std::string::npos && prompt.find("bull") == std::string::npos) {
        note({.cause = Cause::asks_for_cows_first,
              .value = R"({cows}\n{bulls})",
              .reply = keys_.reply_in(rules_)});
    }
}

void DialogueNotes::waits(const PackedHistory& history, const std::optional<Code>& guess,
                          const std::string& text) {
    if (!guess) {
        note_no_guess(history, text);
        return;
    }
    if (!rules_.guess_id(*guess) && note_short_guess(history, text)) {
        return;
    }
    std::optional<DialogueAdvice> doubt;
    if (keys_.guess.empty() && !rules_.has_words() && !has_noted(Cause::several_codes)) {
        const std::vector<PrintedCode> codes = finder_.codes_in(text);
        doubt = doubt_about(text, codes);
        if (doubt && history.empty() && rules_.guess_id(*guess)) {
            first_pattern_ = finder_.pattern_for(text, codes.back());
            first_doubt_ = std::move(doubt);
            return;
        }
        if (first_doubt_ && (doubt || finder_.pattern_for(text, codes.back()) != first_pattern_)) {
            note(*first_doubt_);
        }
        first_doubt_.reset();
    }
    if (doubt) {
        note(*doubt);
    } else if (history.size() == 1 && always_asked_again_ &&
               *guess == rules_.code(history.back().guess) &&
               (lines_typed_ > 1 || !has_noted(Cause::several_codes))) {
        note_reply(Cause::asks_again);
    }
}

void DialogueNotes::doubts_word(const std::string& text, const Code& taken,
                                const PrintedCode& other) {
    note({.cause = Cause::doubtful_word,
          .value = finder_.pattern_for(text, other),
          .output = shown_end_of(text),
          .taken = taken.text(),
          .meant = other.code.text()});
}

void DialogueNotes::ended(const PackedHistory& history) {
    // One that ends only after several lines has probably understood them.
    if (history.size() == 1 &&
        (lines_typed_ == 1 || lines_typed_ < lines_of(keys_.reply_in(rules_)).size())) {
        note_reply(Cause::ends_at_reply);
    }
    if (first_doubt_) {
        note(*first_doubt_);
    }
}

bool DialogueNotes::has_noted(Cause cause) const {
    return std::ranges::count(noted_, cause, &DialogueAdvice::cause) > 0;
}

void DialogueNotes::note(DialogueAdvice advice) {
    if (!has_noted(advice.cause)) {
        noted_.push_back(std::move(advice));
    }
}

/// Suggests the usual form that hasn't been tried.
void DialogueNotes::note_reply(Cause cause) {
    const std::string reply = keys_.reply_in(rules_);
    note({.cause = cause, .value = other_reply(rules_, reply), .reply = reply});
}

bool DialogueNotes::note_short_guess(const PackedHistory& history, const std::string& text) {
    if (!keys_.guess.empty() || !keys_.symbols.empty() || rules_.has_words()) {
        return false;
    }
    for (const PrintedCode& number : finder_.short_numbers_in(text)) {
        const std::optional<Code> meant = rules_.with_lost_zeros(number.code);
        if (!meant) {
            continue;
        }
        // A single digit, or any number that is far too short, is more often something else.
        const bool is_likely = number.code.size() > 1 &&
                               (std::ssize(number.code.text()) == rules_.length() - 1 ||
                                (!history.empty() && could_be_secret(*meant, history, rules_)));
        if (is_likely && rules_.guess_id(*meant)) {
            note({.cause = Cause::short_guess,
                  .value = finder_.pattern_for(text, number),
                  .meant = meant->text()});
            return true;
        }
    }
    return false;
}

void DialogueNotes::note_no_guess(const PackedHistory& history, const std::string& text) {
    if (note_short_guess(history, text)) {
        return;
    }
    std::vector<PrintedCode> codes = finder_.codes_in(text);
    if (rules_.has_words()) {
        const std::optional<PickedGuess> picked =
            WordPicker(keys_, rules_).pick(text, codes, history);
        codes.assign(picked ? 1 : 0, picked ? picked->printed : PrintedCode());
    }
    if (!codes.empty() && !keys_.guess.empty()) {
        note({.cause = Cause::pattern_finds_nothing,
              .value = finder_.pattern_for(text, codes.back()),
              .meant = codes.back().code.text()});
    } else if (history.empty()) {
        note({.cause = text.empty() ? Cause::prints_nothing : Cause::no_first_guess});
    } else if (history.size() == 1) {
        note_reply(Cause::no_second_guess);
    }
}

std::optional<DialogueAdvice>
DialogueNotes::doubt_about(const std::string& text, const std::vector<PrintedCode>& codes) const {
    const auto other = std::ranges::find_if(
        codes, [&](const PrintedCode& printed) { return printed.code != codes.back().code; });
    if (other == codes.end()) {
        return std::nullopt;
    }
    return DialogueAdvice{.cause = Cause::several_codes,
                          .value = finder_.pattern_for(text, *other),
                          .reply = keys_.reply_in(rules_),
                          .output = shown_end_of(text),
                          .taken = codes.back().code.text(),
                          .meant = other->code.text()};
}

} // namespace bullpen::players
