#include "tournament/match_summary.hpp"

#include "tournament/match/counted_games.hpp"
#include "tournament/play_command.hpp"

#include <algorithm>

namespace bullpen::tournament {
namespace {

/// Given the secrets, the guesses in the order of asking decide the whole tree.
std::string hash_trees(const Match& match, const GameRules& rules) {
    std::string guesses;
    std::string forfeits;
    for (const Tree& tree : match.trees) {
        for (const Node& node : tree) {
            node.verdict ? put(forfeits, guesses.size()) : rules.put_code(guesses, node.guess);
        }
    }
    return hex(hash_fields({guesses, forfeits}));
}

/// Chooses the faults that a record keeps. Results spell out every turn of those, so it keeps fewer
/// if their games are very long.
class FaultQuota {
public:
    bool admits(const Fault& fault) {
        constexpr std::size_t most_turns = 2000;
        auto& [faults, turns] = seen_[fault.verdict];
        turns += fault.history.size();
        ++faults;
        return faults == 1 || (faults <= faults_kept && turns <= most_turns);
    }

private:
    struct Seen {
        std::size_t faults = 0;
        std::size_t turns = 0;
    };
    std::map<Verdict, Seen> seen_;
};

} // namespace

MatchSummary summarise(std::string name, const Match& match, const config::Settings& settings) {
    const auto* counts = std::get_if<CountedSecrets>(&settings.secrets);
    MatchSummary summary{.name = std::move(name),
                         .player_report = match.player_report,
                         .score = counts != nullptr ? counted_score(match, *counts, settings)
                                                    : match.score(settings.limits.guesses),
                         .tree_hash = hash_trees(match, settings.rules),
                         .printed = !match.player_report.output.empty()};
    std::string().swap(summary.player_report.output);
    return summary;
}

MatchSummary summarise(std::string name, const Match& match, const config::Config& config,
                       const config::Entry& entry, int round) {
    MatchSummary summary = summarise(std::move(name), match, config.settings);
    for (const Fault& fault : counted_faults(match, config.settings)) {
        summary.faults.push_back(
            {fault, round,
             config.replayable ? play_command(config, entry, round, fault.secret) : ""});
    }
    return summary;
}

EntryRecord make_record(const config::Entry& entry, std::string plugin_hash,
                        const std::vector<MatchSummary>& rounds) {
    EntryRecord record{.name = entry.name,
                       .author = entry.author,
                       .description = rounds.front().player_report.description,
                       .options = entry.options,
                       .sweep = entry.sweep,
                       .plugin_hash = std::move(plugin_hash)};
    FaultQuota quota;
    for (const auto& [name, player_report, score, faults, tree_hash, printed] : rounds) {
        // Sitting out one round is sitting out all, or a plugin could pick its rounds.
        if (record.status == players::PlayerStatus::played) {
            record.status = player_report.status;
            record.reason = player_report.reason;
            record.cause = player_report.cause;
        }
        record.ran_out_of_time = record.ran_out_of_time || player_report.ran_out_of_time;
        record.has_doubtful_guess = record.has_doubtful_guess || player_report.has_doubtful_guess();
        record.random = record.random || player_report.drew_random;
        record.repeats = record.repeats && player_report.repeats;
        record.method = std::max(record.method, player_report.method);
        record.cpu_seconds += player_report.cpu_seconds;
        record.matches.push_back(name);
        record.rounds.push_back(score);
        if (printed) {
            record.rounds_with_output.push_back(int(record.matches.size()));
        }
        record.tree_hash = hex(hash_fields({record.tree_hash, tree_hash}));
        for (const ReportedFault& reported : faults) {
            if (quota.admits(reported.fault)) {
                record.faults.push_back(reported);
            }
        }
    }
    if (record.status != players::PlayerStatus::played) {
        record.rounds.clear();
        record.faults.clear();
    }
    return record;
}

std::vector<std::string> unread_options(const config::Entry& entry,
                                        const std::vector<MatchSummary>& rounds) {
    std::vector<std::string> unread;
    for (const auto& option : entry.options) {
        const auto excuses_it = [&](const MatchSummary& summary) {
            return summary.player_report.status != players::PlayerStatus::played ||
                   summary.player_report.options_read.contains(option.first);
        };
        if (std::ranges::none_of(rounds, excuses_it)) {
            unread.push_back(option.first);
        }
    }
    return unread;
}

} // namespace bullpen::tournament
