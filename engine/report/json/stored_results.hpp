#pragma once

#include "standings/results.hpp"

namespace bullpen::report {

/// Reads the results of the last run from a folder's results.json and its matches. It throws
/// std::runtime_error if they are missing, damaged or from a newer Bullpen.
standings::Results read_results(const fs::path& folder);

} // namespace bullpen::report
