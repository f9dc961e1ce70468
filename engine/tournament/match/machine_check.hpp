// Before an entry is blamed, a strategy that is known to be good takes the same path: the same
// compiler or interpreter, cache, worker and sandbox. If that one fails, the machine is at fault.
#pragma once

#include "config/config.hpp"
#include "entries/resolved_entry.hpp"

namespace bullpen::tournament {

/// Throws std::runtime_error, with the cause, if strategies in the entry's language can't play
/// here.
void require_working_machine(const entries::ResolvedEntry& resolved,
                             const config::Settings& settings, const languages::Builder& builder);

} // namespace bullpen::tournament
