// The engine's end of one worker.
#pragma once

#include "sandbox/process/process.hpp"
#include "sandbox/process/worker_message.hpp"

#include <chrono>
#include <functional>

namespace bullpen::sandbox {

/// Receives what a worker writes to stdout and stderr.
using OutputSink = std::function<void(std::string_view)>;

class WorkerProcess {
public:
    /// Adds to `command` the descriptors that a worker expects, and our library_folders() after
    /// any in its own LD_LIBRARY_PATH.
    WorkerProcess(Command command, OutputSink sink);

    void send(std::string_view request);
    /// Like send, but first removes all that another copy of the worker may have left in the memory
    /// and the socket that they share. None of them may be running.
    void send_to_copy(std::string_view request);
    /// Returns when the worker replies, prints or dies, or after `timeout`.
    void wait(std::chrono::milliseconds timeout);
    /// The messages since the last call. Throws Malformed.
    std::string collect() { return shared_memory_.collect(); }
    /// Passes on what it has printed, up to the size of a pipe. Never waits.
    void drain_output();
    /// Kills it, and passes on the last of its output. Throws if one of the machine's limits had
    /// killed it already, because that is not the plugin's fault.
    void stop();

    Process& process() { return *process_; }

private:
    WorkerProcess(Command command, OutputSink sink, const Descriptor& memory);
    void throw_if_killed_by_machine() const;

    SharedMemory shared_memory_;
    OutputSink sink_;
    Descriptor output_;
    Descriptor wake_up_socket_;
    std::optional<Process> process_;
    std::uint64_t earlier_memory_kills_;
};

} // namespace bullpen::sandbox
