#pragma once

#include "languages/broken_cause.hpp"
#include "support/files.hpp"

#include <map>
#include <optional>
#include <vector>

namespace bullpen::languages {

struct BuiltProgram {
    std::vector<std::string> command{}; ///< {memory_mib} is still to be filled in
    std::vector<fs::path> runnable{};
    bool has_threads = false;
    double start_seconds = 0;
};

/// A plugin or a program that is ready to start, with what it needs in the sandbox.
struct BuiltEntry {
    fs::path library{};
    std::optional<BuiltProgram> program{}; ///< in place of a library
    /// The file whose strategy plays, or that starts the program. Empty if that can't be told.
    fs::path main_file{};
    std::vector<fs::path> readable{};
    std::map<std::string, std::string> options{}; ///< ours, beside the entry's
    std::vector<std::string> environment{};
    std::string warnings{};              ///< the compiler's
    std::optional<std::string> broken{}; ///< why there is no library; the first line sums it up
    BrokenCause cause = BrokenCause::files;
};

} // namespace bullpen::languages
