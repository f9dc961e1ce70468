// What ptrace says of a stop: a signal, and above it the kind of event.
#pragma once

#include <sys/ptrace.h>
#include <sys/types.h>

#include <csignal>

namespace bullpen::sandbox {

constexpr int at_end_of_call = SIGTRAP | 0x80;

constexpr int event_of(int stop) {
    return stop >> 8;
}

/// The signal that the thread is about to get, or 0. Ctrl-Z holds a process with SIGSTOP for as
/// long as we are stopped ourselves, so that one is never passed on.
constexpr int signal_of(int stop) {
    return event_of(stop) == 0 && stop != at_end_of_call && stop != SIGSTOP ? stop : 0;
}

/// Does nothing if the thread has just died.
inline void resume(pid_t thread, int signal = 0) {
    ptrace(PTRACE_CONT, thread, nullptr, long(signal));
}

/// The same, but it stops again when its system call has returned.
inline void resume_for_one_call(pid_t thread) {
    ptrace(PTRACE_SYSCALL, thread, nullptr, 0L);
}

} // namespace bullpen::sandbox
