// Which of the files that an assignment provides is the program that runs.
#pragma once

#include "config/config.hpp"
#include "support/install_paths.hpp"

namespace bullpen::entries {

/// For an assignment that doesn't name it. Returns the name of one of the provided files, or
/// nothing if they are all helpers. Fails at `provide` if that is in doubt.
fs::path find_driver(const config::ConfigValue& provide, const config::Config& config,
                     bool is_for_plugins, const InstallPaths& paths);

} // namespace bullpen::entries
