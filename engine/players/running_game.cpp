#include "players/running_game.hpp"

#include "players/plugin/loop_game.hpp"
#include "players/program/console_game.hpp"

namespace bullpen::players {

std::unique_ptr<RunningGame> start_game(MatchState& match, bool keeps_output) {
    return match.setup().program ? start_console_game(match, keeps_output) : start_loop_game(match);
}

std::optional<referee::Failure> run_one_step(sandbox::TracedProcess& process,
                                             sandbox::Budget::Account& account,
                                             const TakeOutput& take_output,
                                             sandbox::TracedProcess::Event& event) {
    using Event = sandbox::TracedProcess::Event;
    event = process.run();
    // Before the output is taken, because a process may be waiting for room to print.
    account.count_sleep(event == Event::tick ? account.sample_sleep() : 0);
    std::optional<referee::Failure> failure = take_output();
    if (auto over_limit = account.check(); !failure) {
        failure = event == Event::refused ? process.refusal() : std::move(over_limit);
    }
    return failure;
}

std::optional<referee::Failure> run_until_it_waits(sandbox::TracedProcess& process,
                                                   sandbox::Budget::Account& account,
                                                   const TakeOutput& take_output) {
    using Event = sandbox::TracedProcess::Event;
    std::optional<referee::Failure> failure;
    for (Event event = Event::tick; event == Event::tick && !failure;) {
        failure = run_one_step(process, account, take_output, event);
    }
    return failure;
}

} // namespace bullpen::players
