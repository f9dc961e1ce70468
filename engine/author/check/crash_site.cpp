#include "author/check/crash_site.hpp"

#include "languages/compile/installation.hpp"
#include "players/position_player.hpp"
#include "sandbox/libraries.hpp"
#include "tournament/match/match.hpp"
#include "tournament/match/rounds.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <sstream>

namespace bullpen::author {
namespace {

constexpr std::string_view frame_mark = "bullpen-frame:";

/// Phrases in a sanitizer's report, and what they mean. The first phrase that is found is used.
constexpr std::array<std::pair<std::string_view, std::string_view>, 10> causes{{
    {"__n < this->size()", "an index is out of range"},
    {"!this->empty()", "it takes an item from an empty container"},
    {"stack-overflow", "the stack overflows: endless recursion, or a huge local array"},
    {"buffer-overflow", "it reads or writes outside an array"},
    {"buffer-underflow", "it reads or writes outside an array"},
    {"use-after-", "it uses memory that was freed or has gone out of scope"},
    {"double-free", "it frees the same memory twice"},
    {"AddressSanitizer: SEGV", "it follows a bad pointer"},
    {"AddressSanitizer: FPE", "division by zero"},
    {"AddressSanitizer: ABRT", "it aborts"},
}};

players::PlayerSetup sanitized(players::PlayerSetup setup, const fs::path& library,
                               Verdict verdict) {
    // Unoptimised code is slow, and reading the debug information counts as its time too.
    setup.limits.move_seconds = setup.limits.match_seconds = 10 + setup.limits.move_seconds;
    auto& policy = setup.setup.policy;
    policy = sandbox::with_sanitizers(std::move(policy));
    for (const fs::path& file : sandbox::libraries_in(library.parent_path())) {
        policy.readable.push_back(file);
    }
    // The sanitizers report line numbers only if they can also read the worker's program.
    policy.readable.emplace_back(setup.worker.arguments.front());
    const std::string format = fmt::format("stack_trace_format='{}%l %s'", frame_mark);
    std::vector<std::string>& environment = setup.worker.environment;
    environment.push_back("UBSAN_OPTIONS=print_stacktrace=1:" + format);
    // Newer GCCs look for uses after a return by default, which makes deep recursion very slow.
    environment.push_back(fmt::format(
        "ASAN_OPTIONS=detect_leaks=0:handle_segv=1:handle_sigbus=1:handle_sigfpe=1:handle_abort=1:"
        "handle_sigill=1:handle_sigtrap=1:detect_stack_use_after_return=0:"
        "max_allocation_size_mb={}:fast_unwind_on_malloc={:d}:{}",
        setup.limits.memory_mib, verdict != Verdict::error, format));
    if (verdict == Verdict::error) {
        environment.emplace_back("BULLPEN_FIND_THROW=1");
    }
#ifndef __SANITIZE_ADDRESS__ // Otherwise the worker is linked with the library already.
    environment.push_back("LD_PRELOAD=" + library.string());
#endif
    return setup;
}

/// Stops asking after the first crash, because the sanitizers are slow to write each report.
class UntilCrash : public referee::Player {
public:
    UntilCrash(players::PositionPlayer& player, Verdict verdict)
        : player_(player), verdict_(verdict) {}

