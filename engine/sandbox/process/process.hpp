// A child process, seen from outside.
#pragma once

#include "sandbox/process/descriptor.hpp"
#include "sandbox/process/measured_process.hpp"
#include "support/files.hpp"

#include <ctime>
#include <optional>
#include <vector>

namespace bullpen::sandbox {

struct Command {
    std::vector<std::string> arguments; ///< the first is the program's path
    std::vector<std::string> environment{};
    fs::path folder = "/";
    std::vector<int> descriptors{}; ///< ours, to become its 1, 2, 3, ...; its 0 is /dev/null
    bool inherit = false;           ///< it also gets our environment and our other descriptors
};

struct ExitStatus {
    int signal = 0; ///< that killed it, or 0
    int status = 0; ///< with which it exited
};

/// The child runs in its own session, so it gets no Ctrl-C and can't use the terminal. The
/// destructor kills it, together with its process group.
class Process : public MeasuredProcess {
public:
    explicit Process(const Command& command);
    ~Process() override;
    Process(const Process&) = delete;
    Process& operator=(const Process&) = delete;

    pid_t id() const override { return id_; }
    /// How it ended, if it has. Doesn't wait.
    std::optional<ExitStatus> exit_status() const;
    void kill();
    /// Waits for a process that has been killed, and leaves the rest of its group alive.
    void reap();

    double cpu_seconds() const override;
    bool is_asleep() const override;
    std::uint64_t memory_bytes() const override;

private:
    pid_t id_ = 0;
    clockid_t clock_{};
    std::optional<double> final_cpu_seconds_; ///< set once it is reaped
};

/// The processors that this process may use.
int available_cores();

} // namespace bullpen::sandbox
