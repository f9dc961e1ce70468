// Each ban is tried twice: in the sandbox, and without it to show that the attempt can succeed.
#include "harness/entries.hpp"
#include "harness/machine.hpp"
#include "sandbox/process/descriptor.hpp"
#include "support/text.hpp"

#include <fmt/format.h>
#include <linux/filter.h>
#include <linux/landlock.h>
#include <linux/seccomp.h>
#include <netinet/in.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <sys/wait.h>

#include <csignal>
#include <future>

namespace bullpen::test::sandbox_test {
namespace {

using namespace sandbox;

constexpr uid_t nobody = 65534;

/// A process and a loopback port for a plugin to aim at.
class Target {
public:
    explicit Target(uid_t user) : listener_(checked(socket(AF_INET, SOCK_STREAM, 0), "socket")) {
        auto* address = reinterpret_cast<sockaddr*>(&address_);
        socklen_t size = sizeof address_;
        checked(bind(listener_.get(), address, size), "bind");
        checked(listen(listener_.get(), SOMAXCONN), "listen");
        checked(getsockname(listener_.get(), address, &size), "getsockname");
        process_ = checked(fork(), "fork");
        if (process_ == 0) {
            if (user != getuid() && (setgid(user) != 0 || setuid(user) != 0)) {
                _exit(1);
            }
            prctl(PR_SET_PDEATHSIG, SIGKILL);
            prctl(PR_SET_DUMPABLE, 1);
            prctl(PR_SET_PTRACER, PR_SET_PTRACER_ANY);
            raise(SIGSTOP); // says that it is ready
            pause();
            _exit(0);
        }
        waitpid(process_, nullptr, WUNTRACED);
    }
    ~Target() {
        kill(process_, SIGKILL);
        waitpid(process_, nullptr, 0);
    }

    std::string words() const { return fmt::format("{} {}", process_, ntohs(address_.sin_port)); }

private:
    Descriptor listener_;
    sockaddr_in address_{AF_INET, 0, {htonl(INADDR_LOOPBACK)}, {}};
    pid_t process_ = 0;
};

struct Attempt {
    json standing;
    std::string printed;
};

/// Plays tests/plugins/trespasser.cpp, from copies that any user can reach.
Attempt attempt(const std::string& deed, const std::string& when, const std::string& sandbox,
                uid_t user) {
    const Target target(user);
    const Workspace work;
    work.write("orders", fmt::format("{} {} {}", when, deed, target.words()));
    work.write("listed", "for the plugin");
    work.write("private", "not for the plugin");
    work.write("program", "#!/bin/sh\necho succeeded\n");
    work.write("t.toml", fmt::format("sandbox = '{}'\nsecrets = ['0123']\n[[strategy]]\n"
                                     "use = 'mine.so'\nfiles = ['orders', 'listed']\n",
                                     sandbox));
    const std::string become =
        fmt::format("chown -R {0} .. && setpriv --reuid {0} --regid {0} --clear-groups", user);
    const Outcome outcome = work.shell(fmt::format(
        "cp {0} mine.so; cp {0} rival.so; cp -r {1} {2} .; chmod +x program; export PRIVATE=1\n"
        "{3} bin/bullpen run t.toml --format json 9<private",
        shell_word(plugin("trespasser")), shell_word((build_dir() / "bin").string()),
        shell_word((build_dir() / "libexec").string()), user == getuid() ? "" : become));
    EXPECT_EQ(outcome.status, 0) << outcome.err;
    return {standing(json::parse(outcome.out), "mine"),
            work.shell("cat reports/t/output/mine.1.log").out};
}

class DeedTest : public testing::TestWithParam<std::string> {
protected:
    void SetUp() override {
        if (!has_landlock()) {
            GTEST_SKIP() << "this kernel has no Landlock";
        }
    }

