#include "sandbox/inside/trapped_calls.hpp"

#include "sandbox/hidden_state.hpp"
#include "sandbox/process/descriptor.hpp"
#include "sandbox/process/measured_process.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <ucontext.h>

#include <array>
#include <csignal>

namespace bullpen::sandbox {
namespace {

struct sigaction earlier_handler{};
struct sysinfo shown_machine{};

/// These return what the kernel would: 0, or an error's number negated.
long status_of(int descriptor, struct stat* status) {
    return syscall(SYS_fstat, descriptor, status) == 0 ? 0 : -errno;
}

long status_at(int folder, const char* path, struct stat* status, long flags) {
    if ((flags & AT_EMPTY_PATH) != 0 && (path == nullptr || *path == '\0')) {
        if (folder != AT_FDCWD) {
            return status_of(folder, status);
        }
        path = ".";
    }
    const int mode = O_RDONLY | O_NONBLOCK | O_NOCTTY | O_CLOEXEC |
                     ((flags & AT_SYMLINK_NOFOLLOW) != 0 ? O_NOFOLLOW : 0);
    if (const Descriptor file(openat(folder, path, mode)); file) {
        return status_of(file.get(), status);
    }
    const bool is_link = errno == ELOOP && (mode & O_NOFOLLOW) != 0;
    if (!is_link && errno != EACCES) {
        return -errno;
    }
    *status = {};
    status->st_mode = S_IFLNK;
    if (!is_link) {
        const Descriptor refused(openat(folder, path, mode | O_DIRECTORY));
        status->st_mode = errno == ENOTDIR ? S_IFREG : S_IFDIR;
    }
    return 0;
}

// NOLINTBEGIN(performance-no-int-to-ptr): the arguments of a system call are numbers
void on_trapped_call(int signal, siginfo_t* info, void* context) {
    mcontext_t& machine = static_cast<ucontext_t*>(context)->uc_mcontext;
#ifdef __x86_64__
    const auto& saved = machine.gregs;
    std::array<long, 4> words{saved[REG_RDI], saved[REG_RSI], saved[REG_RDX], saved[REG_R10]};
    auto& result = machine.gregs[REG_RAX];
    if (info->si_syscall == SYS_stat || info->si_syscall == SYS_lstat) {
        words = {AT_FDCWD, words[0], words[1],
                 info->si_syscall == SYS_lstat ? AT_SYMLINK_NOFOLLOW : 0};
        info->si_syscall = SYS_newfstatat;
    }
#elif defined(__aarch64__)
    const auto& saved = machine.regs;
    const std::array<long, 4> words{long(saved[0]), long(saved[1]), long(saved[2]), long(saved[3])};
    auto& result = machine.regs[0];
#else
#error "The sandbox knows the registers of x86-64 and ARM64 only."
#endif
    if (info->si_syscall == SYS_fcntl && (words[1] == F_GETLK || words[1] == F_OFD_GETLK)) {
        reinterpret_cast<struct flock*>(words[2])->l_type = F_UNLCK;
        result = 0;
        return;
    }
    if (info->si_syscall == SYS_getrusage) {
        *reinterpret_cast<rusage*>(words[1]) =
            usage_to_show(words[0] == RUSAGE_CHILDREN ? 0 : own_cpu_seconds());
        result = 0;
        return;
    }
    if (info->si_syscall == SYS_sysinfo) {
        *reinterpret_cast<struct sysinfo*>(words[0]) = shown_machine;
        result = 0;
        return;
    }
    if (info->si_syscall != SYS_newfstatat) {
        earlier_handler.sa_sigaction(signal, info, context);
        return;
    }
    const int saved_error = errno;
    result = status_at(int(words[0]), reinterpret_cast<const char*>(words[1]),
                       reinterpret_cast<struct stat*>(words[2]), words[3]);
    errno = saved_error;
}
// NOLINTEND(performance-no-int-to-ptr)

} // namespace

void answer_trapped_calls() {
    shown_machine = machine_to_show();
    struct sigaction action{};
    action.sa_sigaction = on_trapped_call;
    action.sa_flags = SA_SIGINFO | SA_ONSTACK | SA_NODEFER;
    checked(sigaction(SIGSYS, &action, &earlier_handler), "sigaction");
}

} // namespace bullpen::sandbox
