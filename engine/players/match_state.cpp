#include "players/match_state.hpp"

namespace bullpen::players {

MatchState::MatchState(PlayerSetup setup) : setup_(std::move(setup)), budget_(setup_.limits) {}

std::optional<referee::Failure> MatchState::reason_to_abandon() const {
    if (budget_.is_spent()) {
        return referee::Failure{Verdict::abandoned, "not asked, as the match had run out of time"};
    }
    if (setup_.stop_at_timeout && timed_out_) {
        return referee::Failure{Verdict::abandoned,
                                "not asked, as a check stops at its first timeout"};
    }
    return std::nullopt;
}

void MatchState::note(const referee::Failure& failure) {
    timed_out_ |= failure.verdict == Verdict::timeout;
}

void MatchState::keep_output(std::string_view bytes) {
    bytes = bytes.substr(0, max_output - report_.output.size());
    report_.output += bytes;
    if (setup_.echo && !bytes.empty()) {
        setup_.echo(bytes);
    }
}

PlayerReport MatchState::finish() {
    report_.cpu_seconds = budget_.cpu_seconds();
    report_.ran_out_of_time = budget_.is_spent();
    return report_;
}

} // namespace bullpen::players
