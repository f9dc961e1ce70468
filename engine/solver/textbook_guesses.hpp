// Tells whether a guess is one that a student could have reached by a well-known method.
#pragma once

#include "game/history.hpp"
#include "search/legal_guesses.hpp"
#include "search/split.hpp"

#include <map>

namespace bullpen::solver {

class TextbookGuesses {
public:
    explicit TextbookGuesses(const GameRules& rules);

    /// Returns how many candidates the position has, if no well-known method plays this guess
    /// there. It returns nothing for a position that is too small to tell, or too costly to
    /// examine.
    std::optional<std::size_t> candidates_if_unusual(const PackedHistory& history, CodeId guess);

    /// With fewer candidates than this, different methods often agree by chance.
    static constexpr std::size_t fewest_candidates = 8;

private:
    struct Examined {
        std::size_t candidates = 0;  ///< 0 if it can't be judged
        std::vector<CodeId> usual{}; ///< ascending
    };

    Examined examine(const PackedHistory& history);
    void add_greedy_guesses(const PackedHistory& history, const std::vector<CodeId>& candidates,
                            std::vector<CodeId>& usual);

    GameRules rules_;
    std::vector<CodeId> codes_;
    search::Splitter splitter_;
    std::optional<search::LegalGuesses> legal_guesses_; ///< in a game from a list
    std::map<std::vector<std::pair<CodeId, AnswerId>>, Examined> examined_;
};

} // namespace bullpen::solver
