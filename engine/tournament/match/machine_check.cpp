#include "tournament/match/machine_check.hpp"

#include "players/position_player.hpp"
#include "support/text.hpp"
#include "tournament/match/player_setup.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace bullpen::tournament {
namespace {

/// Enough for any starter, so that a config's tight limit isn't taken for the machine's fault.
constexpr int least_memory_mib = 64;
constexpr int least_program_memory_mib = 256;

/// It may not exist, as a language that a config adds has no starter.
fs::path known_good_strategy(const languages::Source& source, const InstallPaths& paths) {
    if (source.languages.contains(languages::PluginKind::library)) {
        return paths.strategies() / "sieve.so";
    }
    if (source.languages.empty()) {
        const std::vector<std::string>& extensions = source.program_language->extensions;
        return extensions.empty() ? fs::path() : paths.starters() / ("sieve" + extensions.front());
    }
    return paths.starters() /
           (source.language == languages::PluginKind::python ? "sieve.py" : "sieve.cpp");
}

std::optional<std::string> failure_to_guess(const players::PlayerSetup& player_setup) {
    players::PositionPlayer player(player_setup);
    if (player.report().status != players::PlayerStatus::played) {
        return player.report().reason;
    }
    const referee::Reply reply = player.ask(std::vector<PackedHistory>(1)).front();
    const auto* failure = std::get_if<referee::Failure>(&reply);
    return failure != nullptr ? std::optional(failure->message) : std::nullopt;
}

} // namespace

void require_working_machine(const config::Entry& entry, const config::Settings& settings,
                             const languages::Builder& builder) {
    const languages::Source source = config::source_of(entry);
    const fs::path file = known_good_strategy(source, builder.paths());
    if (source.languages.empty() && !fs::exists(file)) {
        return;
    }
    config::Settings plain{.sandbox = settings.sandbox};
    plain.limits.memory_mib =
        std::max(settings.limits.memory_mib,
                 source.languages.empty() ? least_program_memory_mib : least_memory_mib);
    languages::Builder quiet(builder.paths(), builder.protection());
    if (const auto failure = failure_to_guess(make_player_setup(
            {.path = file, .folder = "/", .programs = entry.programs}, plain, 1, quiet))) {
        throw std::runtime_error(fmt::format(
            "this machine can't play {}, as even Bullpen's own {} fails here: {}\n"
            "No result is stored for it. See docs/troubleshooting.md.",
            printable(entry.name), file.filename().string(), printable_lines(*failure)));
    }
}

} // namespace bullpen::tournament
