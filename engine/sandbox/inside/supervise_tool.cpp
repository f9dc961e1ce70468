#include "sandbox/inside/supervise_tool.hpp"

#include "sandbox/clock_shift.hpp"
#include "sandbox/inside/enter_sandbox.hpp"
#include "sandbox/machine_limits.hpp"
#include "sandbox/process/tool.hpp"

#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/wait.h>

#include <csignal>
#include <cstdlib>
#include <cstring>
#include <fstream>

namespace bullpen::sandbox {
namespace {

/// `connect` sets up its descriptors, and reads what it needs for that from the request.
[[noreturn]] void exec_in_sandbox(char** command, SharedMemory& shared_memory,
                                  void (*connect)(ByteReader&)) {
    try {
        ByteReader request(shared_memory.request());
        connect(request);
        close(wake_up_descriptor);
        const auto protection = request.take<Protection>();
        enter_sandbox(take_policy(request), protection);
        send_message(shared_memory, WorkerMessage::Kind::ready);
        checked(execv(command[0], command), "exec");
    } catch (const std::system_error& error) {
        send_message(shared_memory, WorkerMessage::Kind::setup_failed, with_likely_limit(error));
    } catch (const std::exception& error) {
        send_message(shared_memory, WorkerMessage::Kind::setup_failed, error.what());
    }
    _exit(1);
}

void connect_to_file(ByteReader& /*request*/) {
    const int messages =
        checked(open(tool_messages, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0600), "open");
    checked(dup2(messages, STDOUT_FILENO), "dup2");
    checked(dup2(messages, STDERR_FILENO), "dup2");
}

void connect_to_terminal(ByteReader& request) {
    const std::string path(request.take_text());
    const Descriptor terminal(checked(open(path.c_str(), O_RDWR | O_NOCTTY), path.c_str()));
    for (const int descriptor : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
        checked(dup2(terminal.get(), descriptor), "dup2");
    }
    if (const std::string clocks(request.take_text()); !clocks.empty()) {
        const Descriptor library(checked(open(clocks.c_str(), O_PATH), clocks.c_str()));
        // If `ulimit -n` is too low for this, enter_sandbox says so.
        dup2(library.get(), clock_library_descriptor);
        setenv("LD_PRELOAD", ("/proc/self/fd/" + std::to_string(clock_library_descriptor)).c_str(),
               1);
    }
}

} // namespace

void exec_program(char** command, SharedMemory& shared_memory) {
    exec_in_sandbox(command, shared_memory, connect_to_terminal);
}

void supervise_tool(char** command, SharedMemory& shared_memory) {
    std::signal(SIGTERM, [](int) { kill(0, SIGKILL); }); // our own process group
    prctl(PR_SET_PDEATHSIG, SIGTERM);
    const pid_t child = fork();
    if (child == -1) {
        send_message(shared_memory, WorkerMessage::Kind::setup_failed,
                     with_likely_limit({errno, std::generic_category(), "fork"}));
        _exit(1);
    }
    if (child == 0) {
        exec_in_sandbox(command, shared_memory, connect_to_file);
    }
    int status = 0;
    checked(waitpid(child, &status, 0), "waitpid");
    if (WIFSIGNALED(status)) { // in the words that GCC has for the programs that it starts
        std::ofstream(tool_messages, std::ios::app)
            << strsignal(WTERMSIG(status)) << " signal terminated program " << command[0] << '\n';
    }
    _exit(status == 0 ? 0 : 1);
}

} // namespace bullpen::sandbox
