// From a strategy in any language to a plugin or a program, compiling only what the cache lacks.
#pragma once

#include "languages/built_entry.hpp"
#include "languages/compile/compiler.hpp"

#include <functional>
#include <mutex>

namespace bullpen::languages {

/// Our starter in the source's language. It may not exist, as some languages have none.
fs::path starter_file(const Source& source, const InstallPaths& paths);

/// Safe to use from several threads. Throws only if our own starter can't be built either. What a
/// thread has built stays in the cache until that thread builds another entry, so play it first.
class Builder {
public:
    /// Told of each compilation, before it starts.
    using Announce = std::function<void(const std::string&)>;

    Builder(InstallPaths paths, const sandbox::Protection& protection, Announce announce = {});

    const InstallPaths& paths() const { return paths_; }
    const sandbox::Protection& protection() const { return protection_; }

    /// Of all that decides the plugin. Compiles nothing.
    std::string hash(const Source& source);
    BuiltEntry build(const Source& source, BuildKind build_kind = BuildKind::release);

    /// Whether it is a built library, or the compiler finds a strategy in it, even a broken one.
    bool has_native_strategy(const Source& source);

    /// Looked for when first needed, so a tournament of built plugins needs none.
    const Compiler& compiler();

private:
    bool has_plugin(const Source& source);
    BuiltEntry build_python(const Source& source);
    BuiltEntry build_with_compiler(const Source& source, BuildKind build_kind);
    void announce(const Source& source, const std::string& how) const;
    const std::string& interpreter_hash();
    /// Returns the cache's folder with the outcome, and with the plugin if there is one.
    fs::path compile(const Source& source, BuildKind build_kind);
    fs::path sdk(const Source& source);

    InstallPaths paths_;
    sandbox::Protection protection_;
    Announce announce_;
    std::mutex mutex_;
    std::optional<Compiler> compiler_;
    std::optional<std::string> python_hash_;
};

} // namespace bullpen::languages
