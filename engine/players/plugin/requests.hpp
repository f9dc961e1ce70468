// What the engine asks of a plugin's worker. There are three kinds of request, in this order:
//
//   a WorkerSetup         answered by `ready` or `setup_failed`, before any plugin code has run
//   an empty request      loads the plugin; answered by `loaded`, `declined` or `broken`
//   batches of positions  each position is answered by `guess` or `error`
#pragma once

#include "game/rules.hpp"
#include "players/plugin/withheld.hpp"
#include "sandbox/policy.hpp"
#include "sandbox/process/worker_message.hpp"
#include "sandbox/protection.hpp"
#include "support/hash.hpp"

#include <map>
#include <span>

namespace bullpen::players {

constexpr std::size_t max_batch_size = 1024;

/// Everything that a worker is told. It contains neither a secret nor the seed.
struct WorkerSetup {
    fs::path library{};
    GameRules rules{};
    std::map<std::string, std::string> options{};
    Digest key{}; ///< from which the worker derives its random numbers
    sandbox::Policy policy{};
    sandbox::Protection protection{};
    Withheld withheld = Withheld::nothing;
    std::int64_t clock_ahead_seconds = 0; ///< see sandbox/inside/shifted_clock.hpp
};

std::string write_setup(const WorkerSetup& setup);
WorkerSetup read_setup(std::string_view request);

/// Writes as many of the positions as fit one request, and returns how many.
std::size_t write_batch(std::span<const PackedHistory> positions, const GameRules& rules,
                        std::string& request);
/// For a worker that was last asked this history without its last turn.
void write_next_position(const PackedHistory& history, const GameRules& rules,
                         std::string& request);
/// Changes `history` from one position of a batch to the next. Returns how many turns they share.
std::size_t read_position(ByteReader& reader, const GameRules& rules, PackedHistory& history);

} // namespace bullpen::players