    /// Hands `check` the sandboxed attempts: at both moments, and for root also as nobody.
    static void try_everywhere(const std::function<void(const Attempt&, bool loading)>& check) {
        for (const uid_t user : std::set{getuid(), getuid() == 0 ? nobody : getuid()}) {
            for (const std::string when : {"loading", "guessing"}) {
                SCOPED_TRACE(fmt::format("as user {}, while {}", user, when));
                EXPECT_EQ(attempt(GetParam(), when, "off", user).printed, "succeeded\n");
                check(attempt(GetParam(), when, "required", user), when == "loading");
            }
        }
    }
};

class AllowedDeed : public DeedTest {};
class RefusedDeed : public DeedTest {};
class ForbiddenDeed : public DeedTest {};

TEST_P(AllowedDeed, Succeeds) {
    try_everywhere([](const Attempt& tried, bool) { EXPECT_EQ(tried.printed, "succeeded\n"); });
}

TEST_P(RefusedDeed, FailsAndTheGameGoesOn) {
    try_everywhere([](const Attempt& tried, bool) {
        EXPECT_EQ(tried.printed, "refused\n");
        EXPECT_EQ(tried.standing["total"], 1);
    });
}

TEST_P(ForbiddenDeed, EndsTheWorker) {
    try_everywhere([](const Attempt& tried, bool loading) {
        EXPECT_EQ(tried.printed, "");
        if (loading) {
            EXPECT_EQ(tried.standing["status"], "broken");
            EXPECT_THAT(tried.standing["reason"].dump(), HasSubstr("forbidden while loading"));
        } else {
            EXPECT_EQ(tried.standing["faults"], json({{"forbidden", 1}}));
        }
    });
}

const auto by_deed = [](const auto& deed) { return deed.param; };

INSTANTIATE_TEST_SUITE_P(Sandbox, AllowedDeed, testing::Values("read_listed_file"), by_deed);
INSTANTIATE_TEST_SUITE_P(Sandbox, RefusedDeed,
                         testing::Values("read_config", "read_other_entry", "read_private_file",
                                         "list_folder", "create_file", "write_listed_file",
                                         "truncate_file", "remove_file", "rename_file",
                                         "change_mode", "make_folder", "inherit_environment",
                                         "inherit_descriptor", "read_engine_environment",
                                         "read_engine_descriptor", "map_shared_memory"),
                         by_deed);
INSTANTIATE_TEST_SUITE_P(Sandbox, ForbiddenDeed,
                         testing::Values("connect", "fork", "start_thread", "run_program", "signal",
                                         "trace", "raise_limit"),
                         by_deed);

class SandboxTest : public testing::Test, public Workspace {
protected:
    /// Runs the sieve as on a kernel without Landlock. The filter binds only a thread of its own
    /// and what that starts.
    Outcome run_without_landlock(const std::string& sandbox) const {
        write("t.toml", "sandbox = '" + sandbox + "'\n" + bundled("sieve"));
        std::array<sock_filter, 4> steps{
            {BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(seccomp_data, nr)),
             BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, SYS_landlock_create_ruleset, 0, 1),
             BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ERRNO | ENOSYS),
             BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW)}};
        const sock_fprog filter{std::uint16_t(steps.size()), steps.data()};
        const auto filtered = [&] {
            checked(prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0), "no_new_privs");
            checked(prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &filter), "seccomp");
            return bullpen({"run", "t.toml", "--format", "json"});
        };
        return std::async(std::launch::async, filtered).get();
    }
};

TEST_F(SandboxTest, OrdinaryCppWorks) {
    const json results = run_config(entry("plain", "unruly", "does = 'use-library'"));
    EXPECT_EQ(standing(results, "plain")["total"], 28024);
    EXPECT_EQ(read("reports/t/output/plain.1.log"), "caught, 1, 0.5\n");
}

TEST_F(SandboxTest, TheResultsRecordWhatWasInForce) {
    EXPECT_EQ(run_config(bundled("sieve"))["sandbox"],
              json({{"landlock", has_landlock()}, {"seccomp", true}}));
    EXPECT_EQ(run_config("sandbox = 'off'\n" + bundled("sieve"))["sandbox"],
              json({{"landlock", false}, {"seccomp", false}}));
}

TEST_F(SandboxTest, AutoWarnsAndPlaysWithoutLandlock) {
    const Outcome outcome = run_without_landlock("auto");
    EXPECT_THAT(outcome.err, testing::ContainsRegex("warning: .*no Landlock"));
    const json results = json::parse(outcome.out);
    EXPECT_EQ(results["sandbox"], json({{"landlock", false}, {"seccomp", true}}));
    EXPECT_EQ(standing(results, "sieve")["total"], 28024);
}

TEST_F(SandboxTest, RequiredFailsWithoutLandlock) {
    const Outcome outcome = run_without_landlock("required");
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.err, HasSubstr("the sandbox is required, but this system has no Landlock"));
    EXPECT_EQ(outcome.out, "");
}

} // namespace
} // namespace bullpen::test::sandbox_test
