#pragma once

#include "standings/results.hpp"
#include "tournament/log.hpp"

namespace bullpen::report {

/// Writes report.html, standings.csv and results.json into the folder that holds the matches. It
/// also writes the standings to the log.
void publish(const standings::Results& results, const fs::path& folder, const tournament::Log& log,
             std::string_view first_section = {});

} // namespace bullpen::report
