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

void require_working_machine(const entries::ResolvedEntry& resolved,
                             const config::Settings& settings, const languages::Builder& builder) {
    const auto& [entry, source, built] = resolved;
    const fs::path file = source.languages.contains(languages::PluginKind::library)
                              ? builder.paths().strategies() / "sieve.so"
                              : starter_file(source, builder.paths());
    if (source.languages.empty() && !fs::exists(file)) {
        return;
    }
    config::Settings plain{.sandbox = settings.sandbox};
    plain.limits.memory_mib =
        std::max(settings.limits.memory_mib,
                 source.languages.empty() ? least_program_memory_mib : least_memory_mib);
    languages::Builder quiet(builder.paths(), builder.protection());
    const config::Entry known_good{.path = file, .folder = "/", .programs = entry.programs};
    if (const auto failure = failure_to_guess(
            make_player_setup(entries::resolve(known_good, plain.rules, quiet), plain, 1, quiet))) {
        throw std::runtime_error(fmt::format(
            "this machine can't play {}, as even Bullpen's own {} fails here: {}\n"
            "No result is stored for it. See docs/troubleshooting.md.",
            printable(entry.name), file.filename().string(), printable_lines(*failure)));
    }
}

} // namespace bullpen::tournament
