#include "cli/whole_trees.hpp"

#include "entries/selection.hpp"
#include "languages/cache.hpp"
#include "support/text.hpp"
#include "tournament/match/find_or_play.hpp"
#include "tournament/match/rounds.hpp"

#include <fmt/format.h>

namespace bullpen::cli {

WholeTrees::WholeTrees(const config::Selection& selection, ListedSecrets listed, int round_to_play)
    : config(entries::select_named(selection, own_install_paths())),
      builder(own_install_paths(), sandbox::protection_for(config.settings.sandbox)),
      round(round_to_play) {
    config::Secrets& secrets = config.settings.secrets;
    if (!config.settings.rules.can_be_listed()) {
        if (std::holds_alternative<config::Sample>(secrets)) {
            secrets = tournament::secrets_of(config.settings, round);
        }
    } else if (listed == ListedSecrets::ignore) {
        secrets = config::AllSecrets();
    } else if (std::holds_alternative<config::Sample>(secrets)) {
        bar.tell("This counts all the secrets, and not only the config's sample.");
        secrets = config::AllSecrets();
    }
    if (const auto warning = sandbox::sandbox_warning(config.settings.sandbox)) {
        bar.tell("warning: " + *warning);
    }
}

tournament::Match WholeTrees::play(const config::Entry& entry, CachedMatches cached) {
    std::atomic<std::size_t> ended = 0;
    const auto games = double(tournament::games_per_round(config.settings));
    const tournament::MatchPlan plan{
        .entry = entry,
        .settings = config.settings,
        .round = round,
        .games_ended = [&](std::size_t more) { bar.show(double(ended += more) / games); },
        .warn = [&](const std::string& warning) { bar.tell("warning: " + printable(warning)); }};
    tournament::Match match =
        cached == CachedMatches::none
            ? find_or_play(plan, builder).match
            : find_or_play(plan, builder,
                           tournament::MatchLookup{
                               tournament::MatchStore(languages::cache_folder() / "reviews"),
                               tournament::fingerprint_of(entry, builder),
                               cached == CachedMatches::replace})
                  .match;
    bar.clear();
    tournament::require_played(entry.name, match.player_report);
    if (!config.settings.rules.can_be_listed()) {
        bar.tell(fmt::format("This game is too large to list, so {} played only the config's {}.",
                             printable(entry.name), counted(std::size_t(games), "secret")));
    }
    if (match.trees.size() > 1) {
        throw std::runtime_error(printable(entry.name) +
                                 " has no single tree: its games were played apart, and it gave "
                                 "different replies in the same position");
    }
    if (!match.player_report.repeats) {
        bar.tell("warning: the play of " + printable(entry.name) +
                 " doesn't repeat, so this is only one of the trees that it plays");
    } else if (match.player_report.drew_random) {
        bar.tell(fmt::format("{} uses random numbers, so this is its tree in round {}.",
                             printable(entry.name), round));
    }
    return match;
}

} // namespace bullpen::cli
