// A game's rules, codes and answers in the forms that a plugin is given.
#pragma once

#include "game/rules.hpp"

namespace bullpen::inline game {

/// An array of the plugin's bullpen_code or bullpen_turn. Their size depends on how it was built.
using PluginArray = std::vector<std::int32_t>;

/// The C structs point into this, so it can't be copied.
class PluginRules {
public:
    explicit PluginRules(GameRules rules);
    PluginRules(const PluginRules&) = delete;
    PluginRules& operator=(const PluginRules&) = delete;

    const bullpen_rules* raw() const { return &raw_; }

    /// Says how many symbols the plugin's codes have room for. That is at least the length.
    void set_room(int symbols) { room_ = symbols; }
    std::size_t ints_in_code() const { return 1 + room_; }
    std::size_t ints_in_turn() const { return ints_in_code() + 2; }

    // The plugin's code may be smaller than ours, so these two touch only what it has.
    Code read(const bullpen_code* code) const;
    void write(const Code& code, void* place) const;

    void write(PackedTurn turn, std::int32_t* place) const;
    void fill(std::span<const CodeId> ids, PluginArray& codes) const;
    void append(const Code& code, PluginArray& codes) const;

    /// Empty text if the game's answer isn't marks.
    bullpen_marks marks(AnswerId answer) const;
    bullpen_answer counts(AnswerId answer) const;
    /// Throws std::invalid_argument unless both codes have the game's length.
    AnswerId answer(const bullpen_code* guess, const bullpen_code* secret) const;

private:
    void write(CodeId id, std::int32_t* place) const;

    GameRules rules_;
    int room_;
    int digit_offset_;
    bullpen_words words_{};
    bullpen_rules raw_{};
};

} // namespace bullpen::inline game
