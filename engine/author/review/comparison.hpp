// Compares two trees: where they differ, and which secrets each finds sooner.
#pragma once

#include "config/config.hpp"
#include "game/tree.hpp"

namespace bullpen::author {

/// Both trees reach this position by the same guesses, and then do different things.
struct Parting {
    PackedHistory history{};
    std::uint32_t games = 0;
    std::array<std::optional<CodeId>, 2> guesses{}; ///< none if it failed there
    std::array<std::int64_t, 2> totals{};           ///< over those games, from their start
};

struct SecretResult {
    CodeId secret = 0;
    std::array<int, 2> guesses{}; ///< an unsolved game counts as the limit + 1
    std::uint64_t count = 1;
};

struct Comparison {
    GameRules rules{};
    std::array<std::string, 2> names{};
    std::array<std::int64_t, 2> totals{};
    std::vector<Parting> partings{}; ///< The earliest is first, and then the largest difference.
    std::array<std::vector<SecretResult>, 2> wins{}; ///< Those that save the most are first.
    std::uint64_t draws = 0;                         ///< These are games.
    bool has_counts = false;                         ///< whether the secrets are those of a file
};

/// Both trees must have been played on the settings' secrets, which are no sample. The result has
/// no names yet.
Comparison compare_trees(const Tree& first, const Tree& second, const config::Settings& settings);

/// The text is printable, and shows only the first few partings and secrets.
std::string comparison_text(const Comparison& comparison);
std::string comparison_json(const Comparison& comparison);

} // namespace bullpen::author
