#include "players/program/error_reports.hpp"

#include <fmt/ranges.h>
#include <re2/re2.h>

#include <algorithm>
#include <array>
#include <vector>

namespace bullpen::players {
namespace {

constexpr std::string_view cpp_exception = "terminate called ";

/// Each matches a whole report, and its one group is the part that names the error.
const RE2& error_report() {
    constexpr std::array patterns{
        // Python
        R"(Traceback \(most recent call last\):\n(?:[ \t].*\n)*(.*))",
        // Java, JavaScript and C#, with the calls below it
        R"(((?:Exception in thread .*|[\w.$]*(?:Exception|Error|Throwable)\b.*))(?:\n[ \t]+(?:at|\.\.\.) .*)+)",
        // An exception that is printed with the name of its class
        R"((\b[A-Za-z][\w.$]*(?:Exception|Error)(?:: |\().*))",
        // C and C++
        R"((terminate called .*(?:\n +what\(\):.*)?))",
        R"((Assertion .* failed.*))",
        // Rust, whose message may be on the next line, and Go
        R"(thread '.*' .*(panicked at (?:.*:\n)?.*)(?:\n +(?:left|right): .*)*)",
        R"((?m:^)(panic: .*)(?s:.*\ngoroutine \d.*)?)",
        // Pascal
        R"((Runtime error \d+ at .*)(?:\n +\$.*)*)",
        R"(An unhandled exception occurred at .*\n(.*)(?:\n +\$.*)*)",
    };
    static const RE2 report(fmt::format("{}", fmt::join(patterns, "|")), RE2::Latin1);
    return report;
}

/// The error of the first report, on one line.
std::string reported_error(const std::string& output) {
    constexpr std::size_t most_bytes = 300;
    std::vector<re2::StringPiece> groups(1 + error_report().NumberOfCapturingGroups());
    if (!error_report().Match(output, 0, output.size(), RE2::UNANCHORED, groups.data(),
                              int(groups.size()))) {
        return "";
    }
    std::string error;
    for (std::size_t group = 1; group < groups.size(); ++group) {
        error.append(groups[group].begin(), groups[group].end());
    }
    std::ranges::replace(error, '\n', ' ');
    return error.substr(0, most_bytes);
}

} // namespace

std::string without_error_reports(std::string text) {
    RE2::GlobalReplace(&text, error_report(), "");
    return text;
}

void add_reported_error(referee::Failure& failure, const std::string& output) {
    const std::string error = reported_error(output);
    if (failure.verdict == Verdict::crash && error.starts_with(cpp_exception)) {
        failure = {Verdict::error, "ended with an uncaught exception"};
    }
    if (!error.empty()) {
        failure.message += ": " + error;
    }
}

} // namespace bullpen::players
