#include "course/copying/twins.hpp"

#include "entries/find_entry.hpp"

#include <algorithm>
#include <ranges>
#include <set>

namespace bullpen::course {
namespace {

constexpr std::size_t max_twins_named = 5;

/// Entries that solve nothing all look alike, so they don't count as twins.
bool can_have_twins(const EntryRecord& record) {
    return record.status == PlayerStatus::played && !record.rounds.front().histogram.empty();
}

struct TreesPlayed {
    std::string name;
    std::vector<std::string> hashes; ///< by trial; empty where it can have no twin
};

/// Lists every entry that is in any trial, in the order of the records.
std::vector<TreesPlayed> trees_played(const RecordsByTrial& records) {
    std::vector<TreesPlayed> entries;
    std::map<std::string, std::size_t> places;
    for (std::size_t trial = 0; trial < records.size(); ++trial) {
        for (const EntryRecord& record : records[trial]) {
            const auto [place, is_new] = places.emplace(record.name, entries.size());
            if (is_new) {
                entries.push_back({record.name, std::vector<std::string>(records.size())});
            }
            entries[place->second].hashes[trial] = can_have_twins(record) ? record.tree_hash : "";
        }
    }
    return entries;
}

std::vector<Twins> twins_of(const TreesPlayed& own, const std::vector<TreesPlayed>& entries) {
    std::map<std::vector<std::size_t>, Twins> by_trials;
    // Baselines and bundled strategies are last. Going backwards makes sure that they are named.
    for (const TreesPlayed& other : std::views::reverse(entries)) {
        std::vector<std::size_t> trials;
        for (std::size_t trial = 0; trial < own.hashes.size(); ++trial) {
            if (!own.hashes[trial].empty() && own.hashes[trial] == other.hashes[trial]) {
                trials.push_back(trial);
            }
        }
        if (!trials.empty() && other.name != own.name) {
            Twins& twins = by_trials[trials];
            twins.trials = trials;
            if (++twins.count <= max_twins_named) {
                twins.names.push_back(other.name);
            }
        }
    }
    std::vector<Twins> groups;
    std::ranges::copy(std::views::values(by_trials), std::back_inserter(groups));
    std::ranges::stable_sort(groups, std::greater(),
                             [](const Twins& twins) { return twins.trials.size(); });
    return groups;
}

} // namespace

void add_bundled_twins(std::vector<EntryRecord>& records, const config::Config& config,
                       const tournament::RunOptions& options) {
    // In such a game, the bundled strategies take long, and only those that sample can play.
    const auto may_sample = [](const EntryRecord& record) {
        return record.random && record.method == players::PlayMethod::plugin;
    };
    if (!config.settings.rules.can_be_listed() && std::ranges::none_of(records, may_sample)) {
        return;
    }
    config::Config bundled{.settings = config.settings, .replayable = false};
    for (const std::string& name : entries::bundled_players(options.paths, config.settings.rules)) {
        config::Entry entry = entries::find_entry(name, "/", options.paths);
        entry.name += " (bundled)";
        const auto is_same_strategy = [&](const config::Entry& other) {
            return other.name == entry.name || (other.path == entry.path && other.options.empty());
        };
        if (std::ranges::none_of(config.entries, is_same_strategy)) {
            bundled.entries.push_back(std::move(entry));
        }
    }
    std::set<std::string> trees;
    for (const EntryRecord& record : records) {
        trees.insert(record.tree_hash);
    }
    const tournament::Log quiet(options.out / "tournament.log", [](const std::string&) {});
    for (EntryRecord& record : tournament::play_tournament(bundled, options, quiet)) {
        if (can_have_twins(record) && trees.contains(record.tree_hash)) {
            records.push_back(std::move(record));
        }
    }
}

void note_twins(std::vector<Grade>& grades, const RecordsByTrial& records) {
    const std::vector<TreesPlayed> entries = trees_played(records);
    for (std::size_t index = 0; index < grades.size(); ++index) {
        grades[index].twins = twins_of(entries[index], entries);
    }
}

} // namespace bullpen::course
