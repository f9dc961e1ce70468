// Reads an answer as a person types it.
#pragma once

#include "game/ids.hpp"

#include <optional>
#include <string>
#include <string_view>

namespace bullpen::inline game {

/// Tells a person what `read_answer` understands.
constexpr std::string_view how_to_answer = "Type bulls and cows, as in 1 2, 1A2B or 1b2c";

struct TypedAnswer {
    std::optional<AnswerId> id; ///< none if its numbers are too large for any game
    std::string words;          ///< such as "1 bull, 2 cows"
};

/// Reads "1 2", "1,2", "1a2b", "1b2c" or "1 bull, 2 cows", in lower case. Counts with labels may
/// come in either order. Both must be there, since "1b" alone could mean either.
std::optional<TypedAnswer> read_answer(std::string_view text);

} // namespace bullpen::inline game
