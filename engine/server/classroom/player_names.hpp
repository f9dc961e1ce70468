// The names that players pick for themselves, and that everyone then sees.
#pragma once

#include <string>

namespace bullpen::server {

/// Returns the name without its invisible characters and extra spaces. Throws HttpError if it
/// can't be shown on a leaderboard.
std::string read_player_name(const std::string& typed);

/// Names that a reader could take for each other have the same key. Letter case, spaces and
/// punctuation don't matter, and neither does the script of a letter that looks the same.
std::string lookalike_key(const std::string& name);

} // namespace bullpen::server
