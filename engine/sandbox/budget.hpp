// The limits of one match, which the engine enforces from outside on every kind of entry.
//
// They measure CPU time, so nobody loses a game because the machine is busy. What the engine does
// for an entry, such as answering its system calls and reading its output, is the entry's time too.
// A sleeping process uses no CPU, so sleep has its own limit. Waiting for a processor never counts.
#pragma once

#include "referee/player.hpp"
#include "sandbox/limits.hpp"
#include "sandbox/process/measured_process.hpp"

#include <chrono>
#include <set>

namespace bullpen::sandbox {

/// Use it from one thread.
class Budget {
public:
    class Account;
    class EngineWork;

    explicit Budget(const Limits& limits) : limits_(limits) {}

    /// How often to check a process that is running.
    std::chrono::milliseconds tick() const;
    /// Whether a check has found that the match is out of time.
    bool is_spent() const { return is_spent_; }
    double cpu_seconds() const { return cpu_seconds_; }
    /// Each process may have the whole of `memory_mib`, so the copies that wait for their turn have
    /// a limit of their own.
    bool has_room_for_a_copy() const;

private:
    double take_engine_seconds();

    Limits limits_;
    double cpu_seconds_ = 0;
    double sleep_seconds_ = 0;
    bool is_spent_ = false;
    std::optional<double> engine_clock_; ///< how far the engine's work has been counted
    std::set<const Account*> accounts_;
};

/// For as long as this lives, the engine's own CPU time is the entry's.
class Budget::EngineWork {
public:
    explicit EngineWork(Budget& budget);
    ~EngineWork();
    EngineWork(const EngineWork&) = delete;
    EngineWork& operator=(const EngineWork&) = delete;

private:
    Budget& budget_;
};

/// One process's part in the budget. The process must outlive it.
class Budget::Account {
public:
    /// `memory_bytes` is 0 for no limit. Up to `start_seconds` are free while its runtime starts.
    Account(Budget& budget, const MeasuredProcess& process, std::uint64_t memory_bytes,
            double start_seconds = 0);
    ~Account();
    Account(const Account&) = delete;
    Account& operator=(const Account&) = delete;

    /// The time before the first call counts toward the match alone.
    void begin_guess();
    /// The time from now on is charged, except for `still_free` times what the start has taken.
    void end_start(double still_free = 0);
    bool is_starting() const { return free_seconds_ < start_limit_; }
    /// More time is free, if the start hasn't reached its limit.
    void add_to_start(double seconds);

    /// The seconds since the last sample, if the process is asleep now; otherwise 0.
    double sample_sleep();
    /// Call this only if a reply was still missing after the sample. A process may wait for us.
    void count_sleep(double seconds);
    /// Returns a failure if the process has passed a limit.
    std::optional<referee::Failure> check();

private:
    friend class Budget;
    using Clock = std::chrono::steady_clock;

    void add_cpu_time();

    Budget& budget_;
    const MeasuredProcess& process_;
    std::uint64_t memory_limit_;
    double start_limit_;
    double free_seconds_;        ///< what may be free in all
    double used_seconds_ = 0;    ///< with the engine's work, and whether it was charged or not
    double charged_seconds_ = 0; ///< of those
    double process_seconds_ = 0; ///< on the process's own clock, at the last count
    double sampled_seconds_ = 0; ///< and at the last sample
    std::optional<double> guess_seconds_;
    double guess_sleep_ = 0;
    Clock::time_point last_sample_ = Clock::now();
    std::uint64_t memory_bytes_ = 0; ///< at the last check
};

} // namespace bullpen::sandbox
