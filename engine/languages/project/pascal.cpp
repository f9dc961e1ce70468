#include "languages/project/project.hpp"
#include "support/text.hpp"

#include <re2/re2.h>

#include <algorithm>

namespace bullpen::languages {
namespace {

/// What console programs take from Delphi's unit of this name. A match needs none of it.
constexpr const char* windows_unit = R"(unit Windows;
interface
const CP_UTF8 = 65001;
function SetConsoleCP(page: Cardinal): Boolean;
function SetConsoleOutputCP(page: Cardinal): Boolean;
procedure Sleep(milliseconds: Cardinal);
implementation
function SetConsoleCP(page: Cardinal): Boolean; begin SetConsoleCP := True end;
function SetConsoleOutputCP(page: Cardinal): Boolean; begin SetConsoleOutputCP := True end;
procedure Sleep(milliseconds: Cardinal); begin end;
end.
)";

bool is_for_delphi(const fs::path& name, const std::string& text) {
    static const RE2 console(R"((?i)\{\$apptype\s)", RE2::Latin1);
    static const RE2 sets_result(R"((?i)\bresult\s*:=)", RE2::Latin1);
    static const RE2 declares_result(R"((?i)\bresult\s*(,[\w\s,]*)?:[^=])", RE2::Latin1);
    return lower_case(name.extension()) == ".dpr" || RE2::PartialMatch(text, console) ||
           (RE2::PartialMatch(text, sets_result) && !RE2::PartialMatch(text, declares_result));
}

} // namespace

void arrange_pascal(Project& project) {
    static const RE2 mode(R"((?i)\{\$mode\s)", RE2::Latin1);
    static const RE2 only_for_windows(R"((?i)\{\$(apptype\s+\w+|r\s+\S+\.res)\s*\})", RE2::Latin1);
    static const RE2 unit_scope(R"((?i)\b(?:System|Winapi)\.(SysUtils|Classes|Math|StrUtils|)"
                                R"(DateUtils|Types|Variants|Character|Generics|Windows)\b)",
                                RE2::Latin1);
    FileMap& files = project.source.files;
    const bool is_delphi = std::ranges::any_of(
        project.sources, [&](const fs::path& name) { return is_for_delphi(name, files.at(name)); });
    for (const fs::path& name : project.sources) {
        std::string& text = files.at(name);
        if (is_delphi) {
            RE2::GlobalReplace(&text, only_for_windows, "");
            RE2::GlobalReplace(&text, unit_scope, R"(\1)");
            text.insert(0, RE2::PartialMatch(text, mode) ? "" : "{$mode delphi}");
        }
        // However `uses` spells a unit, Free Pascal also looks for it in lower case.
        files.try_emplace(name.parent_path() / lower_case(name.filename()), text);
    }
    if (is_delphi) {
        files.try_emplace("windows.pas", windows_unit);
    }
}

} // namespace bullpen::languages
