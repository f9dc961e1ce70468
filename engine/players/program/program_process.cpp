#include "players/program/program_process.hpp"

#include "sandbox/failures.hpp"
#include "support/text.hpp"

#include <algorithm>
#include <random>

namespace bullpen::players {

namespace {

/// A runtime such as Java's loads most of its library when the program first uses it. For that, it
/// may take so many times what it took to reach the program's own code.
constexpr double time_for_library = 2;

std::uint64_t memory_limit_of(const MatchState& match) {
    return std::uint64_t(match.setup().limits.memory_mib) << 20;
}

} // namespace

struct ProgramProcess::Start {
    sandbox::Terminal terminal;
    sandbox::WorkerProcess worker;

    explicit Start(const PlayerSetup& setup) : worker(setup.worker, [](std::string_view) {}) {}

    /// The worker reads this request, enters the sandbox, and turns into the program.
    std::unique_ptr<sandbox::TracedProcess> begin(const MatchState& match) {
        const PlayerSetup& setup = match.setup();
        constexpr unsigned month = 30 * 24 * 60 * 60;
        const auto is_input = [this](pid_t thread, int descriptor) {
            return terminal.is_at(sandbox::path_of_descriptor(thread, descriptor));
        };
        sandbox::TraceSetup trace{
            .policy = setup.setup.policy,
            .tick = match.budget().tick(),
            .is_input = is_input,
            .has_unread_input = [this] { return terminal.has_unread_input(); },
            .own_files = setup.program->own_files};
        if (setup.setup.policy.traces_date) {
            trace.date_behind = std::chrono::seconds(std::random_device()() % month);
        }
        auto process = std::make_unique<sandbox::TracedProcess>(worker.process(), std::move(trace));
        std::string request;
        put_text(request, terminal.path());
        put_text(request, setup.program->clock_library.native());
        put(request, setup.setup.protection);
        sandbox::put_policy(request, setup.setup.policy);
        worker.send(request);
        return process;
    }
};

ProgramProcess::ProgramProcess(MatchState& match)
    : match_(match), start_(std::make_shared<Start>(match.setup())), process_(start_->begin(match)),
      account_(match.budget(), *process_, memory_limit_of(match),
               match.setup().program->start_seconds) {}

ProgramProcess::ProgramProcess(const ProgramProcess& original,
                               std::unique_ptr<sandbox::TracedProcess> copy)
    : match_(original.match_), start_(original.start_), process_(std::move(copy)),
      account_(match_.budget(), *process_, memory_limit_of(match_)), compiler_seconds_(0),
      settings_to_restore_(original.settings_to_restore_) {}

std::optional<referee::Failure> ProgramProcess::run(std::string_view typed,
                                                    const Listener& listen) {
    const sandbox::Terminal& terminal = start_->terminal;
    if (const auto settings = std::exchange(settings_to_restore_, std::nullopt)) {
        terminal.reset_to(*settings);
    }
    if (!typed.empty()) {
        terminal.type(typed);
    }
    auto failure = run_until_it_waits(*process_, account_, [&] { return take_output(listen); });
    return process_->has_ended() && !process_->has_started() ? failure_to_start() : failure;
}

bool ProgramProcess::run_while_it_waits(const Listener& listen,
                                        std::optional<referee::Failure>& failure) {
    if (process_->has_ended() || !(process_->has_threads() || process_->has_timer())) {
        return false;
    }
    using Event = sandbox::TracedProcess::Event;
    Event event{};
    // After a timed wait, a tick may find the program halfway through its output.
    do {
        failure = run_one_step(*process_, account_, [&] { return take_output(listen); }, event);
    } while (!failure && event == Event::tick && process_->has_timer() &&
             !(process_->has_threads() && process_->is_asleep()));
    return !failure && !process_->has_ended() && (process_->has_timer() || !process_->is_asleep());
}

std::optional<referee::Failure> ProgramProcess::take_output(const Listener& listen) {
    count_start();
    return listen(start_->terminal.take_output());
}

void ProgramProcess::count_start() {
    if (!compiler_seconds_ && process_->has_reached_own_code()) {
        account_.end_start(match_.setup().program->has_threads ? time_for_library : 0);
        compiler_seconds_ = 0;
    } else if (compiler_seconds_ && account_.is_starting()) {
        // Java compiles that library in threads of its own.
        const double now = std::max(*compiler_seconds_, process_->compiler_threads_seconds());
        account_.add_to_start(now - std::exchange(*compiler_seconds_, now));
    }
}

referee::Failure ProgramProcess::failure_to_start() {
    const std::string messages = start_->worker.collect();
    bool has_entered_sandbox = false;
    std::string_view cause = "the worker died";
    for (ByteReader reader(messages); !reader.empty();) {
        const auto [kind, body] = sandbox::read_message(reader);
        has_entered_sandbox |= kind == sandbox::WorkerMessage::Kind::ready;
        cause = body.empty() ? cause : body;
    }
    if (!has_entered_sandbox) {
        throw std::runtime_error("cannot start a program: " + printable(cause));
    }
    return {Verdict::error,
            "it can't be started as a program for this machine (" + std::string(cause) + ')'};
}

std::unique_ptr<ProgramProcess> ProgramProcess::copy() {
    std::unique_ptr<sandbox::TracedProcess> copy = process_->copy();
    if (!copy) {
        return nullptr;
    }
    if (!settings_to_restore_) {
        settings_to_restore_ = start_->terminal.settings();
    }
    return std::make_unique<ProgramProcess>(*this, std::move(copy));
}

void ProgramProcess::use_raw_input() {
    start_->terminal.use_raw_input();
}

referee::Failure ProgramProcess::failure_at_exit(std::string_view output) const {
    const auto [signal, status] = process_->exit_status();
    if (signal == 0 && status == 0) {
        return {Verdict::error, "ended before it had found the secret"};
    }
    // A runtime refuses a request that is far too large before any of the memory is used.
    constexpr std::array words{"MemoryError", "bad_alloc", "out of memory", "memory allocation of"};
    if (std::ranges::any_of(words,
                            [&](const char* word) { return output.find(word) != output.npos; })) {
        return sandbox::out_of_memory(memory_limit_of(match_));
    }
    referee::Failure failure = sandbox::failure_of(process_->exit_status());
    if (signal == 0) { // as after an exception that nothing caught
        failure.verdict = Verdict::error;
    }
    return failure;
}

} // namespace bullpen::players
