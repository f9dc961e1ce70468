// Why a strategy can't be built, in one line for its author.
#pragma once

#include "languages/files/source.hpp"

namespace bullpen::languages {

/// Sums up the compiler's messages, with advice that fits the source.
std::string diagnose_compilation(const std::string& messages, const Source& source);

bool compiler_timed_out(const std::string& messages);

/// Whether the compiler ran out of time, memory or disk, or was killed.
bool reached_a_limit(const std::string& messages);

/// If a source has its own `score` or `marks`, which clashes with the SDK's: the flags that make
/// the SDK give way.
std::vector<std::string> flags_for_own_names(const std::string& messages);

std::string several_strategies_message(const std::vector<fs::path>& strategies);
std::string too_large(std::string_view what, int limit_mib);

} // namespace bullpen::languages
