#include "languages/compile/visual_studio.hpp"

#include "languages/compile/link_plan.hpp"
#include "support/text.hpp"

#include <re2/re2.h>

#include <algorithm>

namespace bullpen::languages {
namespace {

/// Each way to name one of the files in an #include, by its spelling in lower case.
using Spellings = std::multimap<std::string, std::string>;

Spellings spellings_of(const FileMap& files, const FileMap& sdk_headers) {
    Spellings spellings;
    for (const auto& [name, text] : files) {
        for (std::string rest = name;; rest.erase(0, rest.find('/') + 1)) {
            spellings.emplace(lower_case(rest), rest);
            if (rest.find('/') == std::string::npos) {
                break;
            }
        }
    }
    for (const auto& [name, text] : sdk_headers) {
        if (name.parent_path() == "windows") {
            spellings.emplace(lower_case(name.filename()), name.filename());
        }
    }
    return spellings;
}

std::string name_on_linux(std::string name, bool is_system, const Spellings& spellings) {
    std::ranges::replace(name, '\\', '/');
    const auto [first, last] = spellings.equal_range(lower_case(name));
    if (first == last) {
        return is_system && name.find('/') == std::string::npos ? lower_case(name) : name;
    }
    const bool is_exact =
        std::any_of(first, last, [&](const auto& spelling) { return spelling.second == name; });
    return is_exact ? name : first->second;
}

/// Windows ignores letter case in a file's name, and takes a backslash for a slash.
std::string with_includes_for_linux(const std::string& text, const Spellings& spellings) {
    static const RE2 include(R"(#[ \t]*include[ \t]*([<"])([^>"\n]+))", RE2::Latin1);
    std::string result = text;
    re2::StringPiece rest(text);
    re2::StringPiece name;
    for (std::string mark; RE2::FindAndConsume(&rest, include, &mark, &name);) {
        result.replace(name.data() - text.data(), name.size(),
                       name_on_linux(std::string(name), mark == "<", spellings));
    }
    return result;
}

} // namespace

std::optional<Source> adapted_from_visual_studio(const Source& source, const FileMap& sdk_headers) {
    static const RE2 habit(
        R"(\b((\w*scanf|\w*printf|str\w+|mem\w+|gets|fopen|localtime|rand|_itoa)_s|_?itoa|)"
        R"(__int(8|16|32|64)|_countof|_?stricmp|_?strrev|_tmain|errno_t|__cdecl|__forceinline)\b)",
        RE2::Latin1);
    static const RE2 void_main(R"(\bvoid(\s+(_t)?main\s*\())", RE2::Latin1);
    static const RE2 renames_main(R"(#\s*define\s+main\b)", RE2::Latin1);
    const auto any_code = [&](const auto& test) {
        return std::ranges::any_of(source.files, [&](const auto& file) {
            return (is_source(file.first) || is_header(file.first)) && test(file.second);
        });
    };
    const auto mentions = [&](const RE2& pattern) {
        return any_code([&](const std::string& text) { return RE2::PartialMatch(text, pattern); });
    };
    if (!source.may_be_program || any_code(may_be_strategy)) {
        return std::nullopt;
    }
    const Spellings spellings = spellings_of(source.files, sdk_headers);
    // Only the real main may end without returning its int.
    const bool keeps_void_main = mentions(renames_main);
    Source adapted = source;
    for (auto& [name, text] : adapted.files) {
        if (is_source(name) || is_header(name)) {
            text = with_includes_for_linux(text, spellings);
        }
        if (plugin_kind_of(name) == PluginKind::cpp && !keeps_void_main) {
            RE2::GlobalReplace(&text, void_main, R"(int \1)");
        }
    }
    return adapted.files != source.files || mentions(habit) ? std::optional(adapted) : std::nullopt;
}

std::vector<std::string> visual_studio_flags(PluginKind language, const fs::path& sdk) {
    std::vector<std::string> flags{"-include", sdk / "windows/visual_studio.h",
                                   "-Wno-unknown-pragmas"};
    if (language == PluginKind::cpp) {
        flags.emplace_back("-fpermissive"); // for a "return;" in what was void main
    }
    return flags;
}

} // namespace bullpen::languages
