// From what a user wrote to the entries that it names.
#pragma once

#include "config/config.hpp"
#include "support/install_paths.hpp"

namespace bullpen::entries {

using config::Config;
using config::Entry;

/// Sorted.
std::vector<std::string> bundled_names(const InstallPaths& paths);

/// Those that play with no option: all but `book`.
std::vector<std::string> bundled_players(const InstallPaths& paths, const GameRules& rules);

/// The entry for a bundled name, or for a path relative to `folder`. It is `entry` with a path, and
/// with a default name unless its name is fixed. A folder counts as one strategy. Throws UsageError
/// if there is none.
Entry find_entry(const std::string& use, const fs::path& folder, const InstallPaths& paths,
                 Entry entry = {});

/// For an entry whose path is a folder: one like it for each strategy in that folder.
/// What isn't one is added to `ignored_files`.
std::vector<Entry> entries_within(const Entry& folder, config::IgnoredFiles& ignored_files);

/// Where default names clash, gives each its extension, or failing that its whole path.
void make_names_distinct(std::vector<Entry>& entries);

} // namespace bullpen::entries
