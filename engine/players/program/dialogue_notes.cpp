#include "players/program/dialogue_notes.hpp"

#include "support/text.hpp"

#include <algorithm>

namespace bullpen::players {

void DialogueNotes::before_first_reply(std::size_t line, const PackedTurn& turn,
                                       const std::string& text) {
    lines_typed_ = line + 1;
    if (line > 0) {
        const std::optional<Code> code = finder_.find(text);
        const std::optional<CodeId> guess = code ? rules_.guess_id(*code) : std::nullopt;
        always_asked_again_ &= guess == turn.guess;
        if (guess && guess != turn.guess &&
            lower_case(lines_of(keys_.reply).at(line)).find('{') != std::string::npos) {
            note_reply(Cause::guesses_before_reply_ends);
        }
        return;
    }
    const std::string prompt = lower_case(text.substr(text.rfind('\n', text.size() - 2) + 1));
    if (keys_.reply == ConsoleKeys().reply && prompt.find("cows") != std::string::npos &&
        prompt.find("bull") == std::string::npos) {
        note({.cause = Cause::asks_for_cows_first,
              .value = R"({cows}\n{bulls})",
              .reply = keys_.reply});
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
    if (keys_.guess.empty() && !has_noted(Cause::several_codes)) {
        const std::vector<PrintedCode> codes = finder_.codes_in(text);
        doubt = doubt_about(text, codes);
        if (doubt && history.empty() && rules_.guess_id(*guess)) {
            first_pattern_ = GuessFinder::pattern_for(text, codes.back());
            first_doubt_ = std::move(doubt);
            return;
        }
        if (first_doubt_ &&
            (doubt || GuessFinder::pattern_for(text, codes.back()) != first_pattern_)) {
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

void DialogueNotes::ended(const PackedHistory& history) {
    // One that ends only after several lines has probably understood them.
    if (history.size() == 1 && (lines_typed_ == 1 || lines_typed_ < lines_of(keys_.reply).size())) {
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
    note({.cause = cause,
          .value = lines_of(keys_.reply).size() > 1 ? "{bulls} {cows}" : R"({bulls}\n{cows})",
          .reply = keys_.reply});
}

bool DialogueNotes::note_short_guess(const PackedHistory& history, const std::string& text) {
    if (!keys_.guess.empty() || !keys_.symbols.empty()) {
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
                  .value = GuessFinder::pattern_for(text, number),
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
    if (const std::vector<PrintedCode> codes = finder_.codes_in(text); !codes.empty()) {
        note({.cause = Cause::pattern_finds_nothing,
              .value = GuessFinder::pattern_for(text, codes.back()),
              .meant = codes.back().code.text()});
    } else if (history.empty()) {
        note({.cause = text.empty() ? Cause::prints_nothing : Cause::no_first_guess});
    } else if (history.size() == 1) {
        note_reply(Cause::no_second_guess);
    }
}

std::optional<DialogueAdvice>
DialogueNotes::doubt_about(const std::string& text, const std::vector<PrintedCode>& codes) const {
    constexpr std::size_t shown_bytes = 1500;
    const auto other = std::ranges::find_if(
        codes, [&](const PrintedCode& printed) { return printed.code != codes.back().code; });
    if (other == codes.end()) {
        return std::nullopt;
    }
    return DialogueAdvice{.cause = Cause::several_codes,
                          .value = GuessFinder::pattern_for(text, *other),
                          .reply = keys_.reply,
                          .output = text.substr(text.size() - std::min(text.size(), shown_bytes)),
                          .taken = codes.back().code.text(),
                          .meant = other->code.text()};
}

} // namespace bullpen::players
