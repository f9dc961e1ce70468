#include "sandbox/process/tool.hpp"

#include "sandbox/machine_limits.hpp"
#include "sandbox/process/worker_process.hpp"
#include "support/text.hpp"

#include <fmt/format.h>
#include <sys/stat.h>

#include <fstream>

namespace bullpen::sandbox {
namespace {

/// Gives a folder and everything in it to a user, without following links.
void change_owner(const fs::path& folder, uid_t user) {
    checked(lchown(folder.c_str(), user, gid_t(-1)), "chown");
    for (const fs::path& path : fs::recursive_directory_iterator(folder)) {
        checked(lchown(path.c_str(), user, gid_t(-1)), "chown");
    }
}

/// The tool may change the folder meanwhile.
std::uint64_t bytes_in(const fs::path& folder) {
    constexpr std::uint64_t block = 512;
    std::uint64_t bytes = 0;
    std::error_code gone;
    for (fs::recursive_directory_iterator file(folder, gone); !gone && file != end(file);
         file.increment(gone)) {
        struct stat status{};
        const bool is_own = lstat(file->path().c_str(), &status) == 0 && status.st_nlink == 1;
        bytes += is_own ? status.st_blocks * block : 0;
    }
    return bytes;
}

} // namespace

ToolRun run_tool(const Command& command, const Policy& policy, const Protection& protection) {
    using namespace std::chrono_literals;
    // The policy limits the tool's CPU time. This limit ends a tool that only waits.
    constexpr std::uint64_t times_as_long = 6;
    const auto most_waits = std::chrono::seconds(times_as_long * policy.cpu_seconds) / 100ms;
    if (policy.user) {
        change_owner(command.folder, *policy.user);
    }
    const std::uint64_t earlier_memory_kills = out_of_memory_kills();
    WorkerProcess worker(command, [](std::string_view) {});
    std::string request;
    put(request, protection);
    put_policy(request, policy);
    worker.send(request);
    std::optional<ExitStatus> ended;
    bool is_full = false;
    for (int waits = 0; waits < most_waits && !is_full && !(ended = worker.process().exit_status());
         ++waits) {
        is_full = policy.folder_bytes > 0 && waits % 3 == 2 &&
                  bytes_in(command.folder) > policy.folder_bytes;
        worker.wait(100ms);
    }
    worker.stop();
    if (policy.user) {
        change_owner(command.folder, geteuid());
    }

    if (is_full) {
        return {false,
                fmt::format("its build takes more than the limit of {} MiB on the disk",
                            policy.folder_bytes >> 20),
                0};
    }
    if (!ended) {
        return {false, "It waited for too long, and was stopped.", double(policy.cpu_seconds)};
    }
    const std::string sent = worker.collect();
    std::string error = ended->signal == 0 && !sent.empty() ? "" : "it was stopped";
    for (ByteReader reader(sent); !reader.empty();) {
        if (const auto [kind, body] = read_message(reader); kind != WorkerMessage::Kind::ready) {
            error = body;
        }
    }
    if (!error.empty()) {
        throw std::runtime_error(printable("cannot run " + command.arguments.at(1) + ": " + error));
    }
    std::string messages(max_message_size, '\0');
    std::ifstream file(command.folder / tool_messages);
    messages.resize(file.read(messages.data(), std::ssize(messages)).gcount());
    if (messages.find("Killed") != std::string::npos &&
        out_of_memory_kills() > earlier_memory_kills) {
        throw std::runtime_error("the machine, or its container or job, ran out of memory and "
                                 "killed the compiler; give it more, or lower --jobs");
    }
    return {ended->status == 0, messages, worker.process().cpu_seconds()};
}

} // namespace bullpen::sandbox
