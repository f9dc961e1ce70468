#include "tournament/play_rounds.hpp"

#include "support/parallel.hpp"
#include "tournament/match/rounds.hpp"

#include <atomic>
#include <mutex>
#include <set>

namespace bullpen::tournament {
namespace {

/// An entry's match in one round.
struct Task {
    EntryRounds* entrant;
    int round;
    bool is_duplicate = false; ///< an earlier task is for the same match
};

class RoundsPlayer {
public:
    RoundsPlayer(const config::Config& config, languages::Builder& builder,
                 const RoundsOptions& options)
        : config_(config), builder_(builder), options_(options),
          games_(games_per_round(config.settings)) {}

    void play(std::vector<EntryRounds>& entrants) {
        const config::Settings& settings = config_.settings;
        games_planned_ = games_ * settings.rounds * entrants.size();
        parallel_for(entrants.size(), options_.jobs, [&](std::size_t i) {
            entrants[i].fingerprint = fingerprint_of(entrants[i].entry, builder_);
        });
        // The first round shows which entries need the others.
        std::vector<Task> first;
        for (EntryRounds& entrant : entrants) {
            entrant.rounds.resize(1);
            first.push_back({&entrant, 1});
        }
        do_tasks(first);
        std::vector<Task> later;
        for (EntryRounds& entrant : entrants) {
            const int needed = rounds_to_play(settings, entrant.rounds.front().player_report);
            entrant.is_complete &=
                !options_.should_go_on || options_.should_go_on(entrant.rounds.front(), needed);
            entrant.rounds.resize(entrant.is_complete ? needed : 1);
            games_planned_ -= games_ * (settings.rounds - entrant.rounds.size());
            for (int round = 2; round <= std::ssize(entrant.rounds); ++round) {
                later.push_back({&entrant, round});
            }
        }
        do_tasks(later);
    }

private:
    /// Where several entries need the same match, one goes first, and the others find it stored.
    void do_tasks(const std::vector<Task>& tasks) {
        std::set<std::pair<std::string, int>> seen;
        std::array<std::vector<Task>, 2> groups;
        for (Task task : tasks) {
            task.is_duplicate = !seen.emplace(task.entrant->fingerprint.whole, task.round).second;
            groups[task.is_duplicate ? 1 : 0].push_back(task);
        }
        for (const auto& group : groups) {
            parallel_for(group.size(), options_.jobs, [&](std::size_t i) {
                try {
                    do_task(group[i]);
                } catch (const std::bad_alloc&) {
                    if (!options_.ran_out_of_memory) {
                        throw;
                    }
                    options_.ran_out_of_memory(group[i].entrant->entry, group[i].round);
                    const std::scoped_lock lock(mutex_);
                    group[i].entrant->is_complete = false;
                }
            });
        }
    }

    void do_task(const Task& task) {
        const config::Entry& entry = task.entrant->entry;
        std::vector<MatchSummary>& rounds = task.entrant->rounds;
        FoundMatch found =
            find_or_play({.entry = entry,
                          .settings = config_.settings,
                          .round = task.round,
                          .first_round = task.round > 1 ? &rounds.front().player_report : nullptr,
                          .stop_at_timeout = options_.stop_at_timeout,
                          .games_ended = [this](std::size_t games) { advance(games); },
                          .warn = options_.warn},
                         builder_,
                         options_.store != nullptr
                             ? std::optional(MatchLookup{*options_.store, task.entrant->fingerprint,
                                                         options_.fresh && !task.is_duplicate})
                             : std::nullopt);
        MatchSummary& summary = rounds[task.round - 1] =
            summarise(found.name, found.match, config_, entry, task.round);
        advance(found.reused || summary.score.games() == 0 ? games_ : 0);
        if (options_.ended) {
            options_.ended(entry, task.round, found, summary);
        }
    }

    void advance(std::size_t games) {
        games_ended_ += games;
        if (options_.progress) {
            options_.progress(double(games_ended_) / double(games_planned_));
        }
    }

    const config::Config& config_;
    languages::Builder& builder_;
    const RoundsOptions& options_;
    std::size_t games_; ///< in one round
    std::atomic<std::size_t> games_planned_ = 0;
    std::atomic<std::size_t> games_ended_ = 0;
    std::mutex mutex_; ///< for `is_complete`
};

} // namespace

std::vector<EntryRounds> play_rounds(const config::Config& config,
                                     const std::vector<const config::Entry*>& entries,
                                     languages::Builder& builder, const RoundsOptions& options) {
    std::vector<EntryRounds> entrants;
    entrants.reserve(entries.size());
    for (const config::Entry* entry : entries) {
        entrants.push_back({*entry});
    }
    RoundsPlayer(config, builder, options).play(entrants);
    return entrants;
}

} // namespace bullpen::tournament
