// The memory that the engine shares with one worker.
//
// The engine writes a request, and wakes the worker by sending one byte on a socket. The worker
// appends messages, and sends a byte back when it has finished. The engine can read a message as
// soon as it is appended, so it sees progress within a batch, and keeps the replies that came
// before a crash. The bytes on the socket mean nothing, so a plugin can do no harm by sending some.
#pragma once

#include "sandbox/process/descriptor.hpp"

#include <cstdint>
#include <string>
#include <string_view>

namespace bullpen::sandbox {

/// The descriptors that the socket and the memory have in a worker.
constexpr int wake_up_descriptor = 3;
constexpr int shared_memory_descriptor = 4;

class SharedMemory {
public:
    static constexpr std::size_t request_capacity = std::size_t{16} << 20;
    static constexpr std::size_t messages_capacity = std::size_t{6} << 20;

    /// Makes the memory, sealed so that a worker can't shrink it under the engine.
    static Descriptor create();

    explicit SharedMemory(const Descriptor& memory);
    ~SharedMemory();
    SharedMemory(const SharedMemory&) = delete;
    SharedMemory& operator=(const SharedMemory&) = delete;

    /// For the engine: replaces the request, and empties the messages.
    void post(std::string_view request);
    /// For the engine: sets every byte to zero.
    void clear();
    /// For the engine: a private copy of the messages since the last call. Throws Malformed.
    std::string collect();

    /// For the worker.
    std::string_view request() const;
    /// For the worker, and safe in a signal handler. Appends both pieces, if they fit.
    void append(std::string_view head, std::string_view body);

private:
    struct Shared;
    Shared* shared_;
    std::size_t collected_ = 0;
};

} // namespace bullpen::sandbox
