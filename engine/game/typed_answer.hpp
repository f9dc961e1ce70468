// Reads an answer as a person types it.
#pragma once

#include "game/rules.hpp"

#include <optional>
#include <string>
#include <string_view>

namespace bullpen::inline game {

/// Tells a person what `read_answer` understands.
std::string how_to_answer(const GameRules& rules);

/// For answers that no secret gives: what else than a typo may be wrong. Each line begins with \n.
std::string other_causes_of_conflict(const GameRules& rules);

/// In marks, some people type b for a bull, and others for a black tile, which is a miss.
enum class MeaningOfB : std::uint8_t { unknown, bull, black };

struct TypedAnswer {
    std::optional<AnswerId> id;         ///< none if its numbers are too large for any game
    std::string words;                  ///< such as "1 bull, 2 cows"
    MeaningOfB b = MeaningOfB::unknown; ///< as far as this answer shows it
    bool is_ambiguous = false;          ///< every mark is a b of unknown meaning, so it has no id
};

/// The text must be in lower case. `b` is what the person's earlier answers showed.
///
/// - Bulls and cows are "1 2", "1,2", "1a2b", "1b2c" or "1 bull, 2 cows". Counts with labels may
///   come in either order. Both must be there, since "1b" alone could mean either.
/// - Marks are "bc--c", "gy--y", "gybby", "21001" or coloured squares.
/// - Any other answer is one number, which may have its label.
std::optional<TypedAnswer> read_answer(std::string_view text, const GameRules& rules,
                                       MeaningOfB b = MeaningOfB::unknown);

} // namespace bullpen::inline game
