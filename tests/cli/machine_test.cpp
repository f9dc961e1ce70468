// A fault of the machine's either costs the entry nothing, or stops the run and stores nothing.
#include "harness/entries.hpp"
#include "harness/machine.hpp"
#include "sandbox/process/descriptor.hpp"

#include <linux/filter.h>
#include <linux/seccomp.h>
#include <sys/prctl.h>
#include <sys/syscall.h>

#include <future>

namespace bullpen::test::machine_test {
namespace {

using namespace sandbox;

constexpr int sieve_total = 28024;

class Machine : public testing::Test, public Workspace {
protected:
    /// Writes mine.cpp. The folder's name makes it new to the cache that the tests share.
    void write_sieve(const std::string& before = "", const std::string& body = "") const {
        write("mine.cpp",
              "#include <bullpen/strategy.hpp>\n// " + path().string() + '\n' + before +
                  "\nbullpen::Code guess(const bullpen::Position& position) {\n" + body +
                  "\nreturn position.candidates().front();\n}\nBULLPEN_STRATEGY(guess)\n");
    }
    Outcome run_after(const std::string& commands, const std::string& strategy = "mine.cpp") const {
        return shell("set -e\n" + commands + "\nbullpen run --jobs 1 --fresh --format json " +
                     strategy);
    }
    /// The same, with an empty disk of these mount options at ./disk.
    Outcome run_with_disk(const std::string& options, const std::string& commands,
                          const std::string& strategy = "mine.cpp") const {
        write("inside", "set -e\nmkdir -p disk\nmount -t tmpfs -o " + options + " none disk\n" +
                            commands + "\nbullpen run --format json " + strategy);
        return shell("unshare -Urm bash inside");
    }
    bool can_mount() const { return shell("unshare -Urm mount -t tmpfs none .").status == 0; }

