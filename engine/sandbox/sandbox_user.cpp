#include "sandbox/sandbox_user.hpp"

#include "sandbox/process/environment.hpp"
#include "support/errors.hpp"

#include <sys/fsuid.h>
#include <sys/syscall.h>
#include <unistd.h>

namespace bullpen::sandbox {
namespace {

/// The C library's functions would change every thread. The effective ids stay as they are.
void set_real_ids(uid_t user, gid_t group) {
    syscall(SYS_setresgid, group, -1, -1);
    syscall(SYS_setresuid, user, -1, -1);
}

} // namespace

std::optional<uid_t> sandbox_user() {
    const std::optional<int> user = positive_variable("BULLPEN_USER");
    if (user && geteuid() != 0) {
        throw UsageError("only root can run strategies as another user; unset BULLPEN_USER");
    }
    return user;
}

// The kernel compares the real ids for a process's memory, and the file system's ids for /proc.
ActingAsSandboxUser::ActingAsSandboxUser(std::optional<uid_t> user)
    : is_acting_(user && getuid() != *user) {
    if (is_acting_) {
        real_user_ = getuid();
        real_group_ = getgid();
        set_real_ids(*user, *user);
        setfsgid(*user);
        setfsuid(*user);
    }
}

ActingAsSandboxUser::~ActingAsSandboxUser() {
    if (is_acting_) {
        setfsuid(geteuid());
        setfsgid(getegid());
        set_real_ids(real_user_, real_group_);
    }
}

} // namespace bullpen::sandbox
