#pragma once

#include "standings/results.hpp"
#include "tournament/match/match_store.hpp"

namespace bullpen::report {

/// Returns report.html, a single file that works offline. The store must hold the results' matches.
/// `first_section` is HTML for the top of the page. The menu calls it Grades, and links to #grades.
std::string as_html(const standings::Results& results, const tournament::MatchStore& store,
                    std::string_view first_section = {});

} // namespace bullpen::report
