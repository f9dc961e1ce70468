// Gathers the entries that each sweep made.
#pragma once

#include "standings/results.hpp"

namespace bullpen::report {

/// Entries that differ only in the options of their label.
struct SweepResult {
    config::SweepLabel label;
    std::vector<std::size_t> places{}; ///< in the standings, so the best setting is first
};

/// They are sorted by their labels.
std::vector<SweepResult> sweeps_of(const standings::Results& results);

/// Whether it has several settings, and at least one of them played.
bool has_best_setting(const SweepResult& sweep, const standings::Results& results);

} // namespace bullpen::report
