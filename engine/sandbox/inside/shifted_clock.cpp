#include "sandbox/inside/shifted_clock.hpp"

#include "sandbox/clock_shift.hpp"

#include <dlfcn.h>
#include <pthread.h>
#include <semaphore.h>
#include <sys/prctl.h>
#include <sys/time.h>
#include <sys/times.h>
#include <unistd.h>

#include <ctime>

namespace {

constexpr std::int64_t nanoseconds_in_second = 1'000'000'000;

volatile bullpen::sandbox::ClockShift clock_shift;

std::int64_t shift_of(clockid_t clock) {
    // The negative ids are the CPU clocks of particular processes and threads.
    const bool is_cpu_time =
        clock < 0 || clock == CLOCK_PROCESS_CPUTIME_ID || clock == CLOCK_THREAD_CPUTIME_ID;
    return is_cpu_time ? clock_shift.cpu_nanoseconds : clock_shift.other_nanoseconds;
}

timespec shifted(timespec time, std::int64_t nanoseconds) {
    const std::int64_t rest =
        time.tv_nsec + (nanoseconds % nanoseconds_in_second) + nanoseconds_in_second;
    const std::int64_t seconds =
        (nanoseconds / nanoseconds_in_second) + (rest / nanoseconds_in_second) - 1;
    if (__builtin_add_overflow(time.tv_sec, seconds, &time.tv_sec)) {
        return {.tv_sec = INT64_MAX, .tv_nsec = 0}; // a deadline that means "never"
    }
    return time.tv_sec < 0 ? timespec{} : timespec{time.tv_sec, rest % nanoseconds_in_second};
}

/// A plugin computes a deadline from the shifted clock, but the kernel waits for the real one.
timespec real_deadline(clockid_t clock, timespec deadline) {
    return shifted(deadline, -shift_of(clock));
}

/// The C library's own version of a function that is defined below.
template <class Function> Function* original(Function* /*ours*/, const char* name) {
    return reinterpret_cast<Function*>(dlsym(RTLD_NEXT, name));
}

} // namespace

void bullpen::sandbox::set_clock_ahead(std::int64_t seconds) {
    clock_shift.other_nanoseconds = seconds * nanoseconds_in_second;
}

#ifdef BULLPEN_CLOCK_LIBRARY
__attribute__((constructor))
#endif
void bullpen::sandbox::let_engine_shift_clocks() {
    prctl(clock_shift_option, &clock_shift);
}

extern "C" int clock_gettime(clockid_t clock, timespec* now) noexcept {
    static const auto real = original(clock_gettime, "clock_gettime");
    const int result = real(clock, now);
    if (result == 0) {
        *now = shifted(*now, shift_of(clock));
    }
    return result;
}

extern "C" clock_t clock() noexcept {
    timespec used{};
    clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &used);
    return (used.tv_sec * CLOCKS_PER_SEC) +
           (used.tv_nsec / (nanoseconds_in_second / CLOCKS_PER_SEC));
}

extern "C" int timespec_get(timespec* now, int base) noexcept {
    return base == TIME_UTC && clock_gettime(CLOCK_REALTIME, now) == 0 ? base : 0;
}

extern "C" clock_t times(tms* used) noexcept {
    const auto ticks_on = [](clockid_t clock) {
        const long ticks_in_second = sysconf(_SC_CLK_TCK);
        timespec now{};
        clock_gettime(clock, &now);
        return (now.tv_sec * ticks_in_second) +
               (now.tv_nsec / (nanoseconds_in_second / ticks_in_second));
    };
    if (used != nullptr) {
        *used = {};
        used->tms_utime = ticks_on(CLOCK_PROCESS_CPUTIME_ID);
    }
    return ticks_on(CLOCK_MONOTONIC);
}

extern "C" int gettimeofday(timeval* now, void* /*zone*/) noexcept {
    timespec exact{};
    clock_gettime(CLOCK_REALTIME, &exact);
    *now = {.tv_sec = exact.tv_sec, .tv_usec = exact.tv_nsec / 1000};
    return 0;
}

extern "C" time_t time(time_t* now) noexcept {
    timespec exact{};
    clock_gettime(CLOCK_REALTIME, &exact);
    if (now != nullptr) {
        *now = exact.tv_sec;
    }
    return exact.tv_sec;
}

extern "C" int clock_nanosleep(clockid_t clock, int flags, const timespec* time, timespec* left) {
    static const auto real = original(clock_nanosleep, "clock_nanosleep");
    const timespec asked = (flags & TIMER_ABSTIME) != 0 ? real_deadline(clock, *time) : *time;
    return real(clock, flags, &asked, left);
}

extern "C" int sem_clockwait(sem_t* semaphore, clockid_t clock, const timespec* deadline) {
    static const auto real = original(sem_clockwait, "sem_clockwait");
    const timespec until = real_deadline(clock, *deadline);
    return real(semaphore, clock, &until);
}

extern "C" int sem_timedwait(sem_t* semaphore, const timespec* deadline) {
    return sem_clockwait(semaphore, CLOCK_REALTIME, deadline);
}

extern "C" int pthread_cond_clockwait(pthread_cond_t* condition, pthread_mutex_t* mutex,
                                      clockid_t clock, const timespec* deadline) {
    static const auto real = original(pthread_cond_clockwait, "pthread_cond_clockwait");
    const timespec until = real_deadline(clock, *deadline);
    return real(condition, mutex, clock, &until);
}