    std::vector<referee::Reply> ask(std::span<const PackedHistory> positions) override {
        std::vector<referee::Reply> replies(positions.size(),
                                            referee::Failure{Verdict::abandoned, ""});
        for (std::size_t i = 0; i < positions.size() && !crashed_; ++i) {
            replies[i] = player_.ask(positions.subspan(i, 1)).front();
            const auto* failure = std::get_if<referee::Failure>(&replies[i]);
            crashed_ = failure != nullptr && failure->verdict == verdict_;
        }
        return replies;
    }

private:
    players::PositionPlayer& player_;
    Verdict verdict_;
    bool crashed_ = false;
};

/// Starts a worker, lets `ask` use it, and returns its output, including any sanitizer's report.
std::string report_of(const players::PlayerSetup& setup, Verdict verdict,
                      const std::function<void(referee::Player&)>& ask) {
    players::PositionPlayer player(setup);
    if (player.report().status == players::PlayerStatus::played) {
        UntilCrash until_crash(player, verdict);
        ask(until_crash);
    }
    return player.finish().output;
}

std::string cause_in(std::string_view report) {
    const auto line_from = [&](std::size_t at) {
        return std::string(report.substr(at, report.find('\n', at) - at));
    };
    constexpr std::string_view undefined = "runtime error: ";
    if (const std::size_t at = report.rfind(undefined); at != std::string::npos) {
        return line_from(at + undefined.size());
    }
    const std::size_t assertion = report.rfind("Assertion `"); // the C library's, from assert()
    if (assertion != std::string::npos) {
        return line_from(assertion);
    }
    const auto* known = std::ranges::find_if(
        causes, [&](const auto& cause) { return report.find(cause.first) != std::string::npos; });
    return std::string(known != causes.end() ? known->second : "the sanitizers stop it");
}

std::string line_of(const std::string& text, int number) {
    std::istringstream lines(text);
    std::string line;
    while (number > 0 && std::getline(lines, line)) {
        --number;
    }
    return number == 0 ? line : "";
}

std::optional<CrashSite> site_in(const std::string& report, const languages::Source& source,
                                 Verdict verdict) {
    const std::size_t stack = std::min(report.find(frame_mark), report.size());
    std::istringstream frames(report.substr(stack));
    for (std::string line; std::getline(frames, line) && line.starts_with(frame_mark);) {
        std::istringstream frame(line.substr(frame_mark.size()));
        int number = 0;
        std::string path;
        std::getline(frame >> number >> std::ws, path);
        const fs::path file =
            (source.folder / path).lexically_normal().lexically_relative(source.folder);
        if (number > 0 && source.files.contains(file)) {
            return CrashSite{file, number, line_of(source.files.at(file), number),
                             verdict == Verdict::error ? "the exception is thrown at this line"
                                                       : cause_in(report.substr(0, stack)),
                             verdict};
        }
    }
    return std::nullopt;
}

} // namespace

std::optional<CrashSite> find_crash_site(const entries::ResolvedEntry& resolved,
                                         const config::Settings& settings,
                                         const tournament::ReportedFault& crash,
                                         languages::Builder& builder) {
    const languages::Source& source = resolved.source;
    const Verdict verdict = crash.fault.verdict;
    if (source.language != languages::PluginKind::cpp &&
        (source.language != languages::PluginKind::c || verdict == Verdict::error)) {
        return std::nullopt;
    }
    const auto library =
        languages::library_of(builder.compiler().toolchain().program(), "libasan.so");
    if (!library) {
        return std::nullopt;
    }
    const entries::ResolvedEntry rebuilt{resolved.entry, source,
                                         builder.build(source, languages::BuildKind::sanitized)};
    const players::PlayerSetup setup = sanitized(
        tournament::make_player_setup(rebuilt, settings, crash.round, builder), *library, verdict);
    const auto alone = [&](referee::Player& player) { player.ask({&crash.fault.history, 1}); };
    // Some crashes depend on the state that earlier calls left, so they need the whole round.
    const auto whole_round = [&](referee::Player& player) {
        referee::walk(settings.rules, tournament::secrets_of(settings, crash.round),
                      settings.limits.guesses, player);
    };
    try {
        const std::optional<CrashSite> site =
            site_in(report_of(setup, verdict, alone), source, verdict);
        return site ? site : site_in(report_of(setup, verdict, whole_round), source, verdict);
    } catch (const std::runtime_error&) {
        return std::nullopt; // The sanitizers can't always start, for example under ulimit -v.
    }
}

} // namespace bullpen::author
