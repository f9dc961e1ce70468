#include "harness/machine.hpp"
#include "harness/workspace.hpp"
#include "sandbox/failures.hpp"
#include "sandbox/inside/crash_report.hpp"
#include "sandbox/inside/enter_sandbox.hpp"
#include "sandbox/process/worker_message.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/wait.h>

#include <csignal>
#include <cstring>
#include <fstream>

namespace bullpen::test::enter_sandbox_test {
namespace {

using namespace sandbox;
using testing::StartsWith;

/// "ok", or the name of the error of the call that returned this.
std::string outcome(long result) {
    return result == -1 ? strerrorname_np(errno) : "ok";
}

class InsideSandbox : public testing::Test, public Workspace {
protected:
    void SetUp() override {
#if defined(__SANITIZE_THREAD__)
        GTEST_SKIP() << "the thread sanitizer makes system calls that the sandbox forbids";
#elif defined(__SANITIZE_ADDRESS__)
        policy = with_sanitizers(policy);
#endif
        if (!has_landlock() || !has_seccomp()) {
            GTEST_SKIP() << "this kernel lacks Landlock or seccomp";
        }
    }

    /// What `task` returns in a child that has entered the sandbox, or why the child was ended.
    std::string inside(const std::function<std::string()>& task) const {
        SharedMemory memory(SharedMemory::create());
        const pid_t child = checked(fork(), "fork");
        if (child == 0) {
            try {
                fs::current_path(path());
                install_crash_reports(memory, policy.sanitizers);
                enter_sandbox(policy, protection);
                send_message(memory, WorkerMessage::Kind::description, task());
            } catch (const std::exception& error) {
                send_message(memory, WorkerMessage::Kind::setup_failed, error.what());
            }
            _exit(0);
        }
        checked(waitpid(child, nullptr, 0), "waitpid");
        const std::string bytes = memory.collect();
        ByteReader reader(bytes);
        const auto [kind, body] = read_message(reader);
        return kind == WorkerMessage::Kind::forbidden
                   ? forbidden_call(ByteReader(body).take<int>()).message
                   : std::string(body);
    }

    std::string opening(const char* name, int flags) const {
        return inside([&] { return outcome(open(name, flags, 0600)); });
    }

