#include "players/plugin/loop_game.hpp"

#include "players/plugin/plugin_worker.hpp"
#include "players/plugin/replies.hpp"
#include "sandbox/failures.hpp"
#include "sandbox/process/worker_process.hpp"

namespace bullpen::players {
namespace {

/// A worker and its copies use one shared memory, socket and pipe, as only one runs at a time.
struct LoopWorker {
    WorkerSetup setup;
    sandbox::WorkerProcess process;
    bool has_request = false;

    explicit LoopWorker(MatchState& match)
        : setup(match.setup().setup),
          process(match.setup().worker,
                  [&match](std::string_view bytes) { match.keep_output(bytes); }) {
        setup.policy.kind = sandbox::Policy::Kind::copied_plugin;
        if (match.setup().worker.inherit) { // The sandbox is off.
            setup.policy.writable = {"/"};
        }
    }
};

class LoopGame : public RunningGame {
public:
    LoopGame(MatchState& match, std::shared_ptr<LoopWorker> worker,
             std::unique_ptr<sandbox::TracedProcess> process)
        : match_(match), worker_(std::move(worker)), process_(std::move(process)),
          account_(match.budget(), *process_, worker_memory_bytes(worker_->setup.policy)) {}

    referee::Reply guess(const PackedHistory& history) override {
        using Request = ReplyReader::Request;
        if (history.empty()) {
            referee::Reply ready = exchange(Request::setup, write_setup(worker_->setup));
            ready = std::holds_alternative<Code>(ready) ? exchange(Request::load, "") : ready;
            if (auto* failure = std::get_if<referee::Failure>(&ready)) {
                failure->message.insert(0, "while loading again: ");
                return ready;
            }
        }
        std::string request;
        write_next_position(history, worker_->setup.rules, request);
        return exchange(Request::batch, request);
    }

    std::unique_ptr<RunningGame> copy() override {
        std::unique_ptr<sandbox::TracedProcess> copy = process_->copy();
        return copy ? std::make_unique<LoopGame>(match_, worker_, std::move(copy)) : nullptr;
    }

private:
    referee::Reply exchange(ReplyReader::Request kind, std::string_view request) {
        ReplyReader reader(kind, 1, worker_->setup, match_.report());
        // The worker reads its first request before its filter can stop it.
        worker_->has_request = kind != ReplyReader::Request::setup;
        worker_->process.send_to_copy(request);
        if (kind == ReplyReader::Request::batch) {
            account_.begin_guess();
        }
        const std::optional<referee::Failure> failure =
            run_until_it_waits(*process_, account_, [&] {
                worker_->process.wait(std::chrono::milliseconds(0));
                return std::nullopt;
            });
        try {
            reader.read(worker_->process.collect());
        } catch (const Malformed& error) {
            reader.fail(sandbox::broken_reply(error));
        }
        if (reader.failure() || failure) {
            return reader.failure() ? *reader.failure() : *failure;
        }
        if (process_->has_ended() || !reader.done()) {
            return process_->has_ended() ? sandbox::failure_of(process_->exit_status())
                                         : sandbox::broken_reply(Malformed("it is missing"));
        }
        return reader.replies().front();
    }

    MatchState& match_;
    std::shared_ptr<LoopWorker> worker_;
    std::unique_ptr<sandbox::TracedProcess> process_;
    sandbox::Budget::Account account_;
};

} // namespace

std::unique_ptr<RunningGame> start_loop_game(MatchState& match) {
    auto worker = std::make_shared<LoopWorker>(match);
    const auto take_request = [own = worker.get()] {
        return std::exchange(own->has_request, false);
    };
    auto process = std::make_unique<sandbox::TracedProcess>(
        worker->process.process(),
        sandbox::TraceSetup{
            .policy = {.user = match.setup().setup.policy.user},
            .tick = match.budget().tick(),
            .is_input = [](pid_t, int input) { return input == sandbox::wake_up_descriptor; },
            .has_unread_input = take_request});
    return std::make_unique<LoopGame>(match, std::move(worker), std::move(process));
}

} // namespace bullpen::players
