// What a sandboxed process may do, as a value. It can always compute, allocate and print.
#pragma once

#include "sandbox/sandbox_user.hpp"
#include "support/bytes.hpp"
#include "support/files.hpp"

#include <fcntl.h>
#include <sys/types.h>

#include <optional>
#include <vector>

namespace bullpen::sandbox {

/// The flags of open that only a policy with something writable allows. Landlock forbids writing
/// too, but this holds where the kernel has none. With O_PATH, Landlock would let any file be
/// opened for fstat. With O_DIRECT, a process could wait for the disk without end, and use no CPU
/// time.
constexpr int more_than_reading = O_ACCMODE | O_CREAT | O_TRUNC | O_PATH | O_DIRECT;

/// Paths are absolute. A folder includes everything in it. A missing path is ignored.
struct Policy {
    enum class Kind : std::uint8_t {
        basic,            ///< a plugin, or the C++ compiler
        build_tool,       ///< another language's compiler, which may use threads and folders
        copied_plugin,    ///< this and the next two are traced (sandbox/trace/traced_process.hpp)
        program,          ///< it usually has one thread, so it may be copied
        threaded_program, ///< its runtime has threads of its own
    };

    Kind kind = Kind::basic;
    std::vector<fs::path> readable{};
    std::vector<fs::path> runnable{}; ///< a tool may also start these as processes
    std::vector<fs::path> writable{};
    std::uint64_t memory_bytes = 0; ///< beyond what the worker itself takes; 0 for no limit
    std::uint64_t file_bytes = 0;   ///< the largest file that it may write
    std::uint64_t folder_bytes = 0; ///< for all that a tool's folder holds; 0 for no limit
    std::uint64_t cpu_seconds = 0;  ///< for each process; 0 for no limit
    bool sanitizers = false;        ///< allows the system calls that the sanitizers need
    bool traces_date = false;       ///< the engine tells a program the date, which is slow
    std::optional<uid_t> user{};    ///< the user that it becomes permanently

    bool is_traced() const { return kind >= Kind::copied_plugin; }
};

/// A plugin can read its own library, the files of its entry, and the shared libraries of the
/// system and of $LD_LIBRARY_PATH. Throws if the library is on a noexec mount.
Policy plugin_policy(const fs::path& library, std::vector<fs::path> files, int memory_mib);

/// The sanitizers reserve terabytes of addresses, so this lifts the memory limit. Code that runs
/// under such a policy must never be scored.
Policy with_sanitizers(Policy policy);

// A policy reaches the worker as bytes.
void put_policy(std::string& bytes, const Policy& policy);
Policy take_policy(ByteReader& reader);

} // namespace bullpen::sandbox
