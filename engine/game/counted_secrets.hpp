// A codemaker with habits: some secrets are chosen more often than others.
#pragma once

#include "game/ids.hpp"

#include <span>
#include <vector>

namespace bullpen::inline game {

/// The counts of one list may add up to this.
constexpr std::uint64_t max_counted_games = 100'000'000;

/// Each secret is played once, and its game then counts as often as the secret is chosen.
struct CountedSecrets {
    std::vector<CodeId> codes{}; ///< They are legal and ascending, and there is at least one.
    std::vector<std::uint64_t> counts{}; ///< Each code has one, which isn't 0.

    /// Returns 0 for a code that is never chosen.
    std::uint64_t count_of(CodeId code) const;
    std::uint64_t games() const;
    /// The sum of these codes' counts.
    std::uint64_t games_of(std::span<const CodeId> some) const;

    friend bool operator==(const CountedSecrets&, const CountedSecrets&) = default;
};

} // namespace bullpen::inline game
