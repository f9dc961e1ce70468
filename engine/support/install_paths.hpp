// Where Bullpen's own files are. Their paths relative to the program are the same in a build folder
// and in an installation, so either can be moved.
#pragma once

#include "support/files.hpp"

namespace bullpen::inline support {

struct InstallPaths {
    fs::path prefix; ///< holds bin/bullpen

    fs::path program() const { return prefix / "bin/bullpen"; }
    /// Has the commands grade, serve, handout and autograder.
    fs::path teacher_program() const { return prefix / "libexec/bullpen/bullpen-teacher"; }
    fs::path worker() const { return prefix / "libexec/bullpen/bullpen-worker"; }
    fs::path clock_library() const { return prefix / "libexec/bullpen/shifted-clock.so"; }
    fs::path formula_library() const { return prefix / "libexec/bullpen/formula.so"; }
    fs::path linear_program() const { return prefix / "libexec/bullpen/linear-program.so"; }
    fs::path python_plugin() const { return prefix / "libexec/bullpen/python.so"; }
    /// Holds the SDK's bullpen/ folder.
    fs::path include() const { return prefix / "include"; }
    /// Holds the Python package bullpen.
    fs::path python_sdk() const { return prefix / "share/bullpen/python"; }
    /// Holds stand-ins for the Windows headers that console programs include.
    fs::path windows_headers() const { return prefix / "share/bullpen/windows"; }
    /// Holds the files that `bullpen new` copies.
    fs::path starters() const { return prefix / "share/bullpen/starters"; }
    /// Holds NAME.txt for each word list that comes with Bullpen.
    fs::path word_lists() const { return prefix / "share/bullpen/words"; }
    /// Holds the scripts of an autograder.
    fs::path gradescope() const { return prefix / "share/bullpen/gradescope"; }
    /// Exists only in an autograder. Holds system libraries copied from the machine that made it.
    fs::path carried() const { return prefix / "libexec/bullpen/lib"; }
    /// Holds NAME.so for each bundled strategy.
    fs::path strategies() const { return prefix / "libexec/bullpen/strategies"; }
    /// The same, built with room for codes of more than 8 symbols.
    fs::path strategies_for_long_codes() const {
        return prefix / "libexec/bullpen/strategies-for-long-codes";
    }
};

/// The paths of the installation that the running program belongs to.
inline InstallPaths own_install_paths() {
    const fs::path folder = fs::read_symlink("/proc/self/exe").parent_path();
    const bool is_in_libexec = folder.native().ends_with("/libexec/bullpen");
    return {(is_in_libexec ? folder.parent_path() : folder).parent_path()};
}

} // namespace bullpen::inline support
