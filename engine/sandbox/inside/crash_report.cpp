#include "sandbox/inside/crash_report.hpp"

#include "sandbox/process/worker_message.hpp"

#include <pthread.h>
#include <sched.h>
#include <sys/syscall.h>

#include <array>
#include <csignal>
#include <cstdlib>

namespace bullpen::sandbox {
namespace {

SharedMemory* to_engine = nullptr;

/// The handlers' own stack, as the plugin may have used up the real one.
alignas(16) std::array<char, 65536> spare_stack;

/// When malloc fails, C code usually uses the null pointer, aborts or exits. errno then shows the
/// real cause. It can't be an old value, because the worker clears it before each guess.
void exit_if_memory_was_refused() {
    if (errno == ENOMEM) {
        exit_out_of_memory();
    }
}

void on_crash(int signal, siginfo_t* /*info*/, void* /*context*/) {
    exit_if_memory_was_refused();
    std::raise(signal); // fatal this time
}

void on_forbidden_call(int /*signal*/, siginfo_t* info, void* /*context*/) {
    send_message(*to_engine, WorkerMessage::Kind::forbidden,
                 {reinterpret_cast<const char*>(&info->si_syscall), sizeof info->si_syscall});
    _exit(1);
}

void handle_once(int signal, void (*handler)(int, siginfo_t*, void*)) {
    struct sigaction action{};
    action.sa_sigaction = handler;
    action.sa_flags = static_cast<int>(SA_SIGINFO | SA_ONSTACK | SA_RESETHAND);
    checked(sigaction(signal, &action, nullptr), "sigaction");
}

} // namespace

void install_crash_reports(SharedMemory& shared_memory, bool under_sanitizers) {
    to_engine = &shared_memory;
    handle_once(SIGSYS, on_forbidden_call);
    // A newer C library blocks all signals during fork, and the call couldn't be named then. This
    // one comes first. Where it is allowed, it only fails, as its flags make no sense.
    pthread_atfork([] { syscall(SYS_clone, CLONE_SIGHAND, 0, 0, 0, 0); }, nullptr, nullptr);
    if (under_sanitizers) {
        return;
    }
    const stack_t stack{.ss_sp = spare_stack.data(), .ss_flags = 0, .ss_size = spare_stack.size()};
    checked(sigaltstack(&stack, nullptr), "sigaltstack");
    for (const int signal : {SIGSEGV, SIGBUS, SIGABRT, SIGILL, SIGTRAP}) {
        handle_once(signal, on_crash);
    }
    std::atexit(exit_if_memory_was_refused);
}

void exit_while_loading() {
    try {
        if (const std::exception_ptr thrown = std::current_exception()) {
            std::rethrow_exception(thrown);
        }
    } catch (const std::bad_alloc&) {
        exit_out_of_memory();
    } catch (const std::exception& error) {
        send_message(*to_engine, WorkerMessage::Kind::broken,
                     std::string("error while loading: ") + error.what());
    } catch (...) {
        send_message(*to_engine, WorkerMessage::Kind::broken,
                     "error while loading: not a std::exception");
    }
    std::abort();
}

void exit_out_of_memory() {
    send_message(*to_engine, WorkerMessage::Kind::out_of_memory);
    _exit(1);
}

} // namespace bullpen::sandbox
