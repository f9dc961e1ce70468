// A game's rules, codes and answers in the forms that a plugin is given.
#pragma once

#include "game/rules.hpp"

namespace bullpen::inline game {

/// The C structs point into this, so it can't be copied.
class PluginRules {
public:
    explicit PluginRules(GameRules rules);
    PluginRules(const PluginRules&) = delete;
    PluginRules& operator=(const PluginRules&) = delete;

    const bullpen_rules* raw() const { return &raw_; }

    void fill(std::span<const CodeId> ids, std::vector<bullpen_code>& codes) const;
    bullpen_turn turn(PackedTurn turn) const;
    /// Empty text if the game's answer isn't marks.
    bullpen_marks marks(AnswerId answer) const;
    bullpen_answer counts(AnswerId answer) const;
    /// Throws std::invalid_argument unless both codes have the game's length.
    AnswerId answer(const bullpen_code& guess, const bullpen_code& secret) const;

private:
    GameRules rules_;
    bullpen_words words_{};
    bullpen_rules raw_{};
};

} // namespace bullpen::inline game