    static json only_standing(const Outcome& outcome) {
        EXPECT_EQ(outcome.status, 0) << outcome.err;
        return json::parse(outcome.out).at("standings").at(0);
    }
    static void expect_played(const Outcome& outcome) {
        const json row = only_standing(outcome);
        EXPECT_EQ(row["total"], sieve_total) << row;
    }
    void expect_stopped(const Outcome& outcome, const std::string& cause) const {
        EXPECT_EQ(outcome.status, 1) << outcome.out;
        EXPECT_THAT(outcome.err, HasSubstr(cause));
        EXPECT_EQ(shell("find reports -type f -path '*/matches/*'").out, "");
    }
};

class Ulimit : public Machine {
protected:
    void SetUp() override {
#ifdef __SANITIZE_ADDRESS__
        GTEST_SKIP() << "the sanitizers need the usual stack, and terabytes of addresses";
#endif
    }
};

const std::string descend = "int descend(int kib) { volatile char frame[1024] = {1}; return kib == "
                            "0 ? 0 : descend(kib - 1) + frame[0]; }";

TEST_F(Ulimit, AStrategyHasItsWholeStackUnderALowerHardLimit) {
    write_sieve(descend, "if (position.history().empty()) { descend(50000); }");
    expect_played(run_after("ulimit -s 8192"));
}

TEST_F(Ulimit, OverflowingThatStackIsStillACrash) {
    write_sieve(descend, "descend(70000);");
    EXPECT_EQ(only_standing(run_after("ulimit -s 8192"))["faults"], json({{"crash", 5040}}));
}

TEST_F(Ulimit, ALimitOnCpuTimeStopsTheRunOnlyIfAWorkerReachesIt) {
    write_sieve("#include <ctime>", "while (std::clock() < 3 * CLOCKS_PER_SEC) {}");
    const std::string compile = "bullpen run mine.cpp --out first --config t.toml >/dev/null\n";
    write("t.toml", "limits.move_seconds = 0.01\n");
    expect_stopped(run_after(compile + "ulimit -t 1"), "ulimit -t allows only 1 s of CPU time");
    expect_played(run_after("ulimit -t 2", "sieve"));
}

TEST_F(Ulimit, AHardLimitThatIsTooLowIsNamed) {
    for (const std::string limit : {"-d 200000", "-n 40", "-f 1000"}) {
        expect_stopped(run_after("ulimit " + limit, "sieve"), "ulimit " + limit.substr(0, 2));
    }
}

TEST_F(Ulimit, SoftLimitsAreRaised) {
    write_sieve("#include <vector>", "static const std::vector<char> table(300 << 20, 1);");
    expect_played(run_after("ulimit -S -d 200000 -v 300000 -n 40 -f 1000 -s 1024"));
}

TEST_F(Ulimit, ACompilationThatALimitEndedIsNotCached) {
    write_sieve("extern \"C\" { char table[28 << 20] = {1}; }");
    run_after("", (source_dir() / "starters/sieve.cpp").string()); // precompiles the SDK
    EXPECT_THAT(only_standing(run_after("ulimit -f 23500"))["reason"],
                HasSubstr("ulimit -f allows only 23500 KiB"));
    expect_played(run_after(""));
}

TEST_F(Machine, ASourceCannotStopTheRunByQuotingTheMachinesErrors) {
    write_sieve("#error No space left on device, out of memory, File size limit exceeded");
    EXPECT_EQ(only_standing(run_after(""))["status"], "broken");
}

TEST_F(Machine, ADamagedCacheIsRebuiltInSilence) {
    write("mine.py", "def guess(position): return position.candidates()[0]\n");
    const std::string cache = "export BULLPEN_CACHE=cache\n";
    expect_played(run_after(cache, "mine.py"));
    for (const std::string damage :
         {"truncate -s 0 cache/*/files/mine.py", "sed -i s/0/9999/ cache/*/files/mine.py",
          "rm cache/*/files/mine.py", "find cache -type f -delete",
          "for f in cache/*; do rm -r $f; touch $f; done"}) {
        expect_played(run_after(cache + damage, "mine.py"));
    }
    write_sieve();
    expect_played(run_after(cache));
    expect_played(run_after(cache + "rm cache/*/plugin.so; truncate -s 9999 cache/*/*/*.gch"));
}

TEST_F(Machine, AFailureThatWasCachedWithoutADigestIsNotReused) {
    write_sieve();
    expect_played(run_after("export BULLPEN_CACHE=cache; bullpen run mine.cpp --fresh >/dev/null\n"
                            "folder=$(dirname cache/*/plugin.so); find $folder -type f -delete\n"
                            "echo 'error: Input/output error' >$folder/messages"));
}

TEST_F(Machine, ACacheOnAnUnfitDiskIsNamed) {
    if (!can_mount()) {
        GTEST_SKIP() << "this user can't mount a disk, even in a namespace";
    }
    write_sieve();
    const std::string cache = "export BULLPEN_CACHE=disk";
    expect_stopped(run_with_disk("noexec", cache), "mounted noexec");
    expect_stopped(run_with_disk("ro", cache), "Read-only file system");
    expect_stopped(run_with_disk("size=1m", cache), "the disk is full");
    expect_stopped(run_with_disk("nr_inodes=4", cache), "inodes");
    expect_stopped(run_with_disk("noexec", "cp " + plugin("unruly") + " disk", "disk/unruly.so"),
                   "mounted noexec");
}

TEST_F(Machine, ACompilerThatCannotLinkIsNotTheSourcesFault) {
    write_sieve();
    write("cxx", "#!/bin/sh\nif [ -e " + (path() / "broken").string() +
                     " ]; then exec c++ -Wl,-lmissing \"$@\"; fi\nexec c++ \"$@\"\n");
    const std::string compiler = "chmod +x cxx; export BULLPEN_CXX=./cxx BULLPEN_CACHE=cache\n";
    expect_stopped(run_after(compiler + "touch broken"), "can't build even a correct source");
    expect_played(run_after(compiler + "rm broken"));
}

TEST_F(Machine, AScriptMayCallACompilerWithItsOwnHeadersAndANewerLibrary) {
    if (!conda_environment().empty()) {
        GTEST_SKIP() << "a program that conda's compiler built always uses conda's libstdc++";
    }
    write("other/sysroot/include/newer.h", "extern \"C\" __attribute__((weak)) int newer();\n");
    write("newer.c", "int newer(void) { return 1; }\n");
    write_sieve("#include <newer.h>", "newer();");
    expect_played(run_after(R"sh(
        mkdir -p other/bin other/runtime scripts/bin
        cp "$(realpath /usr/bin/g++)" other/bin/g++
        ln -s /usr/lib /usr/libexec /usr/include other
        cp "$(g++ -print-file-name=libstdc++.so.6)" other/runtime
        g++ -shared -fPIC -x c newer.c -o other/runtime/libnewer.so.1
        patchelf --add-needed libnewer.so.1 other/runtime/libstdc++.so.6
        o=$PWD/other
        printf '#!/bin/sh\nexec %s "$@"\n' \
            "$o/bin/g++ -B$o/runtime -isystem $o/sysroot/include" >scripts/bin/cxx
        chmod +x scripts/bin/cxx
        export BULLPEN_CXX=scripts/bin/cxx BULLPEN_CACHE=cache)sh"));
}

TEST_F(Machine, LibrariesAreFoundThroughLdLibraryPathWhoseOtherFilesStayHidden) {
    const std::string secret = write("libraries/secret.txt", "the key");
    write_sieve("#include <cstdio>\n#include <cstdlib>",
                R"(if (std::getenv("LD_LIBRARY_PATH") || std::fopen(")" + secret +
                    R"(", "r")) { std::abort(); })");
    expect_played(run_after("built=" + build_dir().string() + R"sh(
        mkdir -p copy/bin copy/libexec/bullpen
        cp $built/bin/bullpen copy/bin
        cp $built/libexec/bullpen/bullpen-worker copy/libexec/bullpen
        ln -s $built/include copy
        ln -s $built/share copy
        ln -s $built/libexec/bullpen/strategies copy/libexec/bullpen
        cp "$(c++ -print-file-name=libseccomp.so.2)" libraries/libmoved.so.2
        patchelf --replace-needed libseccomp.so.2 libmoved.so.2 copy/libexec/bullpen/bullpen-worker
        export LD_LIBRARY_PATH=libraries PATH=$PWD/copy/bin:$PATH)sh"));
}

TEST_F(Machine, AWorkerKeepsItsAllowedFilesOpenButCannotReadThroughThem) {
    write_sieve("#include <cstdlib>\n#include <fcntl.h>\n#include <unistd.h>", R"(
        char byte;
        if ((fcntl(256, F_GETFL) & O_PATH) == 0 || fcntl(256, F_GETFD) == -1 || read(256, &byte, 1) != -1) {
            std::abort();
        })");
    if (!has_landlock()) {
        GTEST_SKIP() << "this kernel has no Landlock";
    }
    expect_played(run_after(""));
}

TEST_F(Machine, SeccompIsUsedWhereTheKernelDoesNotListItsActions) {
    // As gVisor does. The filter binds only a thread of its own and what that starts.
    std::array<sock_filter, 6> steps{
        {BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(seccomp_data, nr)),
         BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, SYS_seccomp, 0, 3),
         BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(seccomp_data, args)),
         BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, SECCOMP_SET_MODE_FILTER, 1, 0),
         BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ERRNO | EINVAL),
         BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW)}};
    const sock_fprog filter{std::uint16_t(steps.size()), steps.data()};
    const auto filtered = [&] {
        checked(prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0), "no_new_privs");
        checked(prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &filter), "seccomp");
        return run({"sieve"});
    };
    const json results = std::async(std::launch::async, filtered).get();
    EXPECT_EQ(results["sandbox"]["seccomp"], true);
    EXPECT_EQ(standing(results, "sieve")["total"], sieve_total);
}

} // namespace
} // namespace bullpen::test::machine_test
