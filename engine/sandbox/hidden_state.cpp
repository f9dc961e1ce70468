#include "sandbox/hidden_state.hpp"

#include "sandbox/process/descriptor.hpp"

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>

#include <chrono>
#include <cmath>
#include <map>
#include <mutex>

namespace bullpen::sandbox {
namespace {

/// Under Linux's default, relatime, reading moves the time only if this holds.
bool would_move(const struct stat& status) {
    constexpr std::time_t day = std::time_t{24} * 60 * 60;
    return status.st_atime <= status.st_mtime || status.st_atime <= status.st_ctime ||
           status.st_atime + day <= std::time(nullptr);
}

void refresh_file(const fs::path& path) {
    struct stat status{};
    if (stat(path.c_str(), &status) == 0 && S_ISREG(status.st_mode) && would_move(status)) {
        // Mapping a file counts as an access, and reads nothing from the disk.
        const Descriptor file(open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK));
        if (void* page = mmap(nullptr, 1, PROT_READ, MAP_PRIVATE, file.get(), 0);
            page != MAP_FAILED) {
            munmap(page, 1);
        }
    }
}

} // namespace

rusage usage_to_show(double cpu_seconds) {
    rusage usage{};
    usage.ru_utime = {std::time_t(cpu_seconds), suseconds_t(std::fmod(cpu_seconds, 1) * 1e6)};
    return usage;
}

struct sysinfo machine_to_show() {
    struct sysinfo real{};
    sysinfo(&real);
    struct sysinfo shown{};
    shown.totalram = shown.freeram = real.totalram;
    shown.mem_unit = real.mem_unit;
    return shown;
}

void refresh_access_times(const Policy& policy) {
    using Clock = std::chrono::steady_clock;
    constexpr std::chrono::minutes lasts(1);
    static std::mutex mutex;
    static std::map<fs::path, Clock::time_point> refreshed;
    const std::scoped_lock lock(mutex);
    std::erase_if(refreshed, [&](const auto& done) { return done.second + lasts < Clock::now(); });
    for (const fs::path& path : policy.readable) {
        if (path == "/proc/self" || !refreshed.emplace(path, Clock::now()).second) {
            continue;
        }
        refresh_file(path);
        std::error_code error; // Listing a folder moves its own time.
        for (fs::recursive_directory_iterator item(
                 path, fs::directory_options::skip_permission_denied, error);
             !error && item != fs::end(item); item.increment(error)) {
            refresh_file(*item);
        }
    }
}

} // namespace bullpen::sandbox
