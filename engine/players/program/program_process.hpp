// A program that runs in the sandbox, at a terminal of its own.
#pragma once

#include "players/running_game.hpp"
#include "sandbox/process/worker_process.hpp"
#include "sandbox/trace/terminal.hpp"

namespace bullpen::players {

/// The program is killed when this goes.
class ProgramProcess {
public:
    /// Throws for a failure of our own, such as a program that can't be started at all.
    explicit ProgramProcess(MatchState& match);
    ProgramProcess(const ProgramProcess& original, std::unique_ptr<sandbox::TracedProcess> copy);

    /// Receives what the program prints, and may end the run with a failure.
    using Listener = std::function<std::optional<referee::Failure>(std::string_view)>;
    /// Types the text, and lets the program run until it waits for input again, or ends.
    std::optional<referee::Failure> run(std::string_view typed, const Listener& listen);
    /// Call it when the program waits. Returns null if it can't be copied.
    std::unique_ptr<ProgramProcess> copy();

    sandbox::Budget::Account& account() { return account_; }
    const sandbox::TracedProcess& process() const { return *process_; }
    /// While it waits for input, lets its other threads run for one tick, or lets it go on from a
    /// timed wait until it waits again. Returns false if no thread and no timer has anything to do.
    bool run_while_it_waits(const Listener& listen, std::optional<referee::Failure>& failure);
    /// Passes typed text on as it comes, and not line by line.
    void use_raw_input();
    /// The verdict on a program that has ended. `output` is the last that it printed.
    referee::Failure failure_at_exit(std::string_view output) const;

private:
    /// What a process and its copies share.
    struct Start;

    std::optional<referee::Failure> take_output(const Listener& listen);
    void count_start();
    /// Throws unless it was the program's own file that failed.
    referee::Failure failure_to_start();

    MatchState& match_;
    std::shared_ptr<Start> start_;
    std::unique_ptr<sandbox::TracedProcess> process_;
    sandbox::Budget::Account account_;
    /// Set once its own code has begun: how much of its compiler's time has been free.
    std::optional<double> compiler_seconds_;
    /// Its copies use the same terminal, and may change these.
    std::optional<sandbox::Terminal::Settings> settings_to_restore_;
};

} // namespace bullpen::players
