// The names that players pick for themselves, and that everyone then sees.
#pragma once

#include <set>
#include <string>

namespace bullpen::server {

/// Returns the name without its invisible characters and extra spaces. Throws HttpError if it
/// can't be shown on a leaderboard.
std::string read_player_name(const std::string& typed);

/// Names that a reader could take for each other share a key. Letter case, spaces and
/// punctuation don't matter, and neither does the script of a letter that looks the same.
std::set<std::string> lookalike_keys(const std::string& name);

/// Whether it ends in a word that the leaderboards and reports put after the name of a baseline.
bool has_baseline_label(const std::string& name);

} // namespace bullpen::server
