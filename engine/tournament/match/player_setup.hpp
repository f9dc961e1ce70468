#pragma once

#include "config/config.hpp"
#include "entries/resolved_entry.hpp"
#include "players/player_setup.hpp"

namespace bullpen::tournament {

/// How to host an entry in a round, which counts from 1.
players::PlayerSetup make_player_setup(const entries::ResolvedEntry& resolved,
                                       const config::Settings& settings, int round,
                                       const languages::Builder& builder);

} // namespace bullpen::tournament
