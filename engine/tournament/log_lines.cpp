#include "tournament/log_lines.hpp"

#include "support/text.hpp"
#include "support/version.hpp"
#include "tournament/match/rounds.hpp"

#include <fmt/ranges.h>

namespace bullpen::tournament {

void log_settings(const Log& log, const config::Config& config,
                  const sandbox::Protection& protection, int jobs) {
    const config::Settings& settings = config.settings;
    const sandbox::Limits& limits = settings.limits;
    log.info(fmt::format("Bullpen {} plays \"{}\" on {}", version(), settings.title,
                         counted(jobs, "job")));
    log.info(fmt::format("rules: {}; {}; {}; seed {}", settings.rules.description(),
                         describe_secrets(settings), counted(settings.rounds, "round"),
                         settings.seed));
    log.info(fmt::format("limits: {} a game, {} s a guess, {} s a match, {} MiB; sandbox: {}",
                         counted(limits.guesses, "guess"), limits.move_seconds,
                         limits.match_seconds, limits.memory_mib, describe(protection)));
    if (const auto warning = sandbox::sandbox_warning(settings.sandbox)) {
        log.warn(*warning);
    }
    if (!config.ignored_files.names.empty()) {
        log.notice(fmt::format("Left out, as they hold {}: {}",
                               config.programs.choice.nothing_to_play(),
                               fmt::join(config.ignored_files.names, ", ")));
    }
    if (config.ignored_files.has_programs) {
        log.notice(
            fmt::format("Some of them are programs, and {}", languages::how_to_admit_programs));
    }
    for (const config::Entry& entry : config.entries) {
        std::string options;
        for (const auto& [name, value] : entry.options) {
            options += fmt::format(", {}={}", name, value);
        }
        log.info(fmt::format("entry {}: {}{}", entry.name, entry.use, options));
    }
}

void log_match(const Log& log, const std::string& title, const MatchSummary& summary) {
    const auto& [name, player_report, score, faults, tree_hash, printed] = summary;
    if (player_report.status != players::PlayerStatus::played) {
        log.info(
            fmt::format("{}: {}: {}", title, name_of(player_report.status), player_report.reason));
        return;
    }
    log.info(fmt::format("{}: {} in {}, worst {}, {} unsolved, {:.3f} s of CPU, match {}", title,
                         counted(score.total(), "guess"), counted(score.games(), "game"),
                         score.worst(), score.unsolved(), player_report.cpu_seconds, name));
    for (const auto& [fault, round, command] : faults) {
        log.info(fmt::format("{}: {} in {}, after {}: {}{}", title, name_of(fault.verdict),
                             counted(fault.games, "game"), counted(fault.history.size(), "guess"),
                             fault.message, command.empty() ? "" : "; see it with: " + command));
    }
}

} // namespace bullpen::tournament
