// What to tell the author of a console program whose dialogue Bullpen may have misunderstood.
#pragma once

#include "game/score.hpp"
#include "players/dialogue_advice.hpp"

#include <bullpen/rules.hpp>

#include <optional>
#include <span>

namespace bullpen::author {

/// Of all that was noted in a match, the likeliest cause of its lost games. None if it lost none.
std::optional<players::DialogueAdvice> choose_advice(std::span<const players::DialogueAdvice> noted,
                                                     const Score& score);

/// For a user of the command line. It may hold the program's own output, which is not escaped.
std::string advice_text(const players::DialogueAdvice& advice, const Rules& rules);

} // namespace bullpen::author
