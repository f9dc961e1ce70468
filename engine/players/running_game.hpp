#pragma once

#include "players/match_state.hpp"

#include <memory>

namespace bullpen::players {

/// A process that plays one game, and remembers its earlier turns.
class RunningGame {
public:
    virtual ~RunningGame() = default;

    /// Call it with an empty history, and then with one more turn each time. After a failure the
    /// game is over.
    virtual referee::Reply guess(const PackedHistory& history) = 0;
    /// Call it after a guess. Returns null if the process can't be copied. Only one of a game and
    /// its copies may play at a time.
    virtual std::unique_ptr<RunningGame> copy() = 0;
};

/// A console program, or else a plugin's loop. If `keeps_output` is set, a program's dialogue
/// becomes the output of the match. Throws sandbox::CannotTrace.
std::unique_ptr<RunningGame> start_game(MatchState& match, bool keeps_output);

/// Called after each of a process's events, and before its limits are checked.
using TakeOutput = std::function<std::optional<referee::Failure>()>;

/// Runs the process until its next event. Returns a failure if it may not go on.
std::optional<referee::Failure> run_one_step(sandbox::TracedProcess& process,
                                             sandbox::Budget::Account& account,
                                             const TakeOutput& take_output,
                                             sandbox::TracedProcess::Event& event);
/// Runs the process until it waits or ends.
std::optional<referee::Failure> run_until_it_waits(sandbox::TracedProcess& process,
                                                   sandbox::Budget::Account& account,
                                                   const TakeOutput& take_output);

} // namespace bullpen::players
