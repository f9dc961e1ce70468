// Compiling a copy of a strategy's C or C++ files into a plugin.
#pragma once

#include "languages/compile/common_includes.hpp"
#include "languages/compile/compilation.hpp"

namespace bullpen::languages {

enum class BuildKind : std::uint8_t {
    release,
    debug,     ///< unoptimised, with the source's own path for a debugger
    sanitized, ///< the same, with the address and undefined-behaviour sanitizers
};

class Compiler {
public:
    Compiler(InstallPaths paths, const sandbox::Protection& protection);

    /// Of the compiler, our flags, the SDK's headers and the sandbox.
    const std::string& hash() const { return hash_; }

    /// Returns a folder of the cache with the SDK's headers, strategy.hpp precompiled.
    /// `settings` are from `sdk_settings`.
    fs::path prepare_sdk(const std::string& settings) const;

    /// Makes plugin.so in the empty folder `draft`, unless the source is at fault.
    CompileResult compile(const Source& source, BuildKind build_kind, const fs::path& sdk,
                          const fs::path& draft) const;

    const Toolchain& toolchain() const { return toolchain_; }

private:
    std::optional<fs::path> precompile(const std::string& includes, const fs::path& sdk) const;

    InstallPaths paths_;
    Toolchain toolchain_;
    std::map<fs::path, std::string> headers_;
    std::string hash_;
    mutable CommonIncludes common_includes_;
};

} // namespace bullpen::languages
