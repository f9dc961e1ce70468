// Starting, running, measuring and ending a traced process.
#include "sandbox/trace/traced_process.hpp"

#include "sandbox/trace/stops.hpp"

#include <algorithm>
#include <cstdlib>
#include <utility>

namespace bullpen::sandbox {
namespace {

void reap(pid_t thread) {
    int status = 0;
    while (TEMP_FAILURE_RETRY(waitpid(thread, &status, __WALL)) == thread && WIFSTOPPED(status)) {
    }
}

/// posix_spawn returns shortly before the worker's own exec ends, and that exec must not be taken
/// for the start of a program. The exec is over at the worker's first stop, whatever causes it.
void await_own_exec(pid_t worker) {
    ptrace(PTRACE_INTERRUPT, worker, nullptr, 0L);
    siginfo_t event{};
    const int events = WEXITED | WSTOPPED | WNOWAIT | __WALL;
    checked(TEMP_FAILURE_RETRY(waitid(P_PID, worker, &event, events)), "waitid");
    if (event.si_code == CLD_TRAPPED && event_of(event.si_status) != 0) {
        resume(worker); // A signal or an exit is left for `run` to handle.
    }
}

double thread_seconds(pid_t process, pid_t thread) {
    return std::strtod(thread_file(process, thread, "schedstat").c_str(), nullptr) * 1e-9;
}

} // namespace

void throw_killed_from_outside() {
    throw std::runtime_error(
        "something outside Bullpen killed a program while it played. The machine may be out of "
        "memory, or have a low `ulimit -t`; mend that, and run the command again");
}

TracedProcess::Shared::Shared(TraceSetup trace_setup, Process& first)
    : setup(std::move(trace_setup)), worker(first), file_answers(setup.policy, setup.own_files),
      ticker(setup.tick) {}

TracedProcess::Shared::~Shared() {
    std::ranges::for_each(killed, reap);
}

TracedProcess::TracedProcess(pid_t id, std::shared_ptr<Shared> shared, Inherited inherited)
    : id_(id), shared_(std::move(shared)), inherited_(std::move(inherited)), suspension_(id),
      input_wait_(shared_->setup.is_input) {
    clock_getcpuclockid(id_, &clock_);
    shared_->alive.insert(id_);
}

TracedProcess::TracedProcess(Process& worker, TraceSetup setup)
    : TracedProcess(worker.id(), std::make_shared<Shared>(std::move(setup), worker), {}) {
    constexpr long options = PTRACE_O_EXITKILL | PTRACE_O_TRACESECCOMP | PTRACE_O_TRACECLONE |
                             PTRACE_O_TRACEFORK | PTRACE_O_TRACEEXEC | PTRACE_O_TRACESYSGOOD;
    if (ptrace(PTRACE_SEIZE, id_, nullptr, options) == -1) {
        throw CannotTrace(
            "programs can't play on this machine, because it doesn't let Bullpen follow them with "
            "ptrace. Check kernel.yama.ptrace_scope (0 or 1) and your container's settings, and "
            "don't run Bullpen under strace or a debugger");
    }
    await_own_exec(id_);
}

TracedProcess::~TracedProcess() {
    if (has_ended()) {
        return;
    }
    kill(id_, SIGKILL);
    if (is_copy() && !has_had_threads_) {
        // Giving its memory back takes about as long as a turn, so the next turn doesn't wait.
        constexpr std::size_t most_at_once = 2;
        while (shared_->killed.size() >= most_at_once) {
            reap_other(*shared_->killed.begin());
        }
        shared_->alive.erase(id_);
        shared_->killed.insert(id_);
        return;
    }
    // The process ends only when we have reaped its other threads, even any that are too new for us
    // to know.
    const auto [kind, target] =
        has_had_threads_ ? std::pair(P_PGID, shared_->worker.id()) : std::pair(P_PID, id_);
    siginfo_t event{};
    while (TEMP_FAILURE_RETRY(waitid(kind, target, &event, WEXITED | WNOWAIT | __WALL)) == 0 &&
           event.si_pid != id_) {
        reap_other(event.si_pid);
    }
    reap_self();
}

void TracedProcess::reap_self() {
    final_cpu_seconds_ = seconds_on(clock_);
    suspension_.reset(); // before its id can be given to another process
    waiting_.reset();
    shared_->alive.erase(id_);
    is_copy() ? reap(id_) : shared_->worker.reap();
}

void TracedProcess::reap_other(pid_t thread) {
    reap(thread);
    other_threads_.erase(thread);
    substituted_.erase(thread);
    shared_->killed.erase(thread);
}

TracedProcess::Event TracedProcess::run() {
    if (waiting_ && shared_->setup.has_unread_input()) {
        restore_state();
        paused_thread_ = std::exchange(waiting_, std::nullopt)->thread();
    }
    if (is_refused_ || has_ended()) {
        return is_refused_ ? Event::refused : Event::ended;
    }
    if (paused_thread_) {
        resume(*std::exchange(paused_thread_, std::nullopt));
    }
    while (!shared_->ticker.is_due()) {
        // The group also holds the copies that wait for their turn, but they cause no events.
        const siginfo_t event = Ticker::peek_event(P_PGID, shared_->worker.id());
        if (event.si_pid == 0) {
            continue;
        }
        std::optional<Event> outcome;
        if (event.si_code == CLD_TRAPPED || event.si_code == CLD_STOPPED) {
            siginfo_t consumed{};
            waitid(P_PID, event.si_pid, &consumed, WSTOPPED | WNOHANG | __WALL);
            outcome = handle_stop(event.si_pid, event.si_status);
        } else {
            outcome = handle_exit(event);
        }
        if (outcome) {
            return *outcome;
        }
    }
    return Event::tick;
}

std::optional<TracedProcess::Event> TracedProcess::handle_exit(const siginfo_t& event) {
    if (event.si_pid != id_) {
        if (shared_->alive.contains(event.si_pid)) {
            throw_killed_from_outside();
        }
        const bool had_threads = has_threads();
        reap_other(event.si_pid);
        return had_threads && !has_threads() ? std::optional(Event::tick) : std::nullopt;
    }
    reap_self();
    (event.si_code == CLD_EXITED ? exit_status_.status : exit_status_.signal) = event.si_status;
    if (exit_status_.signal == SIGKILL && !killed_itself_) {
        throw_killed_from_outside();
    }
    return Event::ended;
}

std::optional<TracedProcess::Event> TracedProcess::handle_stop(pid_t thread, int stop) {
    if (thread != id_) {
        other_threads_.insert(thread);
    }
    std::optional<Event> outcome;
    if (event_of(stop) == PTRACE_EVENT_SECCOMP) {
        outcome = handle_call(SystemCall(thread));
    } else if (event_of(stop) == PTRACE_EVENT_EXEC) {
        outcome = handle_exec();
    } else if (event_of(stop) == PTRACE_EVENT_CLONE) {
        unsigned long started = 0;
        ptrace(PTRACE_GETEVENTMSG, thread, nullptr, &started);
        // It may have come and gone before we hear of it here.
        if (tgkill(id_, pid_t(started), 0) == 0) {
            other_threads_.insert(pid_t(started));
        }
    } else if (const auto call = substituted_.extract(thread); call && stop == at_end_of_call) {
        call.mapped().skip(call.mapped().result());
    }
    if (!outcome) {
        substituted_.contains(thread) ? resume_for_one_call(thread)
                                      : resume(thread, signal_of(stop));
    }
    return outcome;
}

std::optional<TracedProcess::Event> TracedProcess::handle_exec() {
    const ActingAsSandboxUser acting(shared_->setup.policy.user);
    // An exec ends all the other threads, and the one that called it takes the id of the process.
    other_threads_.clear();
    substituted_.clear();
    waiting_.reset();
    inherited_.has_started = true;
    inherited_.clock_shift_address = 0;
    if (shared_->setup.date_behind) {
        SystemCall(id_).hide_vdso();
    }
    std::error_code unknown;
    const fs::path file = fs::read_symlink("/proc/" + std::to_string(id_) + "/exe", unknown);
    if (!has_reached_own_code() && shared_->file_answers.is_programs_own(file)) {
        return reach_own_code(id_);
    }
    return std::nullopt;
}

TracedProcess::Event TracedProcess::reach_own_code(pid_t thread) {
    inherited_.has_reached_own_code = true;
    for (const pid_t other : other_threads_) {
        // Other threads, such as Java's finalizer, can be given the program's code to run.
        if (other != thread &&
            thread_file(id_, other, "comm").find("Compiler") != std::string::npos) {
            compiler_threads_[other] = thread_seconds(id_, other);
        }
    }
    paused_thread_ = thread;
    return Event::tick;
}

TracedProcess::Event TracedProcess::refuse(referee::Failure failure) {
    refusal_ = std::move(failure);
    is_refused_ = true;
    return Event::refused;
}

double TracedProcess::compiler_threads_seconds() const {
    double seconds = 0;
    for (const auto& [thread, earlier] : compiler_threads_) {
        seconds += std::max(0.0, thread_seconds(id_, thread) - earlier);
    }
    return seconds;
}

double TracedProcess::cpu_seconds() const {
    return has_ended() ? *final_cpu_seconds_ : seconds_on(clock_);
}

bool TracedProcess::is_asleep() const {
    const auto sleeps = [&](pid_t thread) {
        const char state = state_of(id_, thread);
        return state != 'R' && state != 'D' &&
               (state != 't' || (waiting_ && waiting_->thread() == thread));
    };
    return has_ended() || (sleeps(id_) && std::ranges::all_of(other_threads_, sleeps));
}

std::uint64_t TracedProcess::memory_bytes() const {
    std::optional<std::uint64_t> bytes = has_ended() ? 0 : memory_shown_by(id_, id_);
    // The first thread may end before the others. The newest is the least likely to have ended.
    for (auto other = other_threads_.rbegin(); !bytes && other != other_threads_.rend(); ++other) {
        bytes = memory_shown_by(id_, *other);
    }
    return bytes.value_or(0);
}

} // namespace bullpen::sandbox
