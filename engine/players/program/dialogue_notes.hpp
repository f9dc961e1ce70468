// Follows one game of a console program, and notes each sign of a misunderstanding. It never
// changes the game.
#pragma once

#include "game/history.hpp"
#include "players/dialogue_advice.hpp"
#include "players/program/guess_finder.hpp"

namespace bullpen::players {

/// Each `text` is what the program has printed since the last line was typed. A copy of the game
/// takes a copy of this.
class DialogueNotes {
public:
    /// Adds to `noted`, which all the games of a match share. All four must outlive it.
    DialogueNotes(const ConsoleKeys& keys, const GameRules& rules, const GuessFinder& finder,
                  std::vector<DialogueAdvice>& noted)
        : keys_(keys), rules_(rules), finder_(finder), noted_(noted) {}

    /// Before each line of the reply to the first guess is typed.
    /// `code` is the guess that the text seems to hold.
    void before_first_reply(std::size_t line, const PackedTurn& turn,
                            const std::optional<Code>& code, const std::string& text);
    /// It waits for input, and `guess` is what was found in the text.
    void waits(const PackedHistory& history, const std::optional<Code>& guess,
               const std::string& text);
    /// In a word game, `taken` was picked as the guess, though it may have been `other`.
    void doubts_word(const std::string& text, const Code& taken, const PrintedCode& other);
    /// It has ended without a guess.
    void ended(const PackedHistory& history);

private:
    using Cause = DialogueAdvice::Cause;

    bool has_noted(Cause cause) const;
    void note(DialogueAdvice advice);
    void note_reply(Cause cause);
    bool note_short_guess(const PackedHistory& history, const std::string& text);
    void note_no_guess(const PackedHistory& history, const std::string& text);
    std::optional<DialogueAdvice> doubt_about(const std::string& text,
                                              const std::vector<PrintedCode>& codes) const;

    const ConsoleKeys& keys_;
    const GameRules& rules_;
    const GuessFinder& finder_;
    std::vector<DialogueAdvice>& noted_;
    /// The first turn often has an example in its greeting, so the second turn decides on this.
    std::optional<DialogueAdvice> first_doubt_;
    std::string first_pattern_;   ///< for the code that was taken in that turn
    std::size_t lines_typed_ = 0; ///< of the first reply
    bool always_asked_again_ = true;
};

} // namespace bullpen::players
