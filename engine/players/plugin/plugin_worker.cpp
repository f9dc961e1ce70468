#include "players/plugin/plugin_worker.hpp"

#include "players/plugin/replies.hpp"
#include "sandbox/failures.hpp"
#include "sandbox/process/suspension.hpp"
#include "support/text.hpp"

#include <fmt/format.h>

namespace bullpen::players {
namespace {

class PluginWorker : public PositionProcess {
public:
    explicit PluginWorker(MatchState& match)
        : match_(match), setup_(match.setup().setup),
          worker_(match.setup().worker,
                  [&match](std::string_view bytes) { match.keep_output(bytes); }),
          suspension_(worker_.process().id()),
          account_(match.budget(), worker_.process(), worker_memory_bytes(setup_.policy)) {}

    std::optional<NotReady> load() override {
        // No plugin code has run yet, so whatever goes wrong here is our own failure.
        if (const auto failure = exchange(Request::setup, write_setup(setup_)).failure()) {
            stop();
            throw std::runtime_error(fmt::format("cannot start a worker: {} {}",
                                                 printable(failure->message),
                                                 printable(match_.report().output)));
        }
        const ReplyReader loading = exchange(Request::load, "");
        if (!loading.failure()) {
            return std::nullopt;
        }
        const auto& [verdict, message] = *loading.failure();
        return NotReady{*loading.failure(),
                        verdict == Verdict::error
                            ? message
                            : fmt::format("{} while loading: {}", name_of(verdict), message),
                        loading.declined()};
    }

    std::optional<referee::Failure> ask_some(std::span<const PackedHistory> positions,
                                             std::vector<referee::Reply>& replies) override {
        const std::size_t count = write_batch(positions, setup_.rules, request_);
        account_.begin_guess();
        if (std::optional<referee::Failure> over_limit = account_.check()) {
            return over_limit;
        }
        ReplyReader reader = exchange(Request::batch, request_, count);
        if (replies.empty()) {
            replies = reader.take_replies();
        } else {
            replies.insert(replies.end(), reader.replies().begin(), reader.replies().end());
        }
        return reader.failure();
    }

    void drain_output() override { worker_.drain_output(); }

    bool stop() override {
        const std::optional<sandbox::ExitStatus> ended = worker_.process().exit_status();
        suspension_.reset(); // before its id can be given to another process
        worker_.stop();
        return ended && sandbox::may_be_from_outside(*ended);
    }

private:
    using Request = ReplyReader::Request;

    ReplyReader exchange(Request kind, std::string_view request, std::size_t wanted = 1) {
        ReplyReader reader(kind, wanted, setup_, match_.report());
        const sandbox::Budget& budget = match_.budget();
        // The setup is not the plugin's doing, so only this limit applies to it.
        auto ticks_for_setup = std::chrono::minutes(1) / budget.tick();
        worker_.send(request);
        while (!reader.done()) {
            worker_.wait(budget.tick());
            // Look at the process before its messages. Then we miss no reply that it gave before it
            // ended or ran out of time, and so the failure is given to the right position.
            const std::optional<sandbox::ExitStatus> exit_status = worker_.process().exit_status();
            const double slept = kind == Request::setup ? 0 : account_.sample_sleep();
            std::optional<referee::Failure> over_limit;
            if (kind != Request::setup) {
                over_limit = account_.check();
            } else if (--ticks_for_setup == 0) {
                over_limit = {Verdict::timeout, "it wasn't ready after a minute"};
            }
            const std::size_t known = reader.replies().size();
            try {
                reader.read(worker_.collect());
            } catch (const Malformed& error) {
                reader.fail(sandbox::broken_reply(error));
            }
            if (reader.done()) {
                break;
            }
            account_.count_sleep(slept);
            if (reader.replies().size() > known) {
                // The time for a guess starts when we see the last reply, which favours the plugin.
                account_.begin_guess();
                over_limit = over_limit ? account_.check() : std::nullopt;
            }
            if (exit_status || over_limit) {
                reader.fail(exit_status ? sandbox::failure_of(*exit_status) : *over_limit);
            }
        }
        return reader;
    }

    MatchState& match_;
    const WorkerSetup& setup_;
    sandbox::WorkerProcess worker_;
    std::optional<sandbox::SuspendedWithEngine> suspension_;
    sandbox::Budget::Account account_;
    std::string request_;
};

} // namespace

std::unique_ptr<PositionProcess> start_plugin_worker(MatchState& match) {
    return std::make_unique<PluginWorker>(match);
}

std::uint64_t worker_memory_bytes(const sandbox::Policy& policy) {
    constexpr std::uint64_t own_bytes = std::uint64_t{8} << 20;
    return policy.memory_bytes == 0 ? 0 : policy.memory_bytes + own_bytes;
}

} // namespace bullpen::players
