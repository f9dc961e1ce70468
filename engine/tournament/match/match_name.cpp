#include "tournament/match/match_name.hpp"

#include "entries/resolved_entry.hpp"
#include "support/bytes.hpp"
#include "tournament/match/rounds.hpp"

#include <fmt/ranges.h>

namespace bullpen::tournament {
namespace {

/// Raise it with any change to the referee, the worker or the random streams that could change a
/// match. Every stored match is then played again.
constexpr std::string_view referee_version = "4";

/// A hash of what all the matches of a tournament share. The secrets' counts change no game, so
/// they are left out.
std::string conditions_of(const config::Settings& settings, const sandbox::Protection& protection) {
    const auto& [guesses, move_seconds, match_seconds, memory_mib] = settings.limits;
    std::string secrets =
        fmt::format("{} {} ", settings.secrets.index(), games_per_round(settings));
    if (const auto* list = listed_secrets(settings.secrets)) {
        for (const CodeId secret : *list) {
            settings.rules.put_code(secrets, secret);
        }
    }
    return hex(
        hash_fields({referee_version, settings.seed, secrets, hex(settings.rules.fingerprint()),
                     fmt::format("{} {} {} {}", guesses, move_seconds, match_seconds, memory_mib),
                     fmt::format("{} {}", protection.landlock, protection.seccomp)}));
}

} // namespace

Fingerprint fingerprint_of(const config::Entry& entry, languages::Builder& builder) {
    std::string options;
    for (const auto& [name, value] : entry.options) {
        put_text(options, name);
        put_text(options, value);
    }
    // These decide how a program is talked to, and whether it may be copied.
    const auto& [input, reply, guess, symbols, copy] = entry.programs.console;
    put(options, hash_fields({input, reply, guess, fmt::format("{} {}", symbols, copy)}));
    std::string files;
    for (const fs::path& file : entries::files_of(entry)) {
        put_text(files, file.native());
        put(files, hash_file(entry.folder / file));
    }
    const std::string plugin = builder.hash(entries::source_of(entry));
    return {plugin, hex(hash_fields({plugin, options, files,
                                     players::withheld_names.at(
                                         std::size_t(entry.submission_rules.withheld))}))};
}

std::string match_name(const config::Settings& settings, const sandbox::Protection& protection,
                       const Fingerprint& entry, int round) {
    return hex(
        hash_fields({conditions_of(settings, protection), entry.whole, std::to_string(round)}));
}

} // namespace bullpen::tournament
