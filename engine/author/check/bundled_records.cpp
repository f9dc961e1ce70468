#include "author/check/bundled_records.hpp"

#include "entries/find_entry.hpp"
#include "languages/cache.hpp"
#include "tournament/play_rounds.hpp"

#include <algorithm>

namespace bullpen::author {

BundledRecords play_bundled_strategies(const config::Entry& own, const config::Settings& settings,
                                       languages::Builder& builder) {
    config::Config config{.settings = settings};
    config.settings.limits.match_seconds =
        std::min(settings.limits.match_seconds, bundled_strategy_seconds);
    const InstallPaths& paths = builder.paths();
    for (const std::string& name : entries::bundled_players(paths, settings.rules)) {
        config::Entry entry = entries::find_entry(name, paths.strategies(), paths);
        if (entry.path != own.path || !own.options.empty()) {
            entry.name += entry.name == own.name ? " (bundled)" : "";
            config.entries.push_back(std::move(entry));
        }
    }
    std::vector<const config::Entry*> rivals;
    rivals.reserve(config.entries.size());
    for (const config::Entry& entry : config.entries) {
        rivals.push_back(&entry);
    }
    const auto met_timeout = [](const tournament::MatchSummary& round) {
        return round.score.verdicts.contains(Verdict::timeout);
    };
    const auto is_quick = [&](const tournament::MatchSummary& first, int rounds) {
        return !met_timeout(first) &&
               first.player_report.cpu_seconds * rounds <= bundled_strategy_seconds;
    };
    const tournament::MatchStore store(languages::cache_folder() / "rivals");
    BundledRecords bundled;
    for (const tournament::EntryRounds& rival : tournament::play_rounds(
             config, rivals, builder,
             {.store = &store, .jobs = sandbox::available_cores(), .should_go_on = is_quick})) {
        if (!rival.is_complete || std::ranges::any_of(rival.rounds, met_timeout)) {
            bundled.left_out.push_back(rival.entry.name);
        } else if (auto record = rival.record(); record.status == players::PlayerStatus::played) {
            bundled.records.push_back(std::move(record));
        }
    }
    return bundled;
}

} // namespace bullpen::author
