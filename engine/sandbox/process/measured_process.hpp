// What the engine can learn about a process from outside, in order to limit it.
#pragma once

#include <sys/types.h>

#include <cstdint>
#include <ctime>
#include <optional>
#include <string>
#include <string_view>

namespace bullpen::sandbox {

class MeasuredProcess {
public:
    virtual ~MeasuredProcess() = default;

    virtual pid_t id() const = 0;
    /// Of all its threads together.
    virtual double cpu_seconds() const = 0;
    /// Whether it is blocked or stopped. Waiting for a processor, disk or debugger doesn't count.
    virtual bool is_asleep() const = 0;
    /// What it has written to, and its page tables. Addresses that are only reserved don't count.
    virtual std::uint64_t memory_bytes() const = 0;
};

// These read /proc, and don't fail if the thread has ended meanwhile.

/// The start of a file such as "status". It is empty if it can't be read.
std::string thread_file(pid_t process, pid_t thread, const char* name);
/// The number that follows a label such as "VmPTE:" at the start of a line.
std::optional<std::uint64_t> figure_in(const std::string& text, std::string_view label,
                                       int base = 10);
/// The kernel's letter, such as R for running. It is Z for a thread that has ended.
char state_of(pid_t process, pid_t thread);
/// The memory of the whole process, which only a thread that hasn't ended can show.
std::optional<std::uint64_t> memory_shown_by(pid_t process, pid_t thread);

/// Reads a clock of CPU time. It is 0 if its process has been reaped.
double seconds_on(clockid_t clock);
/// What the calling thread has used.
double own_cpu_seconds();

} // namespace bullpen::sandbox
