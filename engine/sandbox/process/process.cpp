#include "sandbox/process/process.hpp"

#include "support/text.hpp"

#include <fcntl.h>
#include <sched.h>
#include <spawn.h>
#include <sys/resource.h>
#include <sys/wait.h>

#include <csignal>
#include <thread>

namespace bullpen::sandbox {
namespace {

/// What posix_spawn does between fork and exec.
class SpawnOptions {
public:
    explicit SpawnOptions(const Command& command) {
        const int count = int(command.descriptors.size());
        for (const int descriptor : command.descriptors) {
            // Copy each to a high number first, so that no dup2 overwrites a later source.
            sources_.emplace_back(checked(fcntl(descriptor, F_DUPFD_CLOEXEC, count + 1), "dup"));
        }
        posix_spawn_file_actions_init(&actions);
        posix_spawn_file_actions_addopen(&actions, 0, "/dev/null", O_RDONLY, 0);
        for (int i = 0; i < count; ++i) {
            posix_spawn_file_actions_adddup2(&actions, sources_[i].get(), i + 1);
        }
        if (!command.inherit) {
            posix_spawn_file_actions_addclosefrom_np(&actions, count + 1);
        }
        posix_spawn_file_actions_addchdir_np(&actions, command.folder.c_str());

        posix_spawnattr_init(&attributes);
        sigset_t signals;
        sigemptyset(&signals);
        posix_spawnattr_setsigmask(&attributes, &signals);
        sigfillset(&signals);
        posix_spawnattr_setsigdefault(&attributes, &signals);
        posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSID | POSIX_SPAWN_SETSIGMASK |
                                                  POSIX_SPAWN_SETSIGDEF);
    }
    ~SpawnOptions() {
        posix_spawn_file_actions_destroy(&actions);
        posix_spawnattr_destroy(&attributes);
    }
    SpawnOptions(const SpawnOptions&) = delete;
    SpawnOptions& operator=(const SpawnOptions&) = delete;

    posix_spawn_file_actions_t actions{};
    posix_spawnattr_t attributes{};

private:
    std::vector<Descriptor> sources_;
};

/// The words, then those of `more`, then a null pointer.
std::vector<char*> c_strings(const std::vector<std::string>& words, char** more = nullptr) {
    std::vector<char*> pointers;
    pointers.reserve(words.size() + 1);
    for (const std::string& word : words) {
        pointers.push_back(const_cast<char*>(word.c_str()));
    }
    for (; more != nullptr && *more != nullptr; ++more) {
        pointers.push_back(*more);
    }
    pointers.push_back(nullptr);
    return pointers;
}

double seconds(const timeval& time) {
    return double(time.tv_sec) + (double(time.tv_usec) * 1e-6);
}

} // namespace

Process::Process(const Command& command) {
    const SpawnOptions options(command);
    const std::string& program = command.arguments.front();
    const int error =
        posix_spawn(&id_, program.c_str(), &options.actions, &options.attributes,
                    c_strings(command.arguments).data(),
                    c_strings(command.environment, command.inherit ? environ : nullptr).data());
    if (error != 0) {
        throw std::system_error(error, std::generic_category(),
                                "cannot start " + printable(program));
    }
    if (const int clock_error = clock_getcpuclockid(id_, &clock_); clock_error != 0) {
        kill();
        throw std::system_error(clock_error, std::generic_category(), "cannot time a worker");
    }
}

Process::~Process() {
    kill();
}

std::optional<ExitStatus> Process::exit_status() const {
    // It stays a zombie until kill(), so that nobody else can be given its id meanwhile.
    siginfo_t info{};
    checked(waitid(P_PID, id_, &info, WEXITED | WNOHANG | WNOWAIT), "waitid");
    if (info.si_pid == 0) {
        return std::nullopt;
    }
    return info.si_code == CLD_EXITED ? ExitStatus{.status = info.si_status}
                                      : ExitStatus{.signal = info.si_status};
}

void Process::kill() {
    if (!final_cpu_seconds_) {
        ::kill(-id_, SIGKILL);
        reap();
    }
}

void Process::reap() {
    rusage usage{};
    TEMP_FAILURE_RETRY(wait4(id_, nullptr, 0, &usage));
    final_cpu_seconds_ = seconds(usage.ru_utime) + seconds(usage.ru_stime);
}

double Process::cpu_seconds() const {
    return final_cpu_seconds_ ? *final_cpu_seconds_ : seconds_on(clock_);
}

bool Process::is_asleep() const {
    const char state = state_of(id_, id_);
    return state == 'S' || state == 'T';
}

std::uint64_t Process::memory_bytes() const {
    return memory_shown_by(id_, id_).value_or(0);
}

int available_cores() {
    cpu_set_t cores;
    return sched_getaffinity(0, sizeof cores, &cores) == 0
               ? CPU_COUNT(&cores)
               : int(std::thread::hardware_concurrency());
}

} // namespace bullpen::sandbox
