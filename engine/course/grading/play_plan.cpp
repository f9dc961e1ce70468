#include "course/grading/play_plan.hpp"

#include <map>

namespace bullpen::course {
namespace {

/// Later trials must not load an entry again if it hung or crashed while loading.
void skip_broken_entries(std::vector<config::Entry>& entries,
                         const std::vector<EntryRecord>& records) {
    std::map<std::string, std::string> reasons;
    for (const EntryRecord& record : records) {
        if (record.status == PlayerStatus::broken) {
            reasons[record.name] = record.reason;
        }
    }
    for (config::Entry& entry : entries) {
        if (const auto found = reasons.find(entry.name); found != reasons.end()) {
            entry.flaw = found->second;
        }
    }
}

} // namespace

void play_plan(config::Config config, const std::vector<PlannedGames>& plan,
               const PlayGames& play) {
    for (const PlannedGames& games : plan) {
        config.settings = games.settings;
        config.replayable = games.trial == 0;
        const std::vector<EntryRecord> records = play(config, games);
        if (games.trial == 0 && games.use != GamesUse::examples) {
            skip_broken_entries(config.entries, records);
        }
    }
}

} // namespace bullpen::course
