// The list of allowed system calls. On any other call the kernel raises SIGSYS, which ends the
// worker (crash_report.cpp). Calls that ordinary libraries try, but don't need, return an error.
//
// Before you allow a call, ask what it can change or observe that outlives the process. An entry
// could use that to pass what it has learnt about the secrets on to another game.
#include "sandbox/clock_shift.hpp"
#include "sandbox/inside/enter_sandbox.hpp"
#include "sandbox/inside/filter.hpp"
#include "sandbox/inside/trapped_calls.hpp"
#include "sandbox/process/shared_memory.hpp"
#include "sandbox/trace/terminal.hpp"

#include <fcntl.h>
#include <sched.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <unistd.h>

#include <csignal>
#include <ctime>

namespace bullpen::sandbox {
namespace {

// clang-format off
const Names basic_calls{
    "brk", "munmap", "mremap", "mprotect", "futex", "getrandom", "sched_yield",
    "rt_sigprocmask", "rt_sigreturn", "sigaltstack", "restart_syscall", "exit", "exit_group"};
const Names time_calls{"clock_getres", "times", "pause"};
const Names timer_calls{"alarm", "setitimer"};
const Names date_calls{"gettimeofday", "time"};
const Names sleep_calls{"nanosleep", "clock_nanosleep"};
const Names read_calls{"read", "readv"};
const Names poll_calls{"poll", "ppoll", "select", "pselect6"};
const Names epoll_calls{"epoll_ctl", "epoll_wait", "epoll_pwait"};
const Names signal_calls{"kill", "tkill", "tgkill"};
const Names identity_calls{
    "getpid", "gettid", "getppid", "getuid", "geteuid", "getgid", "getegid", "getrlimit", "getcpu",
    "sched_getaffinity", "uname"};
const Names usage_calls{"getrusage", "sysinfo"};
const Names descriptor_calls{"pread64", "write", "writev", "close", "dup", "dup2", "dup3", "getdents64"};
const Names path_queries{
    "access", "faccessat", "faccessat2", "readlink", "readlinkat", "getcwd", "chdir", "fchdir"};
const Names stat_calls{"stat", "lstat", "newfstatat"};
const Names open_calls{"open", "openat"};
const Names file_writes{"creat", "unlink", "unlinkat", "ftruncate", "pwrite64", "umask"};
const Names folder_changes{"mkdir", "mkdirat", "rmdir", "rename", "renameat", "renameat2"};
const Names status_changes{"chmod", "fchmod", "fchmodat", "utime", "utimes", "utimensat"};
const Names other_path_changes{
    "link", "linkat", "symlink", "symlinkat", "mknod", "mknodat", "truncate", "chown", "fchown",
    "lchown", "fchownat"};
const Names start_up_calls{
    "execve", "pipe", "pipe2", "arch_prctl", "set_tid_address", "set_robust_list", "rt_sigaction"};
const Names process_calls{
    "clone", "clone3", "fork", "vfork", "wait4", "setrlimit", "tgkill", "statx", "statfs", "fstatfs"};
const Names runtime_calls{
    "epoll_create", "epoll_create1", "eventfd2", "rt_sigsuspend", "rt_sigtimedwait", "rt_sigpending",
    "getitimer", "getpgrp", "getgroups", "sched_getparam", "sched_getscheduler", "preadv"};
// clang-format on

/// Shared anonymous memory stays whole while one page of it is mapped, which would get around the
/// limit on addresses. Pages from the kernel's pool of huge ones are not counted either.
void map_only_counted_memory(Filter& filter) {
    constexpr int shared_memory = MAP_SHARED | MAP_ANONYMOUS;
    constexpr int examined = shared_memory | MAP_HUGETLB;
    for (const int flags : {0, MAP_SHARED, MAP_ANONYMOUS}) {
        filter.allow({"mmap"}, {masked(3, examined, flags)});
        filter.fail(ENOMEM, {"mmap"}, {masked(3, examined, flags | MAP_HUGETLB)});
    }
    filter.fail(EACCES, {"mmap"}, {masked(3, shared_memory, shared_memory)});
}

/// The pages of a file stay in memory after the process has ended. So it may not drop them, or ask
/// which are there, as a search for the holes in a file does. Other advice about memory would make
/// a copy differ from its original. Advice needn't be followed, so these calls pretend to succeed.
void leave_cached_pages_alone(Filter& filter) {
    constexpr int last_known_advice = 21;
    for (int advice = 0; advice <= last_known_advice; ++advice) {
        const bool is_harmless = advice == MADV_DONTNEED || advice == MADV_FREE ||
                                 advice == MADV_HUGEPAGE || advice == MADV_NOHUGEPAGE;
        is_harmless ? filter.allow({"madvise"}, {is(2, advice)})
                    : filter.fail(0, {"madvise"}, {is(2, advice)});
    }
    filter.fail(EINVAL, {"madvise"}, {is_above(2, last_known_advice)});
    filter.fail(0, {"fadvise64"});
    for (const int origin : {SEEK_SET, SEEK_CUR, SEEK_END}) {
        filter.allow({"lseek"}, {is(2, origin)});
    }
    filter.fail(EINVAL, {"lseek"}, {is_above(2, SEEK_END)});
}

void add_open_rules(Filter& filter, const Policy& policy) {
    if (!policy.writable.empty()) {
        filter.allow(open_calls);
        return;
    }
    for (const auto& [name, flags] : {std::pair("open", 1U), std::pair("openat", 2U)}) {
        filter.allow({name}, {masked(flags, more_than_reading, 0)});
        for (int flag = 1; flag <= more_than_reading; flag <<= 1) {
            if ((flag & more_than_reading) != 0) {
                filter.fail(EACCES, {name}, {masked(flags, flag, flag)});
            }
        }
    }
}

void add_common_rules(Filter& filter, const Policy& policy) {
    for (const Names names :
         {basic_calls, time_calls, identity_calls, descriptor_calls, path_queries}) {
        filter.allow(names);
    }
    map_only_counted_memory(filter);
    leave_cached_pages_alone(filter);
    // The other commands of fcntl can direct signals at other processes.
    for (const int command : {F_DUPFD, F_DUPFD_CLOEXEC, F_GETFD, F_SETFD, F_GETFL}) {
        filter.allow({"fcntl"}, {is(1, command)});
    }
    // SQLite locks a file even to read it. Other processes could see a real lock, so these calls
    // only pretend to succeed.
    for (const int command : {F_SETLK, F_SETLKW, F_OFD_SETLK, F_OFD_SETLKW}) {
        filter.fail(0, {"fcntl"}, {is(1, command)});
    }
    filter.fail(0, {"flock"});
    filter.fail(EACCES, other_path_changes);
    if (policy.writable.empty()) {
        filter.fail(EACCES, {"creat", "unlink", "unlinkat", "ftruncate"});
    } else {
        filter.allow(file_writes);
    }
}

/// Java makes one before it opens a file. Like a pipe, it leads only to the process itself.
void allow_own_socket_pair(Filter& filter) {
    filter.allow({"socketpair"}, {is(0, AF_UNIX), masked(1, 0xf, SOCK_STREAM)});
}

void add_plugin_rules(Filter& filter, const Policy& policy) {
    for (const Names names :
         {date_calls, sleep_calls, poll_calls, Names{"clock_gettime", "fstat"}}) {
        filter.allow(names);
    }
    add_open_rules(filter, policy);
    if (policy.kind == Policy::Kind::copied_plugin) {
        filter.trace(read_calls, {is(0, wake_up_descriptor)});
        filter.allow(read_calls, {is_not(0, wake_up_descriptor)});
        filter.trace(timer_calls);
        filter.trace({"prctl"}, {is(0, clock_shift_option)});
        filter.trace({"clone", "kill", "tgkill"}); // each copy has another id
    } else {
        filter.allow(read_calls);
        filter.allow(timer_calls);
        filter.allow({"kill", "tgkill"}, {is(0, getpid())}); // abort() signals itself
    }
    filter.allow({"prlimit64"}, {is(0, 0), is(2, 0)}); // reads its own limits, and sets none
    filter.allow({"rt_sigaction"}, {is_not(0, SIGSYS)});
    filter.fail(EINVAL, {"rt_sigaction"}, {is(0, SIGSYS)});
    filter.fail(ENOTTY, {"ioctl"});
    filter.fail(ENOSYS, {"epoll_create1"}); // Python's selectors module tries it when imported
    filter.fail(EACCES, folder_changes);
    filter.fail(EACCES, status_changes);
    answer_trapped_calls();
    filter.fail(ENOSYS, {"statfs"}); // some libraries ask about a disk when they are loaded
    filter.fail(ENOSYS, {"statx"});  // libraries then use fstatat
    filter.fail(ENOSYS, {"mbind"});  // OpenBLAS, which numpy may use, tries it on its buffers
    if (policy.sanitizers) {
        filter.allow({"pipe", "pipe2"}); // with which they test whether an address is readable
        // Newer ones make that pipe non-blocking. O_ASYNC would turn on signals.
        filter.allow({"fcntl"}, {is(1, F_SETFL), masked(2, O_ASYNC, 0)});
    }
}

void add_tool_rules(Filter& filter, const Policy& policy) {
    for (const Names names : {date_calls, sleep_calls, poll_calls, read_calls, stat_calls,
                              start_up_calls, process_calls, Names{"clock_gettime"}}) {
        filter.allow(names);
    }
    filter.allow({"prlimit64"}, {is(0, 0)});
    if (policy.kind == Policy::Kind::basic) {
        filter.fail(ENOTTY, {"ioctl"});
        filter.fail(EACCES, folder_changes);
        filter.fail(EACCES, status_changes);
        return;
    }
    for (const Names names : {runtime_calls, epoll_calls, folder_changes, Names{"waitid"}}) {
        filter.allow(names);
    }
    filter.allow({"fcntl"}, {is(1, F_SETFL)});
    filter.allow({"ioctl"}, {is(1, FIONBIO)});
    filter.fail(ENOTTY, {"ioctl"}, {is_not(1, FIONBIO)});
    allow_own_socket_pair(filter);
    // Through such a pair, Rust learns whether the linker has started. Its ends can't be connected
    // to anything else.
    filter.allow({"socketpair"}, {is(0, AF_UNIX), masked(1, 0xf, SOCK_SEQPACKET)});
    filter.allow({"recvfrom"});
    filter.fail(EOPNOTSUPP, {"fallocate"}); // Go's linker then simply writes
    filter.fail(0, status_changes); // Landlock doesn't cover these, so they only pretend to succeed
}

void add_clock_rules(Filter& filter, const Policy& policy) {
    if (!policy.traces_date) {
        filter.allow(date_calls);
        filter.allow({"clock_gettime"});
        return;
    }
    filter.trace(date_calls);
    for (int clock = 0; clock <= CLOCK_BOOTTIME; ++clock) {
        const bool is_date = clock == CLOCK_REALTIME || clock == CLOCK_REALTIME_COARSE;
        is_date ? filter.trace({"clock_gettime"}, {is(0, clock)})
                : filter.allow({"clock_gettime"}, {is(0, clock)});
    }
    if (policy.kind == Policy::Kind::threaded_program) {
        filter.allow({"clock_gettime"}, {is_above(0, CLOCK_BOOTTIME)}); // its threads' CPU clocks
    }
}

/// Runtimes try many calls that they can do without, so a call that has no rule here just fails.
void add_program_rules(Filter& filter, const Policy& policy) {
    filter.allow(start_up_calls);
    filter.allow(runtime_calls);
    filter.allow({"prlimit64"}, {is(0, 0), is(2, 0)});
    filter.allow({"prctl"}, {is(0, PR_SET_NAME)});
    for (const int request : {TCGETS, TCSETS, TCSETSW, TCSETSF, TIOCGWINSZ, FIONREAD, FIOCLEX}) {
        filter.allow({"ioctl"}, {is(1, request)});
    }
    // The C library uses these in place of the first four since version 2.42: TCGETS2, TCSETS2,
    // TCSETSW2 and TCSETSF2.
    for (const unsigned request :
         {get_whole_settings, set_whole_settings, set_whole_settings + 1, set_whole_settings + 2}) {
        filter.allow({"ioctl"}, {masked(1, UINT32_MAX, request)});
    }
    allow_own_socket_pair(filter);
    filter.allow({"recvfrom", "getsockname"});
    filter.allow({"sendto"}, {is(4, 0)});
    filter.fail(EACCES, folder_changes);
    filter.fail(EACCES, status_changes);
    for (const Names names :
         {open_calls, read_calls, poll_calls, epoll_calls, signal_calls, timer_calls, stat_calls,
          usage_calls, Names{"fstat", "clone", "fork"}}) {
        filter.trace(names);
    }
    add_clock_rules(filter, policy);
    if (policy.kind == Policy::Kind::threaded_program) {
        filter.allow(sleep_calls);
        filter.allow({"fcntl"}, {is(1, F_SETFL)});
        filter.allow({"ioctl"}, {is(1, FIONBIO)});
        filter.fail(EACCES, {"socket"}); // Java tries one whenever it uses files
        return;
    }
    filter.trace({"prctl"}, {is(0, clock_shift_option)});
    filter.fail(0, sleep_calls); // a pause for the reader would only slow the match
    filter.trace({"fcntl"}, {is(1, F_SETFL)});
    filter.trace({"ioctl"}, {is(1, FIONBIO)});
    filter.fail(EACCES, {"socket"}, {is(0, AF_UNIX)}); // the C library tries one to find a user
    filter.trace({"socket"}, {is_not(0, AF_UNIX)});
}

} // namespace

void restrict_system_calls(const Policy& policy) {
    using Kind = Policy::Kind;
    const bool is_strict = policy.kind == Kind::basic || policy.kind == Kind::copied_plugin;
    Filter filter(is_strict ? SCMP_ACT_TRAP : SCMP_ACT_ERRNO(ENOSYS));
    add_common_rules(filter, policy);
    if (policy.kind == Kind::program || policy.kind == Kind::threaded_program) {
        add_program_rules(filter, policy);
    } else if (policy.runnable.empty()) {
        add_plugin_rules(filter, policy);
    } else {
        // A compiler sees no secret, so it has nothing to pass on.
        for (const Names names : {timer_calls, usage_calls, Names{"fstat", "rseq"}}) {
            filter.allow(names);
        }
        add_open_rules(filter, policy);
        add_tool_rules(filter, policy);
    }
    filter.load();
}

} // namespace bullpen::sandbox
