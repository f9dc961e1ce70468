#include "players/position_player.hpp"

#include "players/plugin/plugin_worker.hpp"
#include "players/program/position_server.hpp"

#include <fmt/format.h>

namespace bullpen::players {
namespace {

languages::BrokenCause cause_while_loading(Verdict verdict) {
    switch (verdict) {
    case Verdict::timeout:
        return languages::BrokenCause::load_timeout;
    case Verdict::memory:
        return languages::BrokenCause::load_memory;
    case Verdict::crash:
        return languages::BrokenCause::load_crash;
    default:
        return languages::BrokenCause::load_error;
    }
}

} // namespace

PositionPlayer::PositionPlayer(PlayerSetup setup) : match_(std::move(setup)) {
    PlayerReport& report = match_.report();
    if (const auto& broken = match_.setup().broken) {
        report = {.status = PlayerStatus::broken, .reason = *broken, .cause = match_.setup().cause};
        return;
    }
    const sandbox::Budget::EngineWork counted(match_.budget());
    std::optional<NotReady> failed = start();
    if (failed && stop()) {
        failed = start();
    }
    if (failed) {
        stop();
        report.cause = cause_while_loading(failed->failure.verdict);
        report.status = failed->declined ? PlayerStatus::unsupported : PlayerStatus::broken;
        report.reason = failed->reason;
    }
}

std::vector<referee::Reply> PositionPlayer::ask(std::span<const PackedHistory> positions) {
    const sandbox::Budget::EngineWork counted(match_.budget());
    std::vector<referee::Reply> replies;
    if (auto known = std::exchange(first_reply_, std::nullopt);
        known && positions.front().empty()) {
        replies.push_back(std::move(*known));
    }
    std::optional<std::size_t> asked_twice;
    while (replies.size() < positions.size()) {
        if (const std::optional<referee::Failure> reason = reason_to_abandon()) {
            replies.resize(positions.size(), *reason);
        } else if (const auto failure = ask_some(positions.subspan(replies.size()), replies)) {
            // A kill from outside isn't the entry's fault, unless it repeats at one position.
            if (stop() && asked_twice != replies.size()) {
                asked_twice = replies.size();
            } else {
                replies.emplace_back(*failure);
                match_.note(*failure);
            }
        } else if (process_->has_failed_since()) {
            stop();
        }
    }
    return replies;
}

bool PositionPlayer::is_loop() {
    if (report().status == PlayerStatus::played) {
        first_reply_ = ask(std::vector<PackedHistory>(1)).front();
    }
    return report().is_loop;
}

bool PositionPlayer::met_limit_while_loading() const {
    const languages::BrokenCause cause = match_.report().cause;
    return cause == languages::BrokenCause::load_timeout ||
           cause == languages::BrokenCause::load_memory;
}

void PositionPlayer::drain_output() {
    if (process_) {
        process_->drain_output();
    }
}

PlayerReport PositionPlayer::finish() {
    stop();
    return match_.finish();
}

std::optional<NotReady> PositionPlayer::start() {
    process_ = match_.setup().program ? start_position_server(match_) : start_plugin_worker(match_);
    return process_->load();
}

std::optional<referee::Failure> PositionPlayer::ask_some(std::span<const PackedHistory> positions,
                                                         std::vector<referee::Reply>& replies) {
    if (!process_) {
        ++restarts_;
        if (std::optional<NotReady> failed = start()) {
            failed->failure.message.insert(0, "while loading again: ");
            return failed->failure;
        }
    }
    return process_->ask_some(positions, replies);
}

std::optional<referee::Failure> PositionPlayer::reason_to_abandon() const {
    if (process_) { // It gets the timeout first, so that the standings say what happened.
        return std::nullopt;
    }
    if (auto reason = match_.reason_to_abandon(); reason || restarts_ < max_restarts) {
        return reason;
    }
    return referee::Failure{Verdict::abandoned,
                            fmt::format("not asked, after {} restarts", restarts_)};
}

bool PositionPlayer::stop() {
    const std::unique_ptr<PositionProcess> process = std::move(process_);
    return process && process->stop() && match_.setup().retry_if_killed;
}

} // namespace bullpen::players
