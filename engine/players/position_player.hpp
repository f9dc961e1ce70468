// A plugin or a position server as a Player. A process that fails is replaced, and only the
// position that it was on is forfeited.
#pragma once

#include "players/entry_player.hpp"
#include "players/match_state.hpp"
#include "players/position_process.hpp"

namespace bullpen::players {

/// After a process has been started again this many times, the rest of a match is abandoned.
constexpr int max_restarts = 100;

class PositionPlayer : public EntryPlayer {
public:
    /// Loads the entry.
    explicit PositionPlayer(PlayerSetup setup);

    std::vector<referee::Reply> ask(std::span<const PackedHistory> positions) override;
    PlayerReport& report() override { return match_.report(); }
    void drain_output() override;
    PlayerReport finish() override;

    /// Asks for the first guess, which shows this. That reply is kept for the next call of `ask`.
    bool is_loop();
    /// Whether it is broken only because it ran out of time or memory.
    bool met_limit_while_loading() const;
    /// Of all its processes so far.
    double cpu_seconds() const { return match_.budget().cpu_seconds(); }

private:
    std::optional<NotReady> start();
    std::optional<referee::Failure> ask_some(std::span<const PackedHistory> positions,
                                             std::vector<referee::Reply>& replies);
    std::optional<referee::Failure> reason_to_abandon() const;
    /// Returns whether the request should be repeated, as the process was killed from outside.
    bool stop();

    MatchState match_;
    std::unique_ptr<PositionProcess> process_;
    std::optional<referee::Reply> first_reply_;
    int restarts_ = 0;
};

} // namespace bullpen::players
