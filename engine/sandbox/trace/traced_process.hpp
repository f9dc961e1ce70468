// A process that the engine follows with ptrace, as a debugger does.
//
// Its seccomp filter stops it at a few system calls, and the engine decides what happens there. So
// the engine sees when it waits for input, and counts its threads. To copy it (copying.cpp), the
// engine turns the call at which it waits into a fork, and then makes both processes start that
// call again. A fork that the process itself asks for never runs. The kernel kills all of them if
// the engine dies.
#pragma once

#include "referee/player.hpp"
#include "sandbox/process/process.hpp"
#include "sandbox/process/suspension.hpp"
#include "sandbox/trace/answered_calls.hpp"
#include "sandbox/trace/input_wait.hpp"
#include "sandbox/trace/ticker.hpp"

#include <sys/time.h>

#include <functional>
#include <map>
#include <memory>
#include <set>

namespace bullpen::sandbox {

constexpr std::size_t max_threads = 64;

class CannotTrace : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// What a process and its copies have in common.
struct TraceSetup {
    Policy policy{};
    std::chrono::milliseconds tick{10};
    InputWait::IsInput is_input{};
    std::function<bool()> has_unread_input{};
    /// The program's own code begins when a file below this folder is opened or executed.
    fs::path own_files{};
    /// If this is set, the process sees a date that is so long ago.
    std::optional<std::chrono::seconds> date_behind{};
};

/// Use it only from the thread that started the process.
class TracedProcess : public MeasuredProcess {
public:
    enum class Event : std::uint8_t {
        waits,   ///< for input, and there is none
        tick,    ///< it is still running, and it is time to check its limits
        ended,   ///< see exit_status
        refused, ///< it made a forbidden call; see refusal
    };

    /// The worker must not have entered its sandbox yet, and must outlive this and its copies.
    /// Throws CannotTrace if the machine allows no ptrace.
    TracedProcess(Process& worker, TraceSetup setup);
    /// Kills the process, but not its copies.
    ~TracedProcess() override;
    TracedProcess(const TracedProcess&) = delete;
    TracedProcess& operator=(const TracedProcess&) = delete;

    /// Lets it run until something happens. A thread that waits goes on only if there is input.
    Event run();
    /// Call this when it waits. Returns null if no true copy can be made, as when it has threads,
    /// or a pipe that its copies would share. Only one of a process and its copies may run at a
    /// time.
    std::unique_ptr<TracedProcess> copy();

    const ExitStatus& exit_status() const { return exit_status_; }
    const referee::Failure& refusal() const { return refusal_; }
    bool has_threads() const { return !other_threads_.empty(); }
    /// Whether its last wait for input has a time limit, after which it goes on by itself.
    bool has_timer() const { return has_timer_; }
    /// Whether the worker has been replaced by the program.
    bool has_started() const { return inherited_.has_started; }
    /// `run` returns a tick at the moment when this becomes true.
    bool has_reached_own_code() const { return inherited_.has_reached_own_code; }
    bool has_ended() const { return final_cpu_seconds_.has_value(); }
    /// What the threads of its runtime's compiler have used since its own code began.
    double compiler_threads_seconds() const;

    pid_t id() const override { return id_; }
    /// A copy starts at zero.
    double cpu_seconds() const override;
    bool is_asleep() const override;
    std::uint64_t memory_bytes() const override;

private:
    /// Of a process and its copies.
    struct Shared {
        Shared(TraceSetup trace_setup, Process& first);
        ~Shared();
        Shared(const Shared&) = delete;
        Shared& operator=(const Shared&) = delete;

        TraceSetup setup;
        Process& worker;
        FileAnswers file_answers;
        Ticker ticker;
        std::set<pid_t> alive;
        std::set<pid_t> killed; ///< copies that we haven't waited for yet
    };
    /// What a copy takes over from its original.
    struct Inherited {
        bool has_started = false;
        bool has_reached_own_code = false;
        bool uses_signals = false;
        double earlier_cpu_seconds = 0;        ///< to add to its own clock
        std::uint64_t clock_shift_address = 0; ///< see sandbox/clock_shift.hpp
        std::set<pid_t> earlier_ids{};         ///< which it may still take for its own
    };
    /// What a fork shares, loses or lets run on, as it was before the first copy was made.
    struct SavedState {
        std::map<int, long> file_offsets{};
        std::map<int, itimerval> timers{};
        double cpu_seconds = 0; ///< on the clock of the process that was saved
        std::chrono::steady_clock::time_point time = std::chrono::steady_clock::now();
    };

    TracedProcess(pid_t id, std::shared_ptr<Shared> shared, Inherited inherited);
    bool is_copy() const { return id_ != shared_->worker.id(); }
    void reap_self();
    void reap_other(pid_t thread);
    std::optional<Event> handle_exit(const siginfo_t& event);
    std::optional<Event> handle_stop(pid_t thread, int stop);
    std::optional<Event> handle_exec();
    std::optional<Event> handle_call(const SystemCall& call);
    std::optional<Event> handle_open(const SystemCall& call);
    std::optional<Event> handle_signal(const SystemCall& call);
    std::optional<Event> handle_clone(const SystemCall& call);
    Event reach_own_code(pid_t thread);
    Event refuse(referee::Failure failure);
    /// Another call runs in its place, and the thread gets the result of that.
    void substitute(const SystemCall& call, long number, const SystemCall::Arguments& arguments);

    // These are in copying.cpp. If one of them fails, the process can't go on.
    /// Makes the waiting thread run another call first, and returns the result.
    std::optional<long> inject(long number, const SystemCall::Arguments& arguments);
    std::optional<long> run_instead(long number, const SystemCall::Arguments& arguments);
    bool repeat_call(const SystemCall& call);
    bool run_to(bool is_end_of_call);
    std::optional<int> await_stop();
    std::optional<itimerval> exchange_timer(int which, const itimerval& timer);
    bool save_state();
    void restore_state();

    pid_t id_;
    std::shared_ptr<Shared> shared_;
    Inherited inherited_;
    std::optional<SuspendedWithEngine> suspension_;
    clockid_t clock_{};
    InputWait input_wait_;
    std::set<pid_t> other_threads_;
    std::map<pid_t, double> compiler_threads_; ///< with what each had used by then
    std::map<pid_t, SystemCall> substituted_;  ///< by thread
    std::optional<SystemCall> waiting_;
    std::optional<pid_t> paused_thread_; ///< goes on at the next `run`
    std::optional<SavedState> saved_;
    std::uint64_t held_signals_ = 0; ///< a bit for each that it gets when it goes on
    bool has_timer_ = false;
    bool has_had_threads_ = false;
    bool killed_itself_ = false;
    bool is_refused_ = false;
    std::optional<double> final_cpu_seconds_;
    ExitStatus exit_status_;
    referee::Failure refusal_{};
};

/// For a program that something other than the engine or itself has killed.
[[noreturn]] void throw_killed_from_outside();

} // namespace bullpen::sandbox
