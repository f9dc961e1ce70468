#include "author/check/wrong_language.hpp"

#include "entries/resolved_entry.hpp"
#include "support/text.hpp"

#include <re2/re2.h>

#include <algorithm>
#include <array>

namespace bullpen::author {
namespace {

/// A language, and how a line begins that hardly any language below it has. C has no row, because
/// C++ takes nearly all of it.
constexpr std::array<std::pair<std::string_view, std::string_view>, 7> typical_lines{{
    {"cpp", R"(#\s*include\s*[<"]|using namespace |BULLPEN_STRATEGY|int main\s*\()"},
    {"java", R"(import java\.|public (static |final )?(void|class) |System\.out\.)"},
    {"go", R"(package main\s*$|func main\()"},
    {"rust", R"(fn main\(|use std::)"},
    {"pascal", R"((?i:program \w+.*;|end\.\s*$))"},
    {"javascript", R"(console\.log\(|(const|let|var) .*= *require\(|function \w+\(.*\{)"},
    {"python", R"(def \w+\(.*:|(from [\w.]+ )?import [\w., *]+\s*$|print\(.*\)\s*$|)"
               R"((while|for|if) [^;{]*:\s*$)"},
}};

bool has_line(const std::string& text, std::string_view start) {
    const std::string after_mark_and_indent = R"((?m)^(?:\xef\xbb\xbf)?[ \t]*(?:)";
    return RE2::PartialMatch(text,
                             RE2(after_mark_and_indent + std::string(start) + ')', RE2::Latin1));
}

/// Empty if the text may well be in the language `named`, or looks like no other.
std::string_view other_language_of(const std::string& text, const std::string& named) {
    if (named == "c" && has_line(text, R"(#include <(iostream|vector|string|\S+\.hpp)>)")) {
        return "cpp";
    }
    const auto fits = [&](const auto& row) { return has_line(text, row.second); };
    const auto* own = std::ranges::find(typical_lines, named == "c" ? "cpp" : named,
                                        [](const auto& row) { return row.first; });

    const auto* likeliest = std::ranges::find_if(typical_lines, fits);
    return own == typical_lines.end() || likeliest == typical_lines.end() || fits(*own)
               ? ""
               : likeliest->first;
}

} // namespace

std::optional<WrongLanguage> find_wrong_language(const config::Entry& entry) {
    languages::Source source = entries::source_of(entry);
    const languages::LanguageChoice& choice = entry.programs.choice;
    std::erase_if(source.files, [&](const auto& file) {
        return source.provided.contains(file.first) || !choice.is_code(file.first);
    });
    if (source.files.size() != 1) {
        return std::nullopt;
    }
    const auto& [file, text] = *source.files.begin();
    const languages::Language* named =
        languages::language_with_extension(lower_case(file.extension()), *choice.table);
    const std::string_view other = named == nullptr ? "" : other_language_of(text, named->name);
    const languages::Language* written =
        other.empty() ? nullptr : languages::find_language(std::string(other), *choice.table);
    if (written == nullptr || written->extensions.empty()) {
        return std::nullopt;
    }
    const bool is_taken = entry.submission_rules.allows(*written) && choice.admits(*written);
    return WrongLanguage{file, named->title, written->title,
                         is_taken ? written->extensions.front() : ""};
}

} // namespace bullpen::author
