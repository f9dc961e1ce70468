#include "sandbox/process/measured_process.hpp"

#include "sandbox/process/descriptor.hpp"

#include <fcntl.h>
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cstdlib>

namespace bullpen::sandbox {

std::string thread_file(pid_t process, pid_t thread, const char* name) {
    const std::string path = fmt::format("/proc/{}/task/{}/{}", process, thread, name);
    const Descriptor file(open(path.c_str(), O_RDONLY | O_CLOEXEC));
    std::array<char, 16384> text;
    const ssize_t size = read(file.get(), text.data(), text.size());
    return {text.data(), std::size_t(std::max<ssize_t>(size, 0))};
}

std::optional<std::uint64_t> figure_in(const std::string& text, std::string_view label, int base) {
    const std::size_t at = text.find('\n' + std::string(label));
    if (at == std::string::npos) {
        return std::nullopt;
    }
    return std::strtoull(&text[at + 1 + label.size()], nullptr, base);
}

char state_of(pid_t process, pid_t thread) {
    // "ID (NAME) STATE ...", where the name may hold anything.
    const std::string stat = thread_file(process, thread, "stat");
    const std::size_t name_end = stat.rfind(") ");
    return name_end == std::string::npos ? 'Z' : stat[name_end + 2];
}

std::optional<std::uint64_t> memory_shown_by(pid_t process, pid_t thread) {
    const std::string status = thread_file(process, thread, "status");
    const std::optional<std::uint64_t> resident = figure_in(status, "VmRSS:");
    if (!resident) {
        return std::nullopt;
    }
    // gVisor tells only of all the pages together.
    return (figure_in(status, "RssAnon:").value_or(*resident) +
            figure_in(status, "VmSwap:").value_or(0) + figure_in(status, "VmPTE:").value_or(0))
           << 10;
}

double seconds_on(clockid_t clock) {
    timespec time{};
    clock_gettime(clock, &time);
    return double(time.tv_sec) + (double(time.tv_nsec) * 1e-9);
}

double own_cpu_seconds() {
    return seconds_on(CLOCK_THREAD_CPUTIME_ID);
}

} // namespace bullpen::sandbox
