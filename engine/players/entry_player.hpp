// An entry of any kind, as a Player.
#pragma once

#include "players/player_report.hpp"
#include "referee/player.hpp"

namespace bullpen::players {

/// Throws only for a failure of our own, never for an entry's. Use it from one thread, because
/// its processes die with the thread that started them.
class EntryPlayer : public referee::Player {
public:
    /// Ask for guesses only if the status is `played`.
    virtual PlayerReport& report() = 0;
    /// Reads what the entry printed before its last reply, as the reply may arrive first.
    virtual void drain_output() {}
    /// Stops the entry, which completes the output and the CPU time.
    virtual PlayerReport finish() = 0;
};

} // namespace bullpen::players
