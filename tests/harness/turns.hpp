#pragma once

#include "game/digits.hpp"

namespace bullpen {

/// For a game of packed digits.
constexpr PackedTurn pack_turn(const Turn& turn) {
    return {pack(turn.guess), answer_id(turn.answer)};
}

} // namespace bullpen
