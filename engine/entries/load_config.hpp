// Completes a checked config: finds its driver and its entries, and decides where programs may
// play.
#pragma once

#include "entries/find_entry.hpp"

namespace bullpen::entries {

/// Its entries are in the order of the file. Throws UsageError, as "FILE:LINE: cause".
Config load_config(const fs::path& file, const InstallPaths& paths);

/// For a strategy that a command line adds to the config. Throws UsageError if there is none.
Entry command_line_entry(const std::string& use, const Config& config, const InstallPaths& paths);

} // namespace bullpen::entries
