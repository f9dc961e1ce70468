// The engine never loads a plugin. A worker process does, and all that comes back from it is
// untrusted input.
#pragma once

#include "players/match_state.hpp"
#include "players/position_process.hpp"

namespace bullpen::players {

std::unique_ptr<PositionProcess> start_plugin_worker(MatchState& match);

/// What the budget allows a worker: its plugin's memory, and what it takes itself. It is 0 for no
/// limit. The kernel limits its addresses too, but not its page tables.
std::uint64_t worker_memory_bytes(const sandbox::Policy& policy);

} // namespace bullpen::players
