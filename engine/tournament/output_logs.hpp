// The folder output/, which holds what each entry printed in each round.
//
// A strategy can tell whether a file exists, and decides whether its own log does. So that it can't
// leave itself a message that way, no log of its exists while any match of a run is being played.
#pragma once

#include "config/entry.hpp"
#include "tournament/log.hpp"
#include "tournament/record.hpp"

namespace bullpen::tournament {

/// `out` is a results folder. Call it before the first match.
void remove_output_logs(const std::vector<config::Entry>& entries, const fs::path& out);

/// From the stored matches, made safe for a terminal. Call it after the last match.
void write_output_logs(const std::vector<EntryRecord>& records, const GameRules& rules,
                       const fs::path& out, const Log& log);

} // namespace bullpen::tournament
