#include "author/solve/opponent.hpp"

#include "support/errors.hpp"
#include "support/text.hpp"
#include "tournament/play_rounds.hpp"

#include <fmt/format.h>

namespace bullpen::author {

Opponent play_opponent(const config::Config& config, const InstallPaths& paths,
                       const std::function<void(const std::string&)>& warn) {
    const config::Settings& settings = config.settings;
    const config::Entry& entry = config.entries.front();
    if (const auto warning = sandbox::sandbox_warning(settings.sandbox)) {
        warn(*warning);
    }
    languages::Builder builder(paths, sandbox::protection_for(settings.sandbox));
    const tournament::EntryRounds played =
        tournament::play_rounds(config, {&entry}, builder,
                                {.warn = [&](const std::string& text) { warn(printable(text)); }})
            .front();
    Opponent opponent{entry.name, {}};
    for (const tournament::MatchSummary& round : played.rounds) {
        tournament::require_played(entry.name, round.player_report);
        opponent.score += round.score;
    }
    if (opponent.score.games() > max_counted_games) {
        throw UsageError(fmt::format(
            "{} plays more games in all its rounds than the limit of {}; lower \"rounds\"",
            printable(entry.name), max_counted_games));
    }
    if (played.record().varies()) {
        warn(fmt::format(
            "{} is random, so this is the best reply to its {}, and not to its true chances",
            printable(entry.name), counted(settings.rounds, "round")));
    }
    if (opponent.score.unsolved() > 0) {
        warn(fmt::format("{} leaves {} unsolved; `bullpen check` says why", printable(entry.name),
                         counted(opponent.score.unsolved(), "game")));
    }
    return opponent;
}

} // namespace bullpen::author
