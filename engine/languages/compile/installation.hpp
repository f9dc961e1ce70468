// Where a compiler's own files are. Only the compiler knows, since the program that we start may be
// a script or a link. So we ask it, outside the sandbox and with no entry's source.
#pragma once

#include "sandbox/policy.hpp"
#include "sandbox/process/process.hpp"

#include <string>
#include <vector>

namespace bullpen::languages {

/// What one of the machine's own tools prints within a minute.
std::string output_of(const sandbox::Command& command);

/// $BULLPEN_CXX, or else c++ from the PATH. Throws, saying what to install, if there is none.
fs::path find_compiler();

/// All the variables that a compiler gets, but for its temporary folder.
std::vector<std::string> compiler_environment(const fs::path& compiler);

/// Lets the compiler read and run its own installation and the system's. Bullpen's strategies lie
/// in neither.
sandbox::Policy installation_policy(const fs::path& compiler);

/// The library of this name that the compiler would link, if it has one.
std::optional<fs::path> library_of(const fs::path& compiler, const std::string& name);

} // namespace bullpen::languages
