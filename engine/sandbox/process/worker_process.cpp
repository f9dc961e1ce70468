#include "sandbox/process/worker_process.hpp"

#include "sandbox/libraries.hpp"
#include "sandbox/machine_limits.hpp"
#include "sandbox/process/environment.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/ioctl.h>
#include <sys/socket.h>

#include <algorithm>
#include <atomic>
#include <csignal>

namespace bullpen::sandbox {
namespace {

Descriptor create_shared_memory() {
    raise_soft_limits(); // first, as this memory counts as a file
    return SharedMemory::create();
}

void add_library_folders(std::vector<std::string>& environment) {
    const std::string start = "LD_LIBRARY_PATH=";
    const std::string folders = join_folders(library_folders());
    if (folders.empty()) {
        return;
    }
    const auto own = std::ranges::find_if(
        environment, [&](const std::string& variable) { return variable.starts_with(start); });
    if (own != environment.end()) {
        *own += (*own == start ? "" : ":") + folders; // an empty item means the current folder
    } else {
        environment.push_back(start + folders);
    }
}

} // namespace

WorkerProcess::WorkerProcess(Command command, OutputSink sink) try
    : WorkerProcess(std::move(command), std::move(sink), create_shared_memory()) {
} catch (const std::system_error& error) {
    throw std::runtime_error(with_likely_limit(error));
}

WorkerProcess::WorkerProcess(Command command, OutputSink sink, const Descriptor& memory)
    : shared_memory_(memory), sink_(std::move(sink)), earlier_memory_kills_(out_of_memory_kills()) {
    std::array<int, 2> ends{};
    checked(socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()), "socketpair");
    wake_up_socket_ = Descriptor(ends[0]);
    const Descriptor workers_end(ends[1]);
    checked(pipe2(ends.data(), O_CLOEXEC), "pipe");
    output_ = Descriptor(ends[0]);
    const Descriptor writer(ends[1]);
    checked(fcntl(output_.get(), F_SETFL, O_NONBLOCK), "fcntl");
    command.descriptors = {writer.get(), writer.get(), workers_end.get(), memory.get()};
    add_library_folders(command.environment);
    process_.emplace(command);
}

void WorkerProcess::send(std::string_view request) {
    shared_memory_.post(request);
    // If this fails, the worker is dead or stuck, and the caller finds that out while it waits.
    ::send(wake_up_socket_.get(), "!", 1, MSG_NOSIGNAL | MSG_DONTWAIT);
}

void WorkerProcess::send_to_copy(std::string_view request) {
    shared_memory_.clear();
    drain_output();
    std::array<char, 65536> ignored;
    while (recv(wake_up_socket_.get(), ignored.data(), ignored.size(), MSG_DONTWAIT) > 0) {
    }
    int unread = 0;
    ioctl(wake_up_socket_.get(), TIOCOUTQ, &unread);
    unread > 0 ? shared_memory_.post(request) : send(request);
}

void WorkerProcess::wait(std::chrono::milliseconds timeout) {
    std::array<pollfd, 2> sources{{{wake_up_socket_.get(), POLLIN, 0}, {output_.get(), POLLIN, 0}}};
    // The socket closes a moment before we can see that the process has ended.
    poll(sources.data(), sources.size(), wake_up_socket_ ? int(timeout.count()) : 1);
    if (sources[0].revents != 0) {
        std::array<char, 65536> ignored;
        if (recv(wake_up_socket_.get(), ignored.data(), ignored.size(), MSG_DONTWAIT) == 0) {
            wake_up_socket_ = {};
        }
    }
    if (sources[1].revents != 0) {
        drain_output();
    }
}

void WorkerProcess::drain_output() {
    std::array<char, 65536> chunk;
    const ssize_t size = output_ ? read(output_.get(), chunk.data(), chunk.size()) : -1;
    if (size > 0) {
        sink_({chunk.data(), std::size_t(size)});
    } else if (size == 0) {
        output_ = {};
    }
}

void WorkerProcess::stop() {
    const std::optional<ExitStatus> exit_status = process_->exit_status();
    process_->kill();
    drain_output();
    if (exit_status && exit_status->signal == SIGKILL) {
        throw_if_killed_by_machine();
    }
}

void WorkerProcess::throw_if_killed_by_machine() const {
    // The kernel applies the limit to a count of clock ticks, which only estimates the exact time.
    constexpr double tick_error = 0.5;
    if (process_->cpu_seconds() >= double(hard_limit(RLIMIT_CPU)) * tick_error) {
        throw std::runtime_error(too_low(RLIMIT_CPU, "limits.match_seconds"));
    }
    // One kill may be bad luck, and costs nothing, since the position is asked again.
    static std::atomic<int> memory_kills = 0;
    if (out_of_memory_kills() > earlier_memory_kills_ && ++memory_kills > 1) {
        throw std::runtime_error(
            "the machine, or its container or job, ran out of memory and "
            "killed a worker; give it more, or lower --jobs or limits.memory_mib");
    }
}

} // namespace bullpen::sandbox
