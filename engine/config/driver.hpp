// Which of the files that an assignment provides is the program that runs.
#pragma once

#include "config/config.hpp"

namespace bullpen::config {

/// `table` is [assignment], and the config has its provided files already. Returns the name of one
/// of them, or nothing if they are all helpers. Throws UsageError if that is in doubt.
fs::path read_driver(const ConfigValue& table, const Config& config, const InstallPaths& paths);

} // namespace bullpen::config
