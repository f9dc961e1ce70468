// Telling a user how to see a fault again.
#pragma once

#include "config/config.hpp"

#include <span>

namespace bullpen::tournament {

/// The shell command that plays one game as the tournament did, from the same working folder.
std::string play_command(const config::Config& config, const config::Entry& entry, int round,
                         CodeId secret);

} // namespace bullpen::tournament
