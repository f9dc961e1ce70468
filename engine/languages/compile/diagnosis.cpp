#include "languages/compile/diagnosis.hpp"

#include "languages/compile/toolchain.hpp"
#include "support/text.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <sstream>

namespace bullpen::languages {
namespace {

/// Words in an error, in lower case, and what to change.
constexpr std::array<std::pair<std::string_view, std::string_view>, 12> windows_only{{
    {"conio.h", "conio.h exists only on Windows; remove it, with the calls of getch and the like, "
                "as a strategy reads no keys"},
    {"windows.h", "windows.h exists only on Windows; remove it, with the calls of Sleep, "
                  "SetConsoleOutputCP and the like, as a strategy needs no console"},
    {" tchar.h", "tchar.h exists only on Windows; remove it, and use char"},
    {" direct.h", "direct.h exists only on Windows; remove it, and use <filesystem>"},
    {" process.h", "process.h exists only on Windows; remove it"},
    {" io.h", "io.h exists only on Windows; remove it, and use <fstream>"},
    {" dos.h", "dos.h exists only on Windows; remove it"},
    {" intrin.h", "intrin.h exists only on Windows; use <bit> in its place"},
    {"stdafx.h: no such", "stdafx.h belongs to Visual Studio; remove the line that includes it"},
    {" pch.h: no such", "pch.h belongs to Visual Studio; remove the line that includes it"},
    {"_s' was not declared", "functions such as scanf_s exist only on Windows; use the standard "
                             "one, without _s"},
    {"'__int64'", "__int64 exists only on Windows; write long long"},
}};

bool holds(std::string_view text, std::string_view words) {
    return text.find(words) != std::string::npos;
}

std::string first_error(const std::string& messages) {
    std::istringstream lines(messages);
    for (std::string line; std::getline(lines, line);) {
        if (const auto at = line.find("undefined reference"); at != std::string::npos) {
            return line.substr(at);
        }
        if (holds(line, "error: ") || holds(line, "Error: ") ||
            holds(line, "multiple definition")) {
            return line;
        }
    }
    return messages.substr(0, messages.find('\n'));
}

std::optional<std::string> limit_in(const std::string& messages) {
    if (compiler_timed_out(messages)) {
        return fmt::format("the compiler needed more than {} s", compile_seconds);
    }
    if (holds(messages, "out of memory") || holds(messages, "memory exhausted")) {
        return fmt::format("the compiler needed more than {} MiB of memory", compile_memory_mib());
    }
    if (holds(messages, "File size limit exceeded")) {
        return fmt::format("the compiler wrote more than {} MiB", compile_file_mib);
    }
    return std::nullopt;
}

std::string advice_on_missing_file(std::string error, const Source& source) {
    std::ranges::replace(error, '\\', '/');
    for (const auto& [name, text] : source.files) {
        const std::string end = lower_case(name.filename().string()) + ": no such file";
        if (holds(error, ' ' + end) || holds(error, '/' + end)) {
            return fmt::format("its file is {}; on Linux, letter case matters, and a path is "
                               "written with /",
                               name.string());
        }
    }
    return fmt::format(
        "only the system's headers and its own files are in reach{}",
        source.may_name_folder ? "; for a strategy in several files, name their folder" : "");
}

std::string advice_on(const std::string& error, const Source& source) {
    const std::string lower = lower_case(error);
    // Not the name of the file that the error is in.
    const std::string cause = lower.substr(std::min(lower.find("error:"), lower.size()));
    for (const auto& [words, advice] : windows_only) {
        if (holds(cause, words)) {
            return std::string(advice);
        }
    }
    if (source.withholds_score && holds(cause, "'score'")) {
        return "this assignment withholds score; write that function yourself";
    }
    if (error.starts_with("undefined reference")) {
        return source.may_name_folder ? "for a strategy in several files, name their folder"
                                      : "it is declared, but none of its files defines it";
    }
    if (holds(error, "multiple definition")) {
        return "keep only one of the two, or mark it inline if it is in a header";
    }
    const bool is_out_of_reach = holds(error, "Permission denied") ||
                                 holds(error, "No such file") || holds(error, "file not found");
    return is_out_of_reach ? advice_on_missing_file(lower, source) : "";
}

} // namespace

std::string diagnose_compilation(const std::string& messages, const Source& source) {
    if (const auto limit = limit_in(messages)) {
        return *limit;
    }
    const std::string error = first_error(messages);
    if (holds(error, "/bullpen/") && holds(error, "No such file")) {
        return "a .c file includes the C++ SDK; rename it to .cpp";
    }
    const std::string advice = advice_on(error, source);
    return advice.empty() ? error : fmt::format("{} ({})", error, advice);
}

bool compiler_timed_out(const std::string& messages) {
    return holds(messages, "CPU time limit exceeded");
}

bool reached_a_limit(const std::string& messages) {
    // Not words that the compiler only quotes from the source.
    const std::string error = first_error(messages);
    return limit_in(error) || holds(error, "Killed signal");
}

std::vector<std::string> flags_for_own_names(const std::string& messages) {
    std::vector<std::string> flags;
    if (holds(messages, "ambiguous") && holds(messages, "bullpen::score")) {
        flags.emplace_back("-DBULLPEN_OWN_SCORE");
    }
    if (holds(messages, "ambiguous") &&
        (holds(messages, "bullpen::marks") || holds(messages, "bullpen::Marks"))) {
        flags.emplace_back("-DBULLPEN_OWN_MARKS");
    }
    return flags;
}

std::string several_strategies_message(const std::vector<fs::path>& strategies) {
    const std::vector<std::string> names(strategies.begin(), strategies.end());
    return fmt::format("{} each define a strategy; keep only one of them",
                       fmt::join(names, " and "));
}

std::string too_large(std::string_view what, int limit_mib) {
    return fmt::format("{} more than the limit of {} MiB; give a large array no initial values, "
                       "and fill it when the strategy runs",
                       what, limit_mib);
}

} // namespace bullpen::languages
