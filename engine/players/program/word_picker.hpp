// Picks the guess among the words that a console program printed in one turn. The last word won't
// do, because prompts hold legal words such as "enter". So each word gets points for how it is set
// in its line, and for how it compares with the turn before.
#pragma once

#include "game/history.hpp"
#include "players/program/console_keys.hpp"
#include "players/program/printed_words.hpp"

namespace bullpen::players {

struct PickedGuess {
    PrintedCode printed{};
    /// Set if the pick is doubtful. It is the other likely word, or else the picked one.
    std::optional<PrintedCode> rival{};
};

/// It follows one game, and knows no other. So the pick never depends on the order of the games.
class WordPicker {
public:
    /// The rules must outlive it.
    WordPicker(const ConsoleKeys& keys, const GameRules& rules);

    /// `codes` are those of the text. Returns nothing if all of them seem to belong to prompts.
    std::optional<PickedGuess> pick(std::string_view text, std::span<const PrintedCode> codes,
                                    const PackedHistory& history) const;
    /// Call it with the guess of each turn. If this turn shows that the turn before had its guess
    /// in another place than the picked one, it returns the word that stood there.
    std::optional<PrintedCode> end_turn(std::string_view text, std::span<const PrintedCode> codes,
                                        const PrintedCode& guess);

private:
    struct Phrase {
        std::string before; ///< the end of its line's text before the word, with numbers left open
        std::string word;
        PrintedCode printed;
    };
    struct Rating {
        int points = 0;
        bool is_weak = false;     ///< it is a doubtful pick even without a rival
        bool is_in_place = false; ///< of the last turn's guess
        bool is_alone = false;    ///< it is a likely word, and has its line to itself
    };

    /// Returns nothing for a word that can't be meant as the guess.
    std::optional<Rating> rate(std::string_view text, const PrintedCode& printed, bool is_in_list,
                               const PackedHistory& history) const;
    bool is_usual_in_prompts(const Code& code) const;

    const GameRules& rules_;
    std::vector<int> mark_symbols_;           ///< those with which the marks are typed
    std::multimap<Code, Phrase> last_turn_;   ///< the words of the turn before
    std::optional<std::string> before_guess_; ///< the text before that turn's guess
    Code last_guess_;
};

} // namespace bullpen::players
