#pragma once

#include "players/player_report.hpp"
#include "players/plugin/requests.hpp"
#include "players/program/console_keys.hpp"
#include "sandbox/process/worker_process.hpp"

namespace bullpen::players {

struct ProgramSetup {
    ConsoleKeys console{};
    bool has_threads = false; ///< its runtime always has, so it can't be copied
    double start_seconds = 0; ///< the CPU time that its runtime may take to start, free of charge
    fs::path own_files{};     ///< that start is over when it opens a file below this folder
    fs::path clock_library{}; ///< for one that may be copied; see sandbox/clock_shift.hpp
    WordListPaths lists{};
};

/// All that is needed to start an entry.
struct PlayerSetup {
    sandbox::Command worker;
    WorkerSetup setup;
    sandbox::Limits limits;
    std::optional<std::string> broken{}; ///< why there is nothing to start
    languages::BrokenCause cause = languages::BrokenCause::files;
    std::optional<ProgramSetup> program{}; ///< none for a plugin
    sandbox::OutputSink echo{};            ///< if set, gets the entry's output as it arrives
    bool retry_if_killed = true;           ///< if the signal may have come from outside
    bool stop_at_timeout = false;          ///< abandons the match at its first timeout
    bool may_copy_loop = false;            ///< or else a loop is replayed for each position
    bool mentions_chance = false;          ///< its source seems to use random numbers or a clock
};

} // namespace bullpen::players
