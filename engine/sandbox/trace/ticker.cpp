#include "sandbox/trace/ticker.hpp"

#include "sandbox/process/descriptor.hpp"

#include <pthread.h>

#include <csignal>
#include <random>

namespace bullpen::sandbox {
namespace {

constexpr int tick_signal = SIGURG; // nothing else uses it, and by default it is ignored

/// The signal is blocked except in peek_event, so that it interrupts no other call.
void mask_ticks(int how) {
    sigset_t signals;
    sigemptyset(&signals);
    sigaddset(&signals, tick_signal);
    pthread_sigmask(how, &signals, nullptr);
}

} // namespace

Ticker::Ticker(std::chrono::nanoseconds period) : period_(period) {
    const std::chrono::nanoseconds first(1 + (std::random_device()() % period.count()));
    due_ = std::chrono::steady_clock::now() + first;
    mask_ticks(SIG_BLOCK);
    struct sigaction action{};
    action.sa_handler = [](int) {};
    checked(sigaction(tick_signal, &action, nullptr), "sigaction");
    sigevent event{};
    event.sigev_notify = SIGEV_THREAD_ID;
    event.sigev_signo = tick_signal;
    event._sigev_un._tid = gettid();
    checked(timer_create(CLOCK_MONOTONIC, &event, &timer_), "cannot make a timer");
    const itimerspec schedule{.it_interval = {0, period.count()}, .it_value = {0, first.count()}};
    timer_settime(timer_, 0, &schedule, nullptr);
}

Ticker::~Ticker() {
    timer_delete(timer_);
}

bool Ticker::is_due() {
    const auto now = std::chrono::steady_clock::now();
    if (now < due_) {
        return false;
    }
    due_ = std::max(due_ + period_, now);
    return true;
}

siginfo_t Ticker::peek_event(idtype_t kind, pid_t id) {
    siginfo_t event{};
    mask_ticks(SIG_UNBLOCK);
    const int result = waitid(kind, id, &event, WEXITED | WSTOPPED | WNOWAIT | __WALL);
    const int error = errno;
    mask_ticks(SIG_BLOCK);
    if (result == -1 && error != EINTR) {
        throw std::system_error(error, std::generic_category(), "cannot wait for a program");
    }
    return event;
}

} // namespace bullpen::sandbox
