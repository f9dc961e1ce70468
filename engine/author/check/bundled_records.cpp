#include "author/check/bundled_records.hpp"

#include "entries/find_entry.hpp"
#include "languages/cache.hpp"
#include "support/parallel.hpp"
#include "tournament/match/find_or_play.hpp"
#include "tournament/match_summary.hpp"

#include <algorithm>

namespace bullpen::author {
namespace {

/// None if it needs more than its time.
std::optional<tournament::EntryRecord> play_bundled_strategy(const config::Entry& entry,
                                                             const config::Config& config,
                                                             languages::Builder& builder,
                                                             std::span<const PackedCode> codes) {
    const config::Settings& settings = config.settings;
    const tournament::MatchStore store(languages::cache_folder() / "rivals");
    const tournament::Fingerprint fingerprint = tournament::fingerprint_of(entry, builder);
    std::vector<tournament::MatchSummary> rounds;
    for (int round = 1, needed = 1; round <= needed; ++round) {
        const auto found =
            find_or_play({.entry = entry, .settings = settings, .codes = codes, .round = round},
                         builder, tournament::MatchLookup{store, fingerprint});
        rounds.push_back(summarise(found.name, found.match, config, entry, round));
        const players::PlayerReport& first = rounds.front().player_report;
        needed = tournament::rounds_to_play(settings, first);
        if (rounds.back().score.verdicts.contains(Verdict::timeout) ||
            first.cpu_seconds * needed > bundled_strategy_seconds) {
            return std::nullopt;
        }
    }
    return tournament::make_record(entry, fingerprint.plugin, rounds);
}

} // namespace

BundledRecords play_bundled_strategies(const config::Entry& own, const config::Settings& settings,
                                       languages::Builder& builder,
                                       std::span<const PackedCode> codes) {
    config::Config config{.settings = settings};
    config.settings.limits.match_seconds =
        std::min(settings.limits.match_seconds, bundled_strategy_seconds);
    const InstallPaths& paths = builder.paths();
    for (const std::string& name : entries::bundled_players(paths)) {
        config::Entry entry = entries::find_entry(name, paths.strategies(), paths);
        if (entry.path != own.path || !own.options.empty()) {
            entry.name += entry.name == own.name ? " (bundled)" : "";
            config.entries.push_back(std::move(entry));
        }
    }
    std::vector<std::optional<tournament::EntryRecord>> records(config.entries.size());
    parallel_for(records.size(), sandbox::available_cores(), [&](std::size_t i) {
        records[i] = play_bundled_strategy(config.entries[i], config, builder, codes);
    });
    BundledRecords bundled;
    for (std::size_t i = 0; i < records.size(); ++i) {
        if (!records[i]) {
            bundled.left_out.push_back(config.entries[i].name);
        } else if (records[i]->status == players::PlayerStatus::played) {
            bundled.records.push_back(std::move(*records[i]));
        }
    }
    return bundled;
}

} // namespace bullpen::author
