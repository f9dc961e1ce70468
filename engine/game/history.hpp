// A position's history, in the compact form that the engine works on.
#pragma once

#include "game/ids.hpp"

#include <algorithm>
#include <optional>
#include <vector>

namespace bullpen::inline game {

struct PackedTurn {
    CodeId guess;
    AnswerId answer;

    friend bool operator==(const PackedTurn&, const PackedTurn&) = default;
};

using PackedHistory = std::vector<PackedTurn>;

/// Returns the answer that this guess got earlier in the history, if it was played before.
inline std::optional<AnswerId> earlier_answer(const PackedHistory& history, CodeId guess) {
    const auto turn = std::ranges::find(history, guess, &PackedTurn::guess);
    return turn == history.end() ? std::nullopt : std::optional(turn->answer);
}

} // namespace bullpen::inline game
