// One attempt to compile and link a strategy's C and C++ files, within limits on time and disk.
#pragma once

#include "languages/compile/toolchain.hpp"
#include "languages/files/source.hpp"

namespace bullpen::languages {

/// For all the objects of one strategy together.
constexpr int compile_objects_mib = 128;
/// For the plugin in the cache. Long runs of zeros take no room there, and don't count.
constexpr int stored_plugin_mib = 32;

struct CompileFlags {
    std::vector<std::string> c;
    std::vector<std::string> cpp;
    std::vector<std::string> link;
    bool dot_capital_c_is_cpp = true;
    std::optional<fs::path> common_includes{}; ///< see common_includes.hpp
};

struct CompileResult {
    std::string messages{};               ///< the compiler's
    std::optional<std::string> failure{}; ///< why there is no plugin, in one line
    BrokenCause cause = BrokenCause::files;
    /// The files that define a strategy, or that don't compile and may do so.
    std::vector<fs::path> strategies{};
    bool is_program = false; ///< it has a main function, and no strategy
    fs::path main_file{};    ///< of a program
    double cpu_seconds = 0;
    bool any_step_failed = false; ///< perhaps only for a file that the strategy doesn't need
};

/// `copy` holds the source's files, and is written to. Makes `plugin` unless there is a failure.
CompileResult compile_and_link(const Source& source, const Toolchain& toolchain,
                               const CompileFlags& flags, const fs::path& sdk, const fs::path& copy,
                               const fs::path& plugin, double cpu_seconds);

} // namespace bullpen::languages
