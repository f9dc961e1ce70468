#include "author/check/check.hpp"

#include "author/check/bundled_records.hpp"
#include "standings/impossible_total.hpp"
#include "tournament/play_rounds.hpp"

#include <algorithm>

namespace bullpen::author {
namespace {

constexpr std::size_t hardest_shown = 8;

std::vector<tournament::ReportedFault>
shortest_faults(const std::vector<tournament::MatchSummary>& rounds) {
    std::map<Verdict, tournament::ReportedFault> shortest;
    for (const tournament::MatchSummary& round : rounds) {
        for (const tournament::ReportedFault& reported : round.faults) {
            tournament::ReportedFault& kept =
                shortest.emplace(reported.fault.verdict, reported).first->second;
            if (reported.fault.history.size() < kept.fault.history.size()) {
                kept = reported;
            }
        }
    }
    std::vector<tournament::ReportedFault> faults;
    faults.reserve(shortest.size());
    for (const auto& [verdict, reported] : shortest) {
        faults.push_back(reported);
    }
    return faults;
}

void rank_among_bundled(CheckResult& result, const config::Entry& entry,
                        languages::Builder& builder) {
    BundledRecords bundled = play_bundled_strategies(entry, result.settings, builder);
    bundled.records.insert(bundled.records.begin(), result.standing.record);
    result.ranking = standings::rank_records(std::move(bundled.records), result.settings);
    result.standing = *std::ranges::find(
        result.ranking, entry.name, [](const standings::Standing& row) { return row.record.name; });
    result.left_out = std::move(bundled.left_out);
}

} // namespace

CheckResult check_strategy(const config::Config& config, languages::Builder& builder,
                           const Progress& progress, const Warn& warn,
                           const tournament::MatchStore* store) {
    const config::Entry& entry = config.entries.front();
    const config::Settings& settings = config.settings;
    const entries::ResolvedEntry resolved = entries::resolve(entry, config.settings.rules, builder);
    tournament::Match first;
    const auto keep_first = [&](const config::Entry&, int round, tournament::FoundMatch& found,
                                const tournament::MatchSummary&) {
        if (round == 1) {
            first = std::move(found.match);
        }
    };
    const tournament::EntryRounds played =
        tournament::play_rounds(config, {&entry}, builder,
                                {.store = store,
                                 .stop_at_timeout = store == nullptr,
                                 .jobs = sandbox::available_cores(),
                                 .progress = progress,
                                 .warn = warn,
                                 .ended = keep_first})
            .front();
    const std::vector<tournament::MatchSummary>& rounds = played.rounds;
    CheckResult result{.settings = settings,
                       .language = resolved.source.language,
                       .is_program = resolved.built.program.has_value(),
                       .played_file = resolved.built.main_file,
                       .driver = entry.submission_rules.driver,
                       .stops_at_timeout = store == nullptr,
                       .compiler_warnings = resolved.built.warnings,
                       .output = first.player_report.output,
                       .standing = {.record = played.record()}};
    standings::disqualify_if_impossible(result.standing.record, settings);
    result.diagnosis = diagnose(entry, result.standing.record, first);
    if (result.standing.record.status != players::PlayerStatus::played) {
        return result;
    }
    rank_among_bundled(result, entry, builder);
    result.hardest = first.hardest_secrets(hardest_shown, settings.rules);
    // If the dialogue was misunderstood, these may not be the guesses that it meant.
    if (!result.diagnosis.dialogue && settings.rules.can_be_listed()) {
        result.useless_guesses = find_useless_guesses(first.trees.front(), settings.rules);
    }
    result.unread_options = tournament::unread_options(entry, rounds);
    result.faults = shortest_faults(rounds);
    for (const Verdict verdict : {Verdict::crash, Verdict::error}) {
        for (const tournament::ReportedFault& reported : result.faults) {
            if (reported.fault.verdict == verdict && !result.is_program && !result.crash_site) {
                result.crash_site = find_crash_site(resolved, settings, reported, builder);
            }
        }
    }
    if (config.shows_review && settings.rules.can_be_listed()) {
        Reviewer reviewer(settings, builder, sandbox::available_cores());
        result.review = short_review(first, reviewer);
    }
    return result;
}

} // namespace bullpen::author
