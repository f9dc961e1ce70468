// bullpen-worker: loads one plugin and answers the engine's requests (players/plugin/requests.hpp).
#include "players/plugin/worker/loader.hpp"
#include "players/plugin/worker/position_services.hpp"
#include "sandbox/inside/crash_report.hpp"
#include "sandbox/inside/enter_sandbox.hpp"
#include "sandbox/inside/shifted_clock.hpp"
#include "sandbox/inside/supervise_tool.hpp"

#include <sys/prctl.h>

#include <csignal>
#include <cstdio>

namespace bullpen::players {
namespace {

using Kind = sandbox::WorkerMessage::Kind;

/// Ends the process if the engine has gone. A plugin's destructors never run.
void await_request() {
    char byte = 0;
    if (TEMP_FAILURE_RETRY(read(sandbox::wake_up_descriptor, &byte, 1)) != 1) {
        _exit(1);
    }
}

void reply_and_await_request() {
    if (TEMP_FAILURE_RETRY(write(sandbox::wake_up_descriptor, "!", 1)) != 1) {
        _exit(1);
    }
    await_request();
}

void send_failure(sandbox::SharedMemory& shared_memory, Kind kind, bullpen_status status,
                  std::string_view reason) {
    if (status == BULLPEN_OUT_OF_MEMORY) {
        sandbox::exit_out_of_memory();
    }
    sandbox::send_message(shared_memory, kind, reason.empty() ? "it gave no reason" : reason);
}

const bullpen_plugin* load(const WorkerSetup& setup, PositionServices& services,
                           sandbox::SharedMemory& shared_memory) {
    try {
        const std::terminate_handler usual = std::set_terminate(sandbox::exit_while_loading);
        const bullpen_plugin& plugin = load_plugin(setup.library);
        std::set_terminate(usual);
        if (const std::optional<std::string> reason = why_unsupported(plugin, setup.rules)) {
            sandbox::send_message(shared_memory, Kind::declined, *reason);
            return nullptr;
        }
        services.set_room_in_codes(room_in_codes(plugin, setup.rules));
        const bullpen_status status =
            plugin.prepare != nullptr ? plugin.prepare(services.position()) : BULLPEN_OK;
        sandbox::send_message(shared_memory, Kind::description,
                              plugin.description != nullptr ? plugin.description : "");
        if (status == BULLPEN_OK) {
            sandbox::send_message(shared_memory, Kind::loaded);
            return &plugin;
        }
        send_failure(shared_memory,
                     status == BULLPEN_DECLINED || services.was_refused_list() ? Kind::declined
                                                                               : Kind::broken,
                     status, services.reason());
    } catch (const std::bad_alloc&) {
        sandbox::exit_out_of_memory();
    } catch (const std::exception& error) {
        sandbox::send_message(shared_memory, Kind::broken, error.what());
    }
    return nullptr;
}

void answer_batch(const bullpen_plugin& plugin, PositionServices& services,
                  sandbox::SharedMemory& shared_memory) {
    for (ByteReader batch(shared_memory.request()); !batch.empty();) {
        errno = 0; // sandbox/inside/crash_report.cpp reads it
        services.advance(batch);
        bullpen_code guess{.length = services.position()->rules->length, .digits = {}};
        const bullpen_status status = plugin.guess(services.position(), &guess);
        if (status == BULLPEN_OK) {
            services.send_guess(&guess);
        } else {
            if (services.was_refused_list()) {
                sandbox::send_message(shared_memory, Kind::needs_list);
            }
            send_failure(shared_memory, Kind::error, status, services.reason());
        }
    }
}

[[noreturn]] void serve_plugin(const WorkerSetup& setup, sandbox::SharedMemory& shared_memory) {
    sandbox::set_clock_ahead(setup.clock_ahead_seconds);
    PositionServices services(setup, shared_memory,
                              setup.policy.is_traced() ? reply_and_await_request : nullptr);
    try {
        sandbox::install_crash_reports(shared_memory, setup.policy.sanitizers);
        sandbox::enter_sandbox(setup.policy, setup.protection);
    } catch (const std::exception& error) {
        sandbox::send_message(shared_memory, Kind::setup_failed, error.what());
        _exit(1);
    }
    if (setup.policy.is_traced()) {
        sandbox::let_engine_shift_clocks();
    }
    sandbox::send_message(shared_memory, Kind::ready);

    reply_and_await_request();
    const bullpen_plugin* plugin = load(setup, services, shared_memory);
    while (plugin != nullptr) {
        reply_and_await_request();
        answer_batch(*plugin, services, shared_memory);
    }
    _exit(0);
}

[[noreturn]] void serve(char** tool) {
    // If the engine died before this line, await_request finds the socket closed.
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    // Unbuffered, so that what a plugin printed before it crashed isn't lost.
    std::setvbuf(stdout, nullptr, _IONBF, 0);
    sandbox::SharedMemory shared_memory{sandbox::Descriptor(sandbox::shared_memory_descriptor)};

    await_request();
    if (*tool != nullptr && std::string_view(*tool) == "--program") {
        sandbox::exec_program(tool + 1, shared_memory);
    }
    if (*tool != nullptr) {
        sandbox::supervise_tool(tool, shared_memory);
    }
    const WorkerSetup setup = read_setup(shared_memory.request());
    sandbox::run_on_full_stack([&] { serve_plugin(setup, shared_memory); });
}

} // namespace
} // namespace bullpen::players

#ifdef __SANITIZE_ADDRESS__
// The search for leaks starts a thread, and a plugin's crash must stay a signal.
extern "C" const char* __asan_default_options() {
    return "detect_leaks=0:handle_segv=0:handle_sigfpe=0:handle_sigbus=0";
}
#endif

int main(int /*argc*/, char** argv) {
    try {
        bullpen::players::serve(argv + 1);
    } catch (const std::exception& error) {
        std::fprintf(stderr, "bullpen-worker, which only bullpen should start: %s\n", error.what());
        return 1;
    }
}
