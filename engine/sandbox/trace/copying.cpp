// Copying a traced process that waits for input.
//
// A fork is not quite a copy. It shares the open files with its original, and so the place to which
// each has been read. It has no timers, no CPU time and none of the signals that are pending. And
// while one process plays, the timers and clocks of the others must not run. So all of that is
// saved before the first copy is made, and is given back to each process when its turn comes.
#include "sandbox/clock_shift.hpp"
#include "sandbox/machine_limits.hpp"
#include "sandbox/trace/stops.hpp"
#include "sandbox/trace/traced_process.hpp"

#include <fmt/format.h>
#include <sched.h>
#include <sys/syscall.h>

#include <utility>

namespace bullpen::sandbox {
namespace {

// None of the process's own code runs while it is copied, so each step is short. These limits end
// the copying of a process that has found a way to keep a step from ending.
constexpr int most_signals_in_a_step = 100;
constexpr std::chrono::seconds longest_step(60);

std::uint64_t bit_of(int signal) {
    return signal == 0 ? 0 : std::uint64_t{1} << (signal - 1);
}

} // namespace

std::unique_ptr<TracedProcess> TracedProcess::copy() {
    // A thread that has been joined may need a moment more to end.
    constexpr int most_ticks = 20;
    for (int tick = 0;
         tick < most_ticks && waiting_ && has_threads() && run() == Event::tick && !is_asleep();
         ++tick) {
    }
    if (!waiting_ || is_refused_ || has_threads() || !(saved_ || save_state())) {
        return nullptr;
    }
    // With CLONE_PARENT the copy is our own child, so the process can't wait for it or hear of it.
    constexpr long interrupted = -513; // the kernel's ERESTARTNOINTR
    std::optional<long> id = interrupted;
    std::unique_ptr<TracedProcess> copy;
    for (int tries = 0; id == interrupted && tries < most_signals_in_a_step; ++tries) {
        id = run_instead(SYS_clone, {CLONE_PARENT | SIGCHLD});
        if (id > 0) {
            copy.reset(new TracedProcess(pid_t(*id), shared_, inherited_));
        }
        if (!id || !repeat_call(*waiting_)) {
            return nullptr;
        }
    }
    if (id == -EAGAIN) {
        throw std::runtime_error(with_likely_limit(
            std::system_error(EAGAIN, std::generic_category(), "cannot copy a program")));
    }
    if (!copy || !copy->await_stop() || !copy->repeat_call(*waiting_)) {
        return nullptr;
    }
    copy->waiting_.emplace(copy->id_);
    copy->saved_ = saved_;
    copy->held_signals_ = held_signals_;
    copy->inherited_.earlier_ids.insert(id_);
    return copy;
}

std::optional<int> TracedProcess::await_stop() {
    // Ticks are counted in place of the time, which would run on during Ctrl-Z.
    for (auto ticks = longest_step / shared_->setup.tick; ticks > 0; --ticks) {
        const siginfo_t event = Ticker::peek_event(P_PID, id_);
        if (event.si_pid == 0) {
            continue;
        }
        if (event.si_code != CLD_TRAPPED && event.si_code != CLD_STOPPED) {
            if (event.si_code == CLD_KILLED && event.si_status == SIGKILL) {
                throw_killed_from_outside();
            }
            break;
        }
        siginfo_t consumed{};
        waitid(P_PID, id_, &consumed, WSTOPPED | WNOHANG | __WALL);
        return event.si_status;
    }
    return std::nullopt;
}

// Signals that arrive meanwhile are held back, so that none of the process's own code runs.
bool TracedProcess::run_to(bool is_end_of_call) {
    for (int stops = 0; stops < most_signals_in_a_step && !is_refused_; ++stops) {
        is_end_of_call ? resume_for_one_call(id_) : resume(id_);
        const std::optional<int> stop = await_stop();
        if (!stop) {
            break;
        }
        if (is_end_of_call ? *stop == at_end_of_call : event_of(*stop) == PTRACE_EVENT_SECCOMP) {
            return true;
        }
        held_signals_ |= bit_of(signal_of(*stop));
    }
    refuse({Verdict::crash, "it crashed while Bullpen copied its process"});
    return false;
}

std::optional<long> TracedProcess::run_instead(long number,
                                               const SystemCall::Arguments& arguments) {
    waiting_->replace(number, arguments);
    return run_to(true) ? std::optional(waiting_->result()) : std::nullopt;
}

bool TracedProcess::repeat_call(const SystemCall& call) {
    call.repeat_in(id_);
    return run_to(false);
}

std::optional<long> TracedProcess::inject(long number, const SystemCall::Arguments& arguments) {
    const std::optional<long> result = run_instead(number, arguments);
    return result && repeat_call(*waiting_) ? result : std::nullopt;
}

/// Sets a timer, and returns what was left of it.
std::optional<itimerval> TracedProcess::exchange_timer(int which, const itimerval& timer) {
    const std::uint64_t address = waiting_->spare_stack();
    itimerval left{};
    const bool is_done = waiting_->write(address, &timer, sizeof timer) &&
                         inject(SYS_setitimer, {std::uint64_t(which), address, address}) == 0 &&
                         waiting_->read(address, &left, sizeof left);
    return is_done ? std::optional(left) : std::nullopt;
}

bool TracedProcess::save_state() {
    const ActingAsSandboxUser acting(shared_->setup.policy.user);
    SavedState state{.cpu_seconds = cpu_seconds()};
    if (inherited_.uses_signals) {
        for (const int which : {ITIMER_REAL, ITIMER_VIRTUAL, ITIMER_PROF}) {
            const std::optional<itimerval> left = exchange_timer(which, {});
            if (!left) {
                return false;
            }
            if (timerisset(&left->it_value)) {
                state.timers[which] = *left;
            }
        }
        const std::string status = thread_file(id_, id_, "status");
        held_signals_ |= figure_in(status, "SigPnd:", 16).value_or(0) |
                         figure_in(status, "ShdPnd:", 16).value_or(0);
    }
    std::error_code error;
    for (const fs::path& link : fs::directory_iterator(fmt::format("/proc/{}/fd", id_), error)) {
        const int descriptor = std::stoi(link.filename());
        if (descriptor >= clock_library_descriptor) {
            continue; // the sandbox's own, through which nothing can be read
        }
        const fs::path target = fs::read_symlink(link, error);
        // With the sandbox off, it may have been handed a pipe that we were given ourselves.
        std::error_code not_ours;
        if (error || (has_started() && !target.is_absolute() && // such as "pipe:[1234]"
                      target != fs::read_symlink("/proc/self/fd" / link.filename(), not_ours))) {
            return false;
        }
        if (target.is_absolute() && !target.native().starts_with("/dev/pts/") &&
            !target.native().starts_with("/memfd:") && target != "/dev/null") {
            const auto offset = inject(SYS_lseek, {std::uint64_t(descriptor), 0, SEEK_CUR});
            if (!offset) {
                return false;
            }
            state.file_offsets[descriptor] = *offset;
        }
    }
    saved_ = error ? std::nullopt : std::optional(std::move(state));
    return saved_.has_value();
}

void TracedProcess::restore_state() {
    if (!saved_) {
        return;
    }
    const ActingAsSandboxUser acting(shared_->setup.policy.user);
    for (const auto& [descriptor, offset] : saved_->file_offsets) {
        inject(SYS_lseek, {std::uint64_t(descriptor), std::uint64_t(offset), SEEK_SET});
    }
    for (const auto& [which, timer] : saved_->timers) {
        exchange_timer(which, timer);
    }
    for (int signal = 1; held_signals_ != 0; ++signal, held_signals_ >>= 1) {
        if ((held_signals_ & 1) != 0) {
            kill(id_, signal);
        }
    }
    const double lost_seconds = saved_->cpu_seconds - cpu_seconds();
    inherited_.earlier_cpu_seconds += lost_seconds;
    if (ClockShift shift; waiting_->read(inherited_.clock_shift_address, &shift, sizeof shift)) {
        const std::chrono::nanoseconds waited = std::chrono::steady_clock::now() - saved_->time;
        // Unsigned, because the process may have put anything there.
        const auto add = [](std::int64_t& sum, std::int64_t more) {
            sum = std::int64_t(std::uint64_t(sum) + std::uint64_t(more));
        };
        add(shift.cpu_nanoseconds, std::int64_t(lost_seconds * 1e9));
        add(shift.other_nanoseconds, -waited.count());
        waiting_->write(inherited_.clock_shift_address, &shift, sizeof shift);
    }
    saved_.reset();
}

} // namespace bullpen::sandbox
