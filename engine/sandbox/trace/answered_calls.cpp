#include "sandbox/trace/answered_calls.hpp"

#include "sandbox/hidden_state.hpp"
#include "sandbox/process/descriptor.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/stat.h>
#include <sys/syscall.h>

#include <algorithm>
#include <ctime>

namespace bullpen::sandbox {
namespace {

bool is_below(const std::string& path, const std::vector<std::string>& folders) {
    return std::ranges::any_of(folders,
                               [&](const std::string& folder) { return path.starts_with(folder); });
}

long give_status(const SystemCall& call, struct stat status, std::uint64_t address) {
    status.st_atim = status.st_mtim;
    return call.write(address, &status, sizeof status) ? 0 : -EFAULT;
}

long descriptor_status(const SystemCall& call, int descriptor, std::uint64_t address) {
    struct stat status{};
    return stat(path_of_descriptor(call.thread(), descriptor).c_str(), &status) == 0
               ? give_status(call, status, address)
               : -EBADF;
}

/// A process that has a pipe or a socket is never copied, so it shares neither with anyone.
bool is_shared_with_copies(const SystemCall& call, int descriptor) {
    struct stat status{};
    return stat(path_of_descriptor(call.thread(), descriptor).c_str(), &status) == 0 &&
           !S_ISFIFO(status.st_mode) && !S_ISSOCK(status.st_mode);
}

/// The call returns `result`, and puts the value at the address unless that is null.
bool give(const SystemCall& call, std::uint64_t address, const auto& value, long result = 0) {
    call.skip(address == 0 || call.write(address, &value, sizeof value) ? result : -EFAULT);
    return true;
}

} // namespace

FileAnswers::FileAnswers(const Policy& policy, const fs::path& own_files) {
    const auto add_real = [](const fs::path& path, std::vector<std::string>& folders) {
        std::error_code missing;
        if (const fs::path real = fs::canonical(path, missing); !missing) {
            folders.push_back(real / "");
        }
    };
    for (const auto* paths : {&policy.readable, &policy.runnable}) {
        for (const fs::path& path : *paths) {
            add_real(path, readable_);
        }
    }
    if (!own_files.empty()) {
        own_.push_back(own_files / "");
        add_real(own_files, own_);
    }
}

bool FileAnswers::is_programs_own(const fs::path& file) const {
    return is_below(file, own_);
}

bool FileAnswers::answer(const SystemCall& call) const {
    const int first = int(call.argument(0));
    switch (call.number()) {
    case SYS_fstat:
        call.skip(descriptor_status(call, first, call.argument(1)));
        return true;
    case SYS_newfstatat:
        call.skip(
            status_of(call, first, call.argument(1), int(call.argument(3)), call.argument(2)));
        return true;
#ifdef SYS_stat
    case SYS_stat:
    case SYS_lstat:
        call.skip(status_of(call, AT_FDCWD, call.argument(0),
                            call.number() == SYS_lstat ? AT_SYMLINK_NOFOLLOW : 0,
                            call.argument(1)));
        return true;
#endif
    case SYS_fcntl: // F_SETFL
    case SYS_ioctl: // FIONBIO
        if (is_shared_with_copies(call, first)) {
            call.skip(0);
        }
        return true;
    default:
        return false;
    }
}

long FileAnswers::status_of(const SystemCall& call, int folder, std::uint64_t path_address,
                            int flags, std::uint64_t result_address) const {
    std::optional<std::string> path = path_address == 0 ? "" : call.read_path(path_address);
    if (!path || (path->empty() && (flags & AT_EMPTY_PATH) == 0)) {
        return path ? -ENOENT : -EFAULT;
    }
    if (const auto descriptor =
            path->empty() && folder != AT_FDCWD ? folder : standard_descriptor_named(*path)) {
        return descriptor_status(call, *descriptor, result_address);
    }
    const std::string process = fmt::format("/proc/{}/", call.thread());
    if (constexpr std::string_view self = "/proc/self/"; path->starts_with(self)) {
        path->replace(0, self.size(), process);
    } else if (!path->starts_with('/')) {
        path = (folder == AT_FDCWD ? process + "cwd" : path_of_descriptor(call.thread(), folder)) +
               '/' + *path;
    }
    const int no_link = (flags & AT_SYMLINK_NOFOLLOW) != 0 ? O_NOFOLLOW : 0;
    const Descriptor file(open(path->c_str(), O_PATH | O_CLOEXEC | no_link));
    struct stat status{};
    if (!file || fstat(file.get(), &status) == -1) {
        return -errno;
    }
    if (!is_readable(file.get())) {
        const mode_t mode = status.st_mode;
        status = {};
        status.st_mode = mode;
    }
    return give_status(call, status, result_address);
}

bool FileAnswers::is_readable(int opened) const {
    std::error_code ignored;
    return is_below(fs::read_symlink(fmt::format("/proc/self/fd/{}", opened), ignored) / "",
                    readable_);
}

std::optional<int> standard_descriptor_named(std::string_view path) {
    constexpr std::array names{"/dev/stdin", "/dev/stdout", "/dev/stderr"};
    for (int descriptor = 0; descriptor < std::ssize(names); ++descriptor) {
        const std::string number = std::to_string(descriptor);
        if (path == names.at(descriptor) || path == "/dev/fd/" + number ||
            path == "/proc/self/fd/" + number) {
            return descriptor;
        }
    }
    // All three are the one terminal, and a program is least likely to have closed the last.
    return path == "/dev/tty" ? std::optional(STDERR_FILENO) : std::nullopt;
}

std::string path_of_descriptor(pid_t thread, int descriptor) {
    return fmt::format("/proc/{}/fd/{}", thread, descriptor);
}

bool answer_usage(const SystemCall& call, double cpu_seconds) {
    if (call.number() == SYS_getrusage) {
        const bool is_own = int(call.argument(0)) != RUSAGE_CHILDREN;
        return give(call, call.argument(1), usage_to_show(is_own ? cpu_seconds : 0));
    }
    return call.number() == SYS_sysinfo && give(call, call.argument(0), machine_to_show());
}

bool answer_date(const SystemCall& call, std::chrono::seconds behind) {
    timespec now{};
    clock_gettime(CLOCK_REALTIME, &now);
    now.tv_sec -= behind.count();
    switch (call.number()) {
    case SYS_clock_gettime:
        return give(call, call.argument(1), now);
    case SYS_gettimeofday:
        return give(call, call.argument(0), timeval{now.tv_sec, now.tv_nsec / 1000});
#ifdef SYS_time
    case SYS_time:
        return give(call, call.argument(0), now.tv_sec, now.tv_sec);
#endif
    default:
        return false;
    }
}

} // namespace bullpen::sandbox
