// Reads a worker's messages, which are untrusted. It needs no process, so a fuzzer can test it.
#pragma once

#include "players/player_report.hpp"
#include "players/plugin/requests.hpp"
#include "referee/player.hpp"

namespace bullpen::players {

/// Gathers the replies to one request.
class ReplyReader {
public:
    enum class Request : std::uint8_t { setup, load, batch };

    /// `wanted` is the size of a batch, and otherwise 1. Other messages go into `report`.
    ReplyReader(Request request, std::size_t wanted, const WorkerSetup& setup,
                PlayerReport& report);

    /// Accepts any bytes. Invalid ones cause a failure.
    void read(std::string_view messages);
    /// Ends the request: the worker can't go on.
    void fail(referee::Failure failure) { failure_ = std::move(failure); }

    bool done() const { return failure_ || replies_.size() == wanted_; }
    /// A setup or a load that succeeds has one reply, which means nothing.
    const std::vector<referee::Reply>& replies() const { return replies_; }
    std::vector<referee::Reply> take_replies() { return std::move(replies_); }
    /// It belongs to the position after the last reply.
    const std::optional<referee::Failure>& failure() const { return failure_; }
    bool declined() const { return declined_; }

private:
    void take(const sandbox::WorkerMessage& message);
    void expect(Request request) const;

    Request request_;
    std::size_t wanted_;
    const WorkerSetup& setup_;
    PlayerReport& report_;
    std::vector<referee::Reply> replies_;
    std::optional<referee::Failure> failure_;
    bool declined_ = false;
};

} // namespace bullpen::players
