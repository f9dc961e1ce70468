// Which of the installed Python packages an entry gets. It can read those, and no others.
#pragma once

#include "languages/built_entry.hpp"
#include "languages/files/source.hpp"
#include "languages/packages/installed_packages.hpp"
#include "support/install_paths.hpp"

namespace bullpen::languages {

/// Says why the folder is no virtual environment for our Python, in words that follow its name.
std::optional<std::string> problem_with_environment(const fs::path& folder);

/// Those that its assignment lists, or without an assignment, those that its files import. Throws,
/// saying what to install, if a listed one is missing.
PythonPackages packages_of(const InstallPaths& paths, const Source& source);

/// Lets the entry read and import the packages. sdk/python/bullpen/_packages.py does the rest.
void give_packages(const InstallPaths& paths, const Source& source, BuiltEntry& built);

/// An autograder's folder of packages.
fs::path carried_packages(const InstallPaths& paths);

} // namespace bullpen::languages