    Protection protection = protection_for(SandboxMode::automatic);
    const fs::path own = write("own/data", "12345");
    const fs::path other = write("other/data", "123");
    Policy policy{.readable = {own.parent_path()}};
};

TEST_F(InsideSandbox, OnlyThePolicysFilesCanBeRead) {
    fs::create_symlink(other, path() / "own/link");
    EXPECT_EQ(inside([&] { return read_file(own, 100); }), "12345");
    EXPECT_EQ(opening("own", O_RDONLY | O_DIRECTORY), "ok");
    EXPECT_EQ(opening("other", O_RDONLY | O_DIRECTORY), "EACCES");
    EXPECT_EQ(opening("other/data", O_RDONLY), "EACCES");
    EXPECT_EQ(opening("other/data", O_PATH), "EACCES");
    EXPECT_EQ(opening("own/link", O_RDONLY), "EACCES");
}

TEST_F(InsideSandbox, NothingCanBeChangedEvenWithoutLandlock) {
    for (const bool landlock : {true, false}) {
        protection.landlock = landlock;
        EXPECT_EQ(opening("own/data", O_WRONLY), "EACCES");
        EXPECT_EQ(opening("own/data", O_RDONLY | O_TRUNC), "EACCES");
        EXPECT_EQ(opening("own/new", O_RDONLY | O_CREAT), "EACCES");
        EXPECT_EQ(inside([] { return outcome(unlink("own/data")); }), "EACCES");
        EXPECT_EQ(inside([] { return outcome(chmod("own/data", 0)); }), "EACCES");
        EXPECT_EQ(inside([] { return outcome(mkdir("own/new", 0700)); }), "EACCES");
    }
    EXPECT_EQ(read("own/data"), "12345");
}

TEST_F(InsideSandbox, AWritableFolderIsTheOnlyPlaceToWrite) {
    policy.writable = {other.parent_path()};
    policy.file_bytes = 100;
    EXPECT_EQ(inside([] { return std::ofstream("other/new") << "text" ? "written" : "refused"; }),
              "written");
    EXPECT_EQ(read("other/new"), "text");
    EXPECT_EQ(opening("own/data", O_WRONLY), "EACCES");
}

TEST_F(InsideSandbox, AnUnreadableFileShowsItsKindButNotItsSize) {
    EXPECT_EQ(inside([&] { return std::to_string(fs::file_size(own)); }), "5");
    EXPECT_EQ(inside([&] { return std::to_string(fs::file_size(other)); }), "0");
    EXPECT_EQ(inside([] { return fs::is_directory("other") ? "folder" : "file"; }), "folder");
}

TEST_F(InsideSandbox, ChangingTheCurrentFolderGivesNoMoreAccess) {
    const auto open_in = [&](const char* folder) {
        return inside([&] {
            fs::current_path(folder);
            return outcome(open("data", O_RDONLY));
        });
    };
    EXPECT_EQ(open_in("own"), "ok");
    EXPECT_EQ(open_in("other"), "EACCES");
}

TEST_F(InsideSandbox, LocksAreNeitherTakenNorSeen) {
    // A real lock on this file would conflict with ours, or wait for it.
    const Descriptor ours(open(own.c_str(), O_RDWR));
    struct flock lock{};
    lock.l_type = F_WRLCK;
    ASSERT_EQ(fcntl(ours.get(), F_OFD_SETLK, &lock), 0);
    ASSERT_EQ(flock(ours.get(), LOCK_EX), 0);
    lock.l_type = F_RDLCK;
    const Descriptor theirs(open(own.c_str(), O_RDONLY));
    EXPECT_EQ(inside([&] { return outcome(fcntl(theirs.get(), F_SETLK, &lock)); }), "ok");
    EXPECT_EQ(inside([&] { return outcome(flock(theirs.get(), LOCK_SH | LOCK_NB)); }), "ok");
    EXPECT_EQ(inside([&] {
                  checked(fcntl(theirs.get(), F_GETLK, &lock), "fcntl");
                  return lock.l_type == F_UNLCK ? "free" : "locked";
              }),
              "free");
}

TEST_F(InsideSandbox, AForbiddenCallEndsTheProcessAndIsNamed) {
    const std::string start = "made the forbidden system call ";
    const rlimit limit{};
    EXPECT_THAT(inside([] { return outcome(socket(AF_UNIX, SOCK_STREAM, 0)); }),
                StartsWith(start + "socket;"));
    EXPECT_THAT(inside([] { return outcome(fork()); }), StartsWith(start + "clone"));
    EXPECT_THAT(inside([] { return outcome(kill(getppid(), 0)); }), StartsWith(start + "kill;"));
    EXPECT_THAT(inside([] { return outcome(fcntl(1, F_SETOWN, getpid())); }),
                StartsWith(start + "fcntl;"));
    EXPECT_THAT(inside([&] { return outcome(setrlimit(RLIMIT_CORE, &limit)); }),
                StartsWith(start + "prlimit64;"));
    EXPECT_EQ(inside([] { return outcome(kill(getpid(), 0)); }), "ok");
}

TEST_F(InsideSandbox, MemoryIsLimitedAndSharedMemoryIsRefused) {
#ifdef __SANITIZE_ADDRESS__
    GTEST_SKIP() << "the sanitizers can't run under a limit on addresses";
#endif
    policy.memory_bytes = 32 << 20;
    const auto mapping = [&](std::size_t mib, int flags) {
        return inside([&] {
            const void* start = mmap(nullptr, mib << 20, PROT_READ, flags | MAP_ANONYMOUS, -1, 0);
            return outcome(start == MAP_FAILED ? -1 : 0);
        });
    };
    EXPECT_EQ(mapping(16, MAP_PRIVATE), "ok");
    EXPECT_EQ(mapping(64, MAP_PRIVATE), "ENOMEM");
    EXPECT_EQ(mapping(1, MAP_SHARED), "EACCES");
}

} // namespace
} // namespace bullpen::test::enter_sandbox_test
