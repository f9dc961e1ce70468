// What happens at each system call at which the filter stops a traced process.
#include "sandbox/failures.hpp"
#include "sandbox/trace/stops.hpp"
#include "sandbox/trace/traced_process.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sched.h>
#include <sys/syscall.h>

namespace bullpen::sandbox {

std::optional<TracedProcess::Event> TracedProcess::handle_call(const SystemCall& call) {
    const TraceSetup& setup = shared_->setup;
    const ActingAsSandboxUser acting(setup.policy.user);
    if (const InputWait::Kind wait = input_wait_.kind_of(call); wait != InputWait::Kind::none) {
        if (waiting_ || setup.has_unread_input()) { // a second thread may simply block
            return std::nullopt;
        }
        has_timer_ = wait == InputWait::Kind::timed;
        if (has_timer_) {
            resume(call.thread());
        } else {
            waiting_ = call;
        }
        return Event::waits;
    }
    switch (call.number()) {
#ifdef SYS_fork // ARM64 has only the newer forms of these three
    case SYS_fork:
        return refuse(forbidden_in_program("started a process"));
    case SYS_open:
        return handle_open(call);
    case SYS_alarm:
#endif
    case SYS_setitimer:
        inherited_.uses_signals = true;
        return std::nullopt;
    case SYS_openat:
        return handle_open(call);
    case SYS_clone:
        return handle_clone(call);
    case SYS_kill:
    case SYS_tkill:
    case SYS_tgkill:
        return handle_signal(call);
    case SYS_prctl:
        inherited_.clock_shift_address = call.argument(1);
        call.skip(0);
        return std::nullopt;
    case SYS_socket:
        return refuse(forbidden_in_program("opened a socket"));
    default:
        if (!shared_->file_answers.answer(call) &&
            !answer_usage(call, inherited_.earlier_cpu_seconds + cpu_seconds()) &&
            setup.date_behind) {
            answer_date(call, *setup.date_behind);
        }
        return std::nullopt;
    }
}

std::optional<TracedProcess::Event> TracedProcess::handle_open(const SystemCall& call) {
    const std::size_t first = call.number() == SYS_openat ? 1 : 0;
    const std::string path = call.read_path(call.argument(first)).value_or("");
    const int flags = int(call.argument(first + 1));
    // The sandbox lets it open no terminal, but it has its own open already.
    if (const std::optional<int> descriptor = standard_descriptor_named(path)) {
        substitute(call, SYS_fcntl, {std::uint64_t(*descriptor), F_DUPFD, 0});
    } else if ((flags & more_than_reading) != 0 && shared_->setup.policy.writable.empty()) {
        call.skip(-EACCES);
    } else if (has_started() && !has_reached_own_code() &&
               shared_->file_answers.is_programs_own(path)) {
        return reach_own_code(call.thread());
    }
    return std::nullopt;
}

std::optional<TracedProcess::Event> TracedProcess::handle_signal(const SystemCall& call) {
    const auto own_now = [&](std::size_t argument) {
        const auto id = pid_t(call.argument(argument));
        return inherited_.earlier_ids.contains(id) ? id_ : id;
    };
    const pid_t target = own_now(0);
    if (target != id_ && target != call.thread()) {
        return refuse(forbidden_in_program("sent a signal to another process"));
    }
    const bool names_thread = call.number() == SYS_tgkill;
    const std::uint64_t signal = call.argument(names_thread ? 2 : 1);
    killed_itself_ |= int(signal) == SIGKILL;
    inherited_.uses_signals = true;
    if (!inherited_.earlier_ids.empty()) {
        substitute(call, call.number(),
                   {std::uint64_t(target), names_thread ? own_now(1) : signal, signal});
    }
    return std::nullopt;
}

std::optional<TracedProcess::Event> TracedProcess::handle_clone(const SystemCall& call) {
    constexpr std::uint64_t thread_flags = CLONE_VM | CLONE_FS | CLONE_FILES | CLONE_SIGHAND |
                                           CLONE_THREAD | CLONE_SYSVSEM | CLONE_SETTLS |
                                           CLONE_PARENT_SETTID | CLONE_CHILD_CLEARTID |
                                           CLONE_CHILD_SETTID | CLONE_DETACHED;
    const std::uint64_t flags = call.argument(0);
    if (!has_started()) { // a plugin, whose policy is tighter
        return refuse(forbidden_call(SYS_clone));
    }
    if ((flags & CLONE_VFORK) != 0) {
        call.skip(-ENOENT); // system("cls") then returns as if there were no such command
        return std::nullopt;
    }
    if ((flags & CLONE_THREAD) == 0 || (flags & ~thread_flags) != 0) {
        return refuse(forbidden_in_program("started a process"));
    }
    if (other_threads_.size() + 1 >= max_threads) {
        return refuse({Verdict::forbidden,
                       fmt::format("had more than the limit of {} threads", max_threads)});
    }
    has_had_threads_ = true;
    return std::nullopt;
}

void TracedProcess::substitute(const SystemCall& call, long number,
                               const SystemCall::Arguments& arguments) {
    call.replace(number, arguments);
    substituted_.insert_or_assign(call.thread(), call); // Its registers are put back afterwards.
}

} // namespace bullpen::sandbox
