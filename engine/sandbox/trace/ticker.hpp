#pragma once

#include <sys/wait.h>

#include <chrono>
#include <ctime>

namespace bullpen::sandbox {

/// Waits for a traced process, but only until the next tick. waitid has no time limit of its own,
/// so a timer interrupts it with a signal. Use it only from the thread that made it.
class Ticker {
public:
    /// The first tick comes at a random moment, so a process with a short life may meet one too.
    explicit Ticker(std::chrono::nanoseconds period);
    ~Ticker();
    Ticker(const Ticker&) = delete;
    Ticker& operator=(const Ticker&) = delete;

    /// Returns true once for each period, however busy the process keeps us.
    bool is_due();
    /// Returns the next event without consuming it. Its si_pid is 0 if a tick came first.
    static siginfo_t peek_event(idtype_t kind, pid_t id);

private:
    std::chrono::nanoseconds period_;
    timer_t timer_{};
    std::chrono::steady_clock::time_point due_;
};

} // namespace bullpen::sandbox
