// A system call at which a traced thread has stopped. This is all that depends on the processor.
#pragma once

#include <sys/types.h>
#include <sys/user.h>

#include <array>
#include <cstdint>
#include <optional>
#include <string>

namespace bullpen::sandbox {

/// Another thread may end the process at any moment. These functions then do nothing.
class SystemCall {
public:
    using Arguments = std::array<std::uint64_t, 5>;

    /// Reads the registers of a thread that the seccomp filter has stopped.
    explicit SystemCall(pid_t thread);

    pid_t thread() const { return thread_; }
    long number() const;
    std::uint64_t argument(std::size_t index) const;

    /// The call doesn't run, and returns this. An error is its number negated. At the end of a
    /// call that ran in its place, this puts the registers back.
    void skip(long result) const;
    /// Another call runs in its place.
    void replace(long number, const Arguments& arguments) const;
    /// Makes a stopped thread, which may be a copy of this one, start this call again.
    void repeat_in(pid_t thread) const;
    /// What the thread's last call returned. The thread must have stopped at the end of that call.
    long result() const;

    /// These reach the thread's memory, and return false for a bad address.
    bool read(std::uint64_t address, void* bytes, std::size_t size) const;
    bool write(std::uint64_t address, const void* bytes, std::size_t size) const;
    std::optional<std::string> read_path(std::uint64_t address) const;
    /// The address of 64 bytes of the stack that the thread isn't using.
    std::uint64_t spare_stack() const;

    /// Call this just after an exec. The C library then asks the kernel for the time with a system
    /// call, which we can see, and not through the vDSO, which we can't.
    void hide_vdso() const;

private:
    pid_t thread_;
    user_regs_struct registers_{};
};

} // namespace bullpen::sandbox
