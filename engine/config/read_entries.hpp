// The [[strategy]] tables of a tournament file.
#pragma once

#include "config/config.hpp"
#include "config/value.hpp"

namespace bullpen::config {

/// In the order of the file. Names are distinct. A folder of entries adds to the config's ignored
/// files, and changes its default for the sandbox.
std::vector<Entry> read_entries(const ConfigValue& list, const InstallPaths& paths, Config& config);

} // namespace bullpen::config
