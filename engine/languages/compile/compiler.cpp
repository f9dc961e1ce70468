#include "languages/compile/compiler.hpp"

#include "languages/cache.hpp"
#include "languages/cache_limit.hpp"
#include "languages/compile/visual_studio.hpp"
#include "support/bytes.hpp"
#include "support/hash.hpp"
#include "support/text.hpp"

#include <fmt/ranges.h>

#include <algorithm>

namespace bullpen::languages {
namespace {

using Words = std::vector<std::string>;

Words operator+(Words first, const Words& second) {
    first.insert(first.end(), second.begin(), second.end());
    return first;
}

Words flavour_flags(BuildKind build_kind) {
    if (build_kind == BuildKind::release) {
        return {"-O2"};
    }
    const Words debug{"-O0", "-g"};
    return build_kind == BuildKind::debug
               ? debug
               : debug + Words{"-fsanitize=address,undefined", "-fno-sanitize-recover=all",
                               "-D_GLIBCXX_ASSERTIONS"};
}

Words compile_flags(PluginKind language, BuildKind build_kind) {
    return flavour_flags(build_kind) +
           Words{language == PluginKind::c ? "-std=gnu17" : "-std=gnu++20",
                 "-fPIC",
                 "-fvisibility=hidden",
                 "-Wall",
                 "-Wno-sign-compare",
                 "-fmax-errors=3"};
}

Words link_flags(BuildKind build_kind) {
    return flavour_flags(build_kind) + Words{"-Wl,--as-needed", "-Wl,-z,defs"};
}

struct Attempt {
    bool is_adapted; ///< from Visual Studio
    PluginKind dot_capital_c;
};

/// The likeliest way comes first. A program may have its own versions of Visual Studio's functions.
std::vector<Attempt> attempts_for(const Source& source, bool can_be_adapted) {
    const bool may_be_c = source.language == PluginKind::cpp &&
                          std::ranges::any_of(source.files, [](const auto& file) {
                              return may_be_c_or_cpp(file.first);
                          });
    std::vector<Attempt> attempts;
    for (const bool is_adapted : can_be_adapted ? std::vector{true, false} : std::vector{false}) {
        attempts.push_back({is_adapted, source.language});
        if (may_be_c) {
            attempts.push_back({is_adapted, PluginKind::c});
        }
    }
    return attempts;
}

} // namespace

Compiler::Compiler(InstallPaths paths, const sandbox::Protection& protection)
    : paths_(std::move(paths)), toolchain_(paths_, protection) {
    for (const fs::directory_entry& header : fs::directory_iterator(paths_.include() / "bullpen")) {
        headers_["bullpen" / header.path().filename()] = read_file(header, max_source_bytes);
    }
    for (const fs::directory_entry& header : fs::directory_iterator(paths_.windows_headers())) {
        headers_["windows" / header.path().filename()] = read_file(header, max_source_bytes);
    }
    headers_["windows/Windows.h"] = headers_["windows/windows.h"];
    const Words flags = compile_flags(PluginKind::cpp, BuildKind::release) +
                        compile_flags(PluginKind::c, BuildKind::sanitized) +
                        link_flags(BuildKind::release);
    hash_ = hex(hash_fields(
        {toolchain_.hash(), fmt::format("{}", fmt::join(flags, " ")), hash_files(headers_)}));
}

fs::path Compiler::prepare_sdk(const std::string& settings) const {
    std::map<fs::path, std::string> headers = headers_;
    headers.at("bullpen/plugin.h").insert(0, settings + "#line 1\n");
    return cached("sdk-" + hex(hash_fields({hash_, settings})), [&](const fs::path& draft) {
        write_files(draft, headers);
        // Through a file that includes it, as #pragma once does nothing in the main file.
        write_files(draft, {{"all.hpp", "#include <bullpen/strategy.hpp>\n"}});
        const sandbox::ToolRun done = toolchain_.run(
            compile_flags(PluginKind::cpp, BuildKind::release) +
                Words{"-I.", "-x", "c++-header", "all.hpp", "-o", "bullpen/strategy.hpp.gch"},
            draft, {draft});
        if (!done.succeeded) {
            toolchain_.require_working(draft);
            throw std::runtime_error(
                printable_lines(fmt::format("{} can't compile the SDK, which needs C++20:\n{}",
                                            toolchain_.program().string(), done.messages)));
        }
    });
}

std::optional<fs::path> Compiler::precompile(const std::string& includes,
                                             const fs::path& sdk) const {
    const std::string name(common_includes_file);
    const fs::path folder = cached(
        "includes-" + hex(hash_fields({sdk.native(), includes})), [&](const fs::path& draft) {
            // After a declaration, GCC reads the SDK's text and not its precompiled form.
            write_files(draft, {{name, "static_assert(true);\n" + includes}});
            const sandbox::ToolRun done = toolchain_.run(
                compile_flags(PluginKind::cpp, BuildKind::release) +
                    Words{"-I" + sdk.string(), "-x", "c++-header", name, "-o", name + ".gch"},
                draft, {sdk});
            // A header that warns must warn each source that includes it.
            if (!done.succeeded || !done.messages.empty()) {
                fs::remove(draft / (name + ".gch"));
            }
        });
    return fs::exists(folder / (name + ".gch")) ? std::optional(folder / name) : std::nullopt;
}

CompileResult Compiler::compile(const Source& source, BuildKind build_kind, const fs::path& sdk,
                                const fs::path& draft) const {
    std::optional<fs::path> common_includes =
        build_kind == BuildKind::release
            ? common_includes_.header_for(
                  source, [&](const std::string& includes) { return precompile(includes, sdk); })
            : std::nullopt;
    if (common_includes && !hold_cached_folder(common_includes->parent_path())) {
        common_includes.reset(); // the cache has dropped it since it was made
    }
    const std::optional<Source> adapted = adapted_from_visual_studio(source, headers_);
    const auto attempt = [&](const Attempt& how, double cpu_seconds) {
        const Source& files = how.is_adapted ? *adapted : source;
        const auto flags_for = [&](PluginKind language) {
            return compile_flags(language, build_kind) +
                   (how.is_adapted ? visual_studio_flags(language, sdk) : Words{});
        };
        const TemporaryFolder copy(draft);
        write_files(copy.path(), files.files);
        const Words paths = build_kind == BuildKind::release
                                ? Words{}
                                : Words{fmt::format("-fdebug-prefix-map={}={}",
                                                    copy.path().string(), source.folder.string())};
        const CompileFlags flags{.c = flags_for(PluginKind::c) + paths,
                                 .cpp = flags_for(PluginKind::cpp) + paths,
                                 .link = link_flags(build_kind),
                                 .dot_capital_c_is_cpp = how.dot_capital_c == PluginKind::cpp,
                                 .common_includes =
                                     how.is_adapted ? std::nullopt : common_includes};
        CompileResult done = compile_and_link(files, toolchain_, flags, sdk, copy.path(),
                                              draft / "plugin.so", cpu_seconds);
        if (done.any_step_failed) {
            toolchain_.require_working(draft);
        }
        return done;
    };
    std::optional<CompileResult> first;
    double cpu_seconds_left = compile_seconds;
    for (const Attempt& how : attempts_for(source, adapted.has_value())) {
        CompileResult done = attempt(how, cpu_seconds_left);
        if (!done.failure) {
            return done;
        }
        cpu_seconds_left -= done.cpu_seconds;
        first = first.value_or(done);
    }
    return *first;
}

} // namespace bullpen::languages
