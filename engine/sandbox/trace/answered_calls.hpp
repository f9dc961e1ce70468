// System calls that the engine answers in place of the kernel, for a program that it traces. Each
// function returns false if the call is none of its own.
#pragma once

#include "sandbox/policy.hpp"
#include "sandbox/trace/system_call.hpp"

#include <chrono>

namespace bullpen::sandbox {

class FileAnswers {
public:
    FileAnswers(const Policy& policy, const fs::path& own_files);

    /// Landlock doesn't cover stat, so a program could read the size and the times of any file.
    /// This shows only the kind of a file that the policy doesn't let it read, and no file's time
    /// of last access. It also keeps the flags of the open files that copies share as they are.
    bool answer(const SystemCall& call) const;
    bool is_programs_own(const fs::path& file) const;

private:
    long status_of(const SystemCall& call, int folder, std::uint64_t path_address, int flags,
                   std::uint64_t result_address) const;
    bool is_readable(int opened) const;

    // Each of these ends in a slash.
    std::vector<std::string> readable_; ///< without links
    std::vector<std::string> own_;
};

/// Which of stdin, stdout and stderr a path such as /dev/stdin or /dev/tty stands for.
std::optional<int> standard_descriptor_named(std::string_view path);

/// Where /proc shows a file that the thread has open.
std::string path_of_descriptor(pid_t thread, int descriptor);

/// getrusage and sysinfo. See sandbox/hidden_state.hpp.
bool answer_usage(const SystemCall& call, double cpu_seconds);

/// A program that calls srand(time(0)) would play the same in every round that starts in one
/// second, so each process sees another date. The date is in the past, because a wait for a moment
/// in the future would take too long.
bool answer_date(const SystemCall& call, std::chrono::seconds behind);

} // namespace bullpen::sandbox
