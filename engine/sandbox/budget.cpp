#include "sandbox/budget.hpp"

#include "sandbox/failures.hpp"
#include "sandbox/sandbox_user.hpp"
#include "support/cancellation.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace bullpen::sandbox {
namespace {

/// No further copy is made once the processes of a match have so many times `memory_mib`.
constexpr std::uint64_t memory_limits_for_copies = 3;

/// How long a process may sleep where it may compute for this long.
double sleep_allowance(double cpu_seconds) {
    return (2 * cpu_seconds) + 1;
}

referee::Failure timeout(std::string message) {
    return {Verdict::timeout, std::move(message)};
}

std::optional<referee::Failure> match_timeout(const Limits& limits, double cpu_seconds,
                                              double sleep_seconds) {
    if (cpu_seconds > limits.match_seconds) {
        return timeout(fmt::format("used up the match's {} s of CPU time", limits.match_seconds));
    }
    if (const double most = sleep_allowance(limits.match_seconds); sleep_seconds > most) {
        return timeout(fmt::format("slept or waited for more than {:g} s in the match", most));
    }
    return std::nullopt;
}

std::optional<referee::Failure> guess_timeout(const Limits& limits, double cpu_seconds,
                                              double sleep_seconds) {
    if (cpu_seconds > limits.move_seconds) {
        return timeout(
            fmt::format("took more than {} s of CPU time for one guess", limits.move_seconds));
    }
    if (const double most = sleep_allowance(limits.move_seconds); sleep_seconds > most) {
        return timeout(fmt::format("slept or waited for more than {:g} s", most));
    }
    return std::nullopt;
}

/// A page that several copies share counts only in part. This is slow to find out.
std::uint64_t own_share(pid_t process, std::uint64_t whole_bytes) {
    const std::string status = thread_file(process, process, "status");
    const auto all = figure_in(status, "RssAnon:");
    const ActingAsSandboxUser acting(sandbox_user());
    const auto own = figure_in(thread_file(process, process, "smaps_rollup"), "Pss_Anon:");
    const std::uint64_t shared = all && own && *all > *own ? (*all - *own) << 10 : 0;
    return whole_bytes - std::min(whole_bytes, shared);
}

} // namespace

std::chrono::milliseconds Budget::tick() const {
    const double tenth_ms = std::min(limits_.move_seconds, limits_.match_seconds) * 100;
    return std::chrono::milliseconds(int(std::clamp(tenth_ms, 1.0, 10.0)));
}

bool Budget::has_room_for_a_copy() const {
    const std::uint64_t room = memory_limits_for_copies * (std::uint64_t(limits_.memory_mib) << 20);
    std::uint64_t at_most = 0;
    for (const Account* account : accounts_) {
        at_most += account->memory_bytes_;
    }
    if (at_most <= room) {
        return true;
    }
    std::uint64_t used = 0;
    for (const Account* account : accounts_) {
        used += own_share(account->process_.id(), account->process_.memory_bytes());
    }
    return used <= room;
}

double Budget::take_engine_seconds() {
    const double now = engine_clock_ ? own_cpu_seconds() : 0;
    return engine_clock_ ? now - std::exchange(*engine_clock_, now) : 0;
}

Budget::EngineWork::EngineWork(Budget& budget) : budget_(budget) {
    budget_.engine_clock_ = own_cpu_seconds();
}

Budget::EngineWork::~EngineWork() {
    budget_.cpu_seconds_ += budget_.take_engine_seconds();
    budget_.engine_clock_.reset();
}

Budget::Account::Account(Budget& budget, const MeasuredProcess& process, std::uint64_t memory_bytes,
                         double start_seconds)
    : budget_(budget), process_(process), memory_limit_(memory_bytes), start_limit_(start_seconds),
      free_seconds_(start_seconds) {
    budget_.accounts_.insert(this);
}

Budget::Account::~Account() {
    add_cpu_time();
    budget_.accounts_.erase(this);
}

void Budget::Account::add_cpu_time() {
    const double now = std::max(process_seconds_, process_.cpu_seconds());
    // Between two checks, it can use more than this only if the engine alone was stopped. That is
    // not its fault, and costs the match no more than one guess that takes too long.
    const double most = budget_.limits_.move_seconds + 0.1;
    used_seconds_ +=
        std::min(now - std::exchange(process_seconds_, now), most) + budget_.take_engine_seconds();
    const double charged = std::max(charged_seconds_, used_seconds_ - free_seconds_);
    const double more = charged - std::exchange(charged_seconds_, charged);
    budget_.cpu_seconds_ += more;
    if (guess_seconds_) {
        *guess_seconds_ += more;
    }
}

void Budget::Account::begin_guess() {
    add_cpu_time();
    guess_seconds_ = guess_sleep_ = 0;
}

void Budget::Account::end_start(double still_free) {
    add_cpu_time();
    const double start = used_seconds_ - charged_seconds_;
    free_seconds_ = std::min(start_limit_, start * (1 + still_free));
    start_limit_ = still_free > 0 ? start_limit_ : free_seconds_;
}

void Budget::Account::add_to_start(double seconds) {
    free_seconds_ = std::min(start_limit_, free_seconds_ + seconds);
}

double Budget::Account::sample_sleep() {
    const Clock::time_point now = Clock::now();
    const std::chrono::duration<double> passed = now - last_sample_;
    const double cpu = process_.cpu_seconds();
    last_sample_ = now;
    // If the engine itself was held up, it saw nothing in the meantime.
    const double seen = std::min<std::chrono::duration<double>>(passed, 2 * budget_.tick()).count();
    const double idle =
        std::min(seen, passed.count() - (cpu - std::exchange(sampled_seconds_, cpu)));
    return idle > 0 && process_.is_asleep() ? idle : 0;
}

void Budget::Account::count_sleep(double seconds) {
    guess_sleep_ += seconds;
    budget_.sleep_seconds_ += seconds;
}

std::optional<referee::Failure> Budget::Account::check() {
    throw_if_cancelled();
    add_cpu_time();
    const Limits& limits = budget_.limits_;
    if (auto late = match_timeout(limits, budget_.cpu_seconds_, budget_.sleep_seconds_)) {
        budget_.is_spent_ = true;
        return late;
    }
    if (auto late = guess_timeout(limits, guess_seconds_.value_or(0), guess_sleep_)) {
        return late;
    }
    memory_bytes_ = process_.memory_bytes();
    if (memory_limit_ != 0 && memory_bytes_ > memory_limit_) {
        return out_of_memory(std::uint64_t(limits.memory_mib) << 20);
    }
    return std::nullopt;
}

} // namespace bullpen::sandbox
