// What a worker tells the engine. They come from the same build, so this format has no version.
#pragma once

#include "sandbox/process/shared_memory.hpp"
#include "support/bytes.hpp"

namespace bullpen::sandbox {

constexpr std::size_t max_message_size = 4096;

struct WorkerMessage {
    enum class Kind : std::uint8_t {
        ready,
        setup_failed, ///< why; this is never the plugin's fault
        loaded,
        declined,    ///< why
        broken,      ///< why
        guess,       ///< a bullpen_code, which ends after its last symbol
        error,       ///< why
        description, ///< comes before the answer to a load
        // These may come at any time.
        out_of_memory,
        forbidden, ///< the number of the system call
        drew_random,
        is_loop,
        needs_list,
        read_option, ///< its name
    };
    Kind kind;
    std::string_view body;
};

/// Cuts the body to max_message_size. Safe in a signal handler.
void send_message(SharedMemory& shared_memory, WorkerMessage::Kind kind,
                  std::string_view body = {});
/// The bytes are untrusted. Throws Malformed.
WorkerMessage read_message(ByteReader& reader);

} // namespace bullpen::sandbox
