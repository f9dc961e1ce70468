#include "sandbox/inside/enter_sandbox.hpp"

#include "sandbox/machine_limits.hpp"
#include "sandbox/process/descriptor.hpp"

#include <grp.h>
#include <linux/capability.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/syscall.h>

#include <algorithm>
#include <array>
#include <cstdlib>

namespace bullpen::sandbox {
namespace {

void set_limit(int resource, rlim_t value, bool permanent) {
    rlimit limit{};
    checked(getrlimit(resource, &limit), "getrlimit");
    limit.rlim_cur = std::min(value, limit.rlim_max);
    limit.rlim_max = permanent ? limit.rlim_cur : limit.rlim_max;
    checked(setrlimit(resource, &limit), "setrlimit");
}

void limit_memory(const Policy& policy, bool permanent) {
    const rlim_t own = std::stoull(read_file("/proc/self/statm", 4096)) * getpagesize();
    // A plugin that gets less memory may just play worse, and nobody would know why. The compiler
    // needs no such check, because it reports when it runs out.
    for (const auto& [resource, name] :
         {std::pair(RLIMIT_AS, "ulimit -v"), std::pair(RLIMIT_DATA, "ulimit -d")}) {
        if (policy.runnable.empty() && hard_limit(resource) < own + policy.memory_bytes) {
            throw std::runtime_error(std::string(name) + " allows less than limits.memory_mib; "
                                                         "raise the one or lower the other");
        }
    }
    // The runtimes of other compilers reserve far more addresses than they can write to.
    set_limit(policy.kind == Policy::Kind::build_tool ? RLIMIT_DATA : RLIMIT_AS,
              own + policy.memory_bytes, permanent);
}

/// Root keeps only its power to read other users' files, which Landlock still restricts.
/// Without it, root couldn't play a plugin from a student's home.
void drop_capabilities() {
    __user_cap_header_struct header{.version = _LINUX_CAPABILITY_VERSION_3, .pid = 0};
    std::array<__user_cap_data_struct, _LINUX_CAPABILITY_U32S_3> sets{};
    checked(syscall(SYS_capget, &header, sets.data()), "capget");
    const std::uint32_t held = sets[0].permitted;
    const std::uint32_t reading = CAP_TO_MASK(CAP_DAC_READ_SEARCH);
    // Containers commonly grant only the wider of the two.
    const std::uint32_t kept =
        held & ((held & reading) != 0 ? reading : CAP_TO_MASK(CAP_DAC_OVERRIDE));
    sets = {{{.effective = kept, .permitted = kept, .inheritable = 0}, {}}};
    checked(syscall(SYS_capset, &header, sets.data()), "capset");
}

void become_user(uid_t user, bool may_start_processes) {
    int death_signal = 0; // which the kernel forgets when the user changes
    checked(prctl(PR_GET_PDEATHSIG, &death_signal), "prctl");
    checked(setgroups(0, nullptr), "setgroups");
    checked(setresgid(user, user, user), "setresgid");
    checked(setresuid(user, user, user), "setresuid");
    checked(prctl(PR_SET_PDEATHSIG, death_signal), "prctl");
    if (!may_start_processes) {
        set_limit(RLIMIT_NPROC, 0, true); // so none is left behind, even where there is no seccomp
    }
}

} // namespace

void enter_sandbox(const Policy& policy, const Protection& protection) {
    const bool sandboxed = protection.any() || policy.user;
    set_limit(RLIMIT_STACK, stack_bytes, sandboxed);
    if (policy.memory_bytes != 0) {
        limit_memory(policy, sandboxed);
    }
    if (policy.cpu_seconds != 0) {
        // The hard limit is higher, so it dies of SIGXCPU, which shows the cause, and not SIGKILL.
        set_limit(RLIMIT_CPU, policy.cpu_seconds + 1, sandboxed);
        set_limit(RLIMIT_CPU, policy.cpu_seconds, false);
    }
    if (!sandboxed && !policy.is_traced()) {
        return;
    }
    set_limit(RLIMIT_CORE, 1, true); // unlike 0, this also stops dumps that are piped to a program
    set_limit(RLIMIT_FSIZE, sandboxed ? policy.file_bytes : RLIM_INFINITY, true);
    if (hard_limit(RLIMIT_NOFILE) < open_files) {
        throw std::runtime_error(
            too_low(RLIMIT_NOFILE, "the sandbox, which allows " + std::to_string(open_files)));
    }
    if (policy.runnable.empty()) {
        unsetenv("LD_LIBRARY_PATH"); // the dynamic loader has read it already
    }
    checked(prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0), "no_new_privs");
    if (protection.landlock) {
        restrict_files(policy);
    }
    set_limit(RLIMIT_NOFILE, open_files, true);
    if (policy.user) {
        become_user(*policy.user, !policy.runnable.empty() || policy.is_traced());
    }
    drop_capabilities();
    if (policy.is_traced()) { // After a change of user, the engine couldn't look into it.
        checked(prctl(PR_SET_DUMPABLE, 1), "prctl");
    }
    // Without the filter, a traced process would never stop for the engine.
    if (protection.seccomp || policy.is_traced()) {
        restrict_system_calls(policy);
    }
}

} // namespace bullpen::sandbox
