// The last guard against an entry that learns about the secrets: nothing beats perfect play.
#pragma once

#include "config/config.hpp"
#include "tournament/record.hpp"

namespace bullpen::standings {

/// A random entry is disqualified only if an honest one would be as lucky less often than this.
constexpr double least_believable_chance = 1e-6;

/// Disqualifies an entry that solved every game with fewer guesses than a proved optimum allows.
/// Any other record stays as it is.
void disqualify_if_impossible(tournament::EntryRecord& record, const config::Settings& settings);

} // namespace bullpen::standings
