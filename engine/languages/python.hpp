// A Python strategy is played by a plugin of ours, which embeds the system's interpreter.
#pragma once

#include "languages/built_entry.hpp"
#include "languages/files/source.hpp"
#include "sandbox/protection.hpp"
#include "support/install_paths.hpp"

namespace bullpen::languages {

struct PythonParts {
    fs::path bridge;
    fs::path program; ///< the interpreter by itself
    fs::path library; ///< libpython
    fs::path stdlib;
};

/// Throws, saying what to install, if any is missing.
PythonParts python_parts(const InstallPaths& paths);

/// Of that plugin and the interpreter. Throws, saying what to install, if either is missing.
std::string python_hash(const InstallPaths& paths);

/// Of the installed packages that the source gets. Empty if it imports none, outside an assignment.
std::string packages_hash(const InstallPaths& paths, const Source& source);

/// Throws unless each package that the source's assignment lists can be imported on this machine.
void require_listed_packages(const InstallPaths& paths, const sandbox::Protection& protection,
                             const Source& source);

/// Plays from a copy of the source's files in the cache.
BuiltEntry python_plugin(const InstallPaths& paths, const sandbox::Protection& protection,
                         const Source& source);

/// Runs its main file as a script.
BuiltEntry python_program(const InstallPaths& paths, const Source& source,
                          const Language& language);

/// Whether it is a console program or a position server, and so no plugin.
bool is_python_program(const InstallPaths& paths, const sandbox::Protection& protection,
                       const Source& source);

enum class Copies : std::uint8_t { count_once, count_each };

/// The files that each define a strategy, as the interpreter finds in the sandbox. It runs none.
std::vector<fs::path> python_strategies(const InstallPaths& paths,
                                        const sandbox::Protection& protection, const Source& source,
                                        Copies copies = Copies::count_once);

/// Those of a teacher's files that would run a student's code as a program. It runs none.
std::vector<fs::path> python_drivers(const InstallPaths& paths,
                                     const sandbox::Protection& protection, const FileMap& provided,
                                     const std::set<std::string>& packages);

} // namespace bullpen::languages
