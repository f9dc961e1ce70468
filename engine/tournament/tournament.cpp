#include "tournament/tournament.hpp"

#include "support/text.hpp"
#include "tournament/log_lines.hpp"
#include "tournament/play_rounds.hpp"

#include <fmt/ranges.h>

#include <map>
#include <mutex>
#include <set>

namespace bullpen::tournament {
namespace {

std::vector<const config::Entry*> entries_of_shard(const config::Config& config,
                                                   std::optional<Shard> shard) {
    const auto [first, stride] = shard.value_or(Shard{.index = 0, .count = 1});
    std::vector<const config::Entry*> entries;
    for (std::size_t place = first; place < config.entries.size(); place += stride) {
        entries.push_back(&config.entries[place]);
    }
    return entries;
}

/// A sweep gets one warning, and only if none of its settings read the option.
void warn_of_unread_options(const std::vector<EntryRounds>& entrants, const Log& log) {
    using Counts = std::map<std::pair<std::string, std::string>, std::size_t>;
    Counts entries_having;
    Counts entries_not_reading;
    for (const EntryRounds& entrant : entrants) {
        if (entrant.is_complete) {
            const config::Entry& entry = entrant.entry;
            const std::string& name = entry.sweep.options.empty() ? entry.name : entry.sweep.name;
            for (const auto& option : entry.options) {
                ++entries_having[{name, option.first}];
            }
            for (const std::string& option : unread_options(entry, entrant.rounds)) {
                ++entries_not_reading[{name, option}];
            }
        }
    }
    for (const auto& [name_and_option, count] : entries_not_reading) {
        if (count == entries_having[name_and_option]) {
            log.warn(fmt::format("{} never read its option \"{}\"; is it misspelt?",
                                 name_and_option.first, name_and_option.second));
        }
    }
}

std::vector<EntryRecord> records_of(const std::vector<EntryRounds>& entrants, const Log& log) {
    std::vector<EntryRecord> records;
    for (const EntryRounds& entrant : entrants) {
        if (!entrant.is_complete) {
            continue;
        }
        const EntryRecord& record = records.emplace_back(entrant.record());
        if (!record.repeats && !record.is_random_program()) {
            log.warn(fmt::format("the play of {} doesn't repeat, so its figures may vary; "
                                 "`bullpen check` shows why",
                                 record.name));
        }
    }
    warn_of_unread_options(entrants, log);
    return records;
}

} // namespace

std::vector<EntryRecord> play_tournament(const config::Config& config,
                                         const RunOptions& run_options, const Log& log) {
    const sandbox::Protection protection = sandbox::protection_for(config.settings.sandbox);
    log_settings(log, config, protection, run_options.jobs);
    languages::Builder own(run_options.paths, protection,
                           [&log](const std::string& what) { log.info(what); });
    const MatchStore store(run_options.out);

    std::mutex mutex; // for the four below
    std::set<std::string> played;
    std::size_t matches = 0;
    std::size_t reused = 0;
    std::set<std::string> too_large;
    const auto ended = [&](const config::Entry& entry, int round, const FoundMatch& found,
                           const MatchSummary& summary) {
        log_match(log,
                  fmt::format("{}, round {}{}", entry.name, round, found.reused ? " (reused)" : ""),
                  summary);
        const std::scoped_lock lock(mutex);
        ++matches;
        // Two entries with the same code share a match, which doesn't make it an earlier run's.
        if (!found.reused) {
            played.insert(found.name);
        } else if (!played.contains(found.name)) {
            ++reused;
        }
    };
    const auto ran_out_of_memory = [&](const config::Entry& entry, int round) {
        const std::scoped_lock lock(mutex);
        too_large.insert(fmt::format("{} in round {}", entry.name, round));
    };
    const std::vector<EntryRounds> entrants =
        play_rounds(config, entries_of_shard(config, run_options.shard),
                    run_options.builder != nullptr ? *run_options.builder : own,
                    {.store = &store,
                     .fresh = run_options.fresh,
                     .jobs = run_options.jobs,
                     .progress = run_options.progress,
                     .warn = [&](const std::string& warning) { log.warn(warning); },
                     .ended = ended,
                     .ran_out_of_memory = ran_out_of_memory});

    if (reused > 0) {
        log.notice(fmt::format("Reused {} of {}; --fresh plays them all again", reused,
                               counted(matches + too_large.size(), "match")));
    }
    if (!too_large.empty()) {
        throw UnfinishedTournament(
            fmt::format("Bullpen ran out of memory in the match of {}, so that has no result; give "
                        "it more memory, lower --jobs, or play a sample of the secrets",
                        printable(fmt::format("{}", fmt::join(too_large, ", and of ")))),
            records_of(entrants, log));
    }
    return records_of(entrants, log);
}

} // namespace bullpen::tournament
