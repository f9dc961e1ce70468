#pragma once

#include "players/player_setup.hpp"
#include "sandbox/budget.hpp"
#include "sandbox/trace/traced_process.hpp"

namespace bullpen::players {

/// What all the processes of one match share: the setup, the budget and the report. It must outlive
/// them.
class MatchState {
public:
    explicit MatchState(PlayerSetup setup);

    /// Why nothing more should be asked, if that is so.
    std::optional<referee::Failure> reason_to_abandon() const;
    /// Call this for each position that a failure forfeits.
    void note(const referee::Failure& failure);

    const PlayerSetup& setup() const { return setup_; }
    sandbox::Budget& budget() { return budget_; }
    const sandbox::Budget& budget() const { return budget_; }
    PlayerReport& report() { return report_; }
    const PlayerReport& report() const { return report_; }
    void keep_output(std::string_view bytes);
    PlayerReport finish();

private:
    PlayerSetup setup_;
    sandbox::Budget budget_;
    PlayerReport report_;
    bool timed_out_ = false;
};

} // namespace bullpen::players
