// Adds what the command line says to a tournament file.
#pragma once

#include "config/selection.hpp"
#include "entries/find_entry.hpp"

namespace bullpen::entries {

using config::Selection;

/// The config's settings, with just the named strategies as entries. Throws UsageError.
Config select_named(const Selection& selection, const InstallPaths& paths);

/// The config's entries and the named strategies; with neither, the bundled players. If `only`
/// has names, the other entries are left out. Throws UsageError.
Config select_tournament(const Selection& selection, const std::vector<std::string>& only,
                         const InstallPaths& paths);

} // namespace bullpen::entries
