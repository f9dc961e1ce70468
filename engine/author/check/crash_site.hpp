// Finds the line of a crash or of a C++ exception. The strategy is compiled with the sanitizers and
// asked again, still in the sandbox, and their report gives the line.
#pragma once

#include "entries/resolved_entry.hpp"
#include "standings/results.hpp"

namespace bullpen::author {

/// The innermost call that is in the strategy's own files.
struct CrashSite {
    fs::path file; ///< relative to the strategy's folder
    int line;      ///< counted from 1
    std::string line_text;
    std::string cause;
    Verdict verdict = Verdict::crash; ///< `error` for an exception
};

/// Returns nothing unless the strategy is C or C++ source and fails under the sanitizers too.
std::optional<CrashSite> find_crash_site(const entries::ResolvedEntry& resolved,
                                         const config::Settings& settings,
                                         const tournament::ReportedFault& crash,
                                         languages::Builder& builder);

} // namespace bullpen::author
