// Analyses a ranking. Each function needs the store that holds the matches of the results.
#pragma once

#include "standings/results.hpp"
#include "tournament/match/match_store.hpp"

namespace bullpen::standings {

Analysis analyse(const Results& results, const tournament::MatchStore& store);

Results rank_and_analyse(std::vector<tournament::EntryRecord> records,
                         const config::Settings& settings, const tournament::MatchStore& store);

/// Tests the gap between each entry and the next one.
std::vector<Gap> gaps_of(const Results& results, const tournament::MatchStore& store);

/// Returns how many guesses an entry needed for each secret of a round. An unsolved game counts as
/// the limit + 1. If the entry has only one match, that match is used for every round.
std::vector<int> guesses_by_secret(const Standing& standing, int round,
                                   std::span<const CodeId> secrets, const GameRules& rules,
                                   const tournament::MatchStore& store);

} // namespace bullpen::standings
