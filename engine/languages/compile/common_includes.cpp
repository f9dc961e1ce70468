#include "languages/compile/common_includes.hpp"

#include <re2/re2.h>

namespace bullpen::languages {
namespace {

// Precompiling costs about as much as it saves on this many sources.
constexpr int sources_before_precompiling = 5;
// Each takes about 40 MB in the cache.
constexpr int most_precompiled_headers = 8;

} // namespace

std::string leading_includes(std::string_view text) {
    // A backslash can join two lines, so a comment that has one ends the search.
    static const RE2 next_include(R"((?:\s|//[^\\\r\n]*\r?\n|/\*(?:[^*\\]|\*+[^*/\\])*\*+/)*)"
                                  R"(#include[ \t]*<((?:\w+/)?[\w+]+(?:\.h|\.hpp)?)>)"
                                  R"([ \t]*(?://[^\\\r\n]*)?\r?\n)",
                                  RE2::Latin1);
    re2::StringPiece rest(text.data(), text.size());
    std::string lines;
    for (std::string name; RE2::Consume(&rest, next_include, &name);) {
        lines += "#include <" + name + ">\n";
    }
    return lines;
}

std::optional<fs::path> CommonIncludes::header_for(const Source& source,
                                                   const Precompile& precompile) {
    // Any other file of the source's could take the place of a standard header.
    if (source.files.size() != 1 ||
        plugin_kind_of(source.files.begin()->first) != PluginKind::cpp) {
        return std::nullopt;
    }
    const std::string lines = leading_includes(source.files.begin()->second);
    if (lines.empty() || lines == "#include <bullpen/strategy.hpp>\n") {
        return std::nullopt; // The SDK is precompiled already.
    }
    std::unique_lock lock(mutex_);
    Use& use = uses_[{sdk_settings(source), lines}];
    if (++use.sources == sources_before_precompiling && precompiled_ < most_precompiled_headers) {
        ++precompiled_;
        lock.unlock(); // Other threads go on without the header meanwhile.
        std::optional<fs::path> header = precompile(lines);
        lock.lock();
        use.header = std::move(header);
    }
    return use.header;
}

} // namespace bullpen::languages
