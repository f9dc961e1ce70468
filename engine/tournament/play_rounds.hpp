// Plays the rounds that each entry needs. Every command that plays more than one comes through
// here.
#pragma once

#include "tournament/match/find_or_play.hpp"
#include "tournament/match_summary.hpp"

namespace bullpen::tournament {

/// The functions are called from several threads.
struct RoundsOptions {
    const MatchStore* store = nullptr; ///< without one, every match is played and none is kept
    bool fresh = false;                ///< plays even the matches that are stored
    bool stop_at_timeout = false;
    int jobs = 1;
    std::function<void(double)> progress{}; ///< gets the share of the games that have ended
    std::function<void(const std::string&)> warn = [](const std::string&) {};
    /// Gets each match, and may take it.
    std::function<void(const config::Entry&, int round, FoundMatch&, const MatchSummary&)> ended{};
    /// If this is set, it decides after an entry's first round whether it plays the others.
    std::function<bool(const MatchSummary& first, int rounds)> should_go_on{};
    /// If this is set, a match in which Bullpen runs out of memory ends only its own entry.
    std::function<void(const config::Entry&, int round)> ran_out_of_memory{};
};

struct EntryRounds {
    const config::Entry& entry;
    Fingerprint fingerprint{};
    std::vector<MatchSummary> rounds{};
    bool is_complete = true;

    EntryRecord record() const { return make_record(entry, fingerprint.plugin, rounds); }
};

/// The entries are some of the config's. The result has the same order.
std::vector<EntryRounds> play_rounds(const config::Config& config,
                                     const std::vector<const config::Entry*>& entries,
                                     languages::Builder& builder, const RoundsOptions& options);

} // namespace bullpen::tournament
