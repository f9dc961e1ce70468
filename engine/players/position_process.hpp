#pragma once

#include "referee/player.hpp"

#include <optional>

namespace bullpen::players {

/// Why a process didn't get as far as its first position.
struct NotReady {
    referee::Failure failure;
    std::string reason; ///< the same, as the standings give it
    bool declined = false;
};

/// One process that can be asked any positions, in any order. It is killed when this goes.
class PositionProcess {
public:
    virtual ~PositionProcess() = default;

    /// Call this first.
    virtual std::optional<NotReady> load() = 0;
    /// Adds replies to the first few positions. A failure belongs to the position after those.
    virtual std::optional<referee::Failure> ask_some(std::span<const PackedHistory> positions,
                                                     std::vector<referee::Reply>& replies) = 0;
    /// Whether it failed after its last reply, which costs no position.
    virtual bool has_failed_since() const { return false; }
    virtual void drain_output() {}
    /// Returns whether it had ended already, by a signal that may have come from outside.
    virtual bool stop() { return false; }
};

} // namespace bullpen::players
