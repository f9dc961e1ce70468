// Running strategies as another user needs root, but works on a kernel that has no Landlock.
#pragma once

#include <sys/types.h>

#include <optional>

namespace bullpen::sandbox {

/// The user id in $BULLPEN_USER, if that is set. It needs no account, and is the group id too.
std::optional<uid_t> sandbox_user();

/// For as long as this lives, the calling thread may look into that user's processes. Root alone
/// may not, in a container that lacks CAP_SYS_PTRACE. It does nothing if there is no such user.
class ActingAsSandboxUser {
public:
    explicit ActingAsSandboxUser(std::optional<uid_t> user);
    ~ActingAsSandboxUser();
    ActingAsSandboxUser(const ActingAsSandboxUser&) = delete;
    ActingAsSandboxUser& operator=(const ActingAsSandboxUser&) = delete;

private:
    bool is_acting_ = false;
    uid_t real_user_ = 0;
    gid_t real_group_ = 0;
};

} // namespace bullpen::sandbox
