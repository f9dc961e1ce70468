// Plays the bundled strategies for comparison. Their matches are stored in the cache, so only the
// first check with the same settings has to play them.
#pragma once

#include "languages/builder.hpp"
#include "players/player_report.hpp"
#include "standings/results.hpp"

namespace bullpen::author {

/// The CPU time that one of them may take for all its rounds.
constexpr double bundled_strategy_seconds = 2;

struct BundledRecords {
    std::vector<tournament::EntryRecord> records; ///< of those that played
    std::vector<std::string> left_out;            ///< the names of those that need more time
};

/// If `own` is one of them it isn't its own rival, and no rival has its name.
BundledRecords play_bundled_strategies(const config::Entry& own, const config::Settings& settings,
                                       languages::Builder& builder);

} // namespace bullpen::author
