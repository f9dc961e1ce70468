#pragma once

#include "game/digits.hpp"

namespace bullpen {

/// For a game of packed digits.
constexpr PackedTurn pack_turn(const Turn& turn) {
    return {pack(turn.guess), answer_id(turn.answer)};
}

inline std::vector<Turn> turns_of(std::span<const PackedTurn> history, int length) {
    std::vector<Turn> turns;
    for (const PackedTurn turn : history) {
        turns.push_back({unpack(turn.guess, length), answer_of(turn.answer)});
    }
    return turns;
}

} // namespace bullpen
