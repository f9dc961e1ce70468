#include "author/check/check.hpp"

#include "author/check/bundled_records.hpp"
#include "standings/impossible_total.hpp"
#include "support/parallel.hpp"
#include "tournament/match/find_or_play.hpp"
#include "tournament/match/rounds.hpp"
#include "tournament/match_summary.hpp"

#include <algorithm>
#include <atomic>

namespace bullpen::author {
namespace {

constexpr std::size_t hardest_shown = 8;

struct Played {
    tournament::Match first;
    std::vector<tournament::MatchSummary> rounds;
};

Played play_rounds(const config::Config& config, languages::Builder& builder,
                   std::span<const PackedCode> codes, const Progress& progress, const Warn& warn,
                   const tournament::MatchStore* store) {
    const config::Entry& entry = config.entries.front();
    const config::Settings& settings = config.settings;
    std::atomic<std::size_t> ended = 0;
    const auto games = double(tournament::games_per_round(settings) * settings.rounds);
    const tournament::Fingerprint fingerprint =
        store != nullptr ? tournament::fingerprint_of(entry, builder) : tournament::Fingerprint();
    const auto lookup = store != nullptr
                            ? std::optional(tournament::MatchLookup{*store, fingerprint})
                            : std::nullopt;
    const auto play = [&](int round, const players::PlayerReport* first_round) {
        return tournament::find_or_play(
                   {.entry = entry,
                    .settings = settings,
                    .codes = codes,
                    .round = round,
                    .first_round = first_round,
                    .stop_at_timeout = store == nullptr,
                    .games_ended =
                        [&](std::size_t more) { progress(double(ended += more) / games); },
                    .warn = warn},
                   builder, lookup)
            .match;
    };
    Played played{.first = play(1, nullptr), .rounds = {}};
    played.rounds = {tournament::summarise("", played.first, config, entry, 1)};
    played.rounds.resize(tournament::rounds_to_play(settings, played.first.player_report));
    parallel_for(played.rounds.size() - 1, sandbox::available_cores(), [&](std::size_t task) {
        const int round = int(task) + 2;
        played.rounds[round - 1] = tournament::summarise(
            "", play(round, &played.first.player_report), config, entry, round);
    });
    return played;
}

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
                        languages::Builder& builder, std::span<const PackedCode> codes) {
    BundledRecords bundled = play_bundled_strategies(entry, result.settings, builder, codes);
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
    const entries::ResolvedEntry resolved = entries::resolve(entry, builder);
    const std::vector<PackedCode> codes = all_codes(settings.rules);
    const auto [first, rounds] = play_rounds(config, builder, codes, progress, warn, store);
    CheckResult result{.settings = settings,
                       .language = resolved.source.language,
                       .is_program = resolved.built.program.has_value(),
                       .played_file = resolved.built.main_file,
                       .driver = entry.submission_rules.driver,
                       .stops_at_timeout = store == nullptr,
                       .compiler_warnings = resolved.built.warnings,
                       .output = first.player_report.output,
                       .standing = {.record = tournament::make_record(
                                        entry, builder.hash(resolved.source), rounds)}};
    standings::disqualify_if_impossible(result.standing.record, settings);
    result.diagnosis = diagnose(entry, result.standing.record, first);
    if (result.standing.record.status != players::PlayerStatus::played) {
        return result;
    }
    const Tree& tree = first.walk.tree;
    rank_among_bundled(result, entry, builder, codes);
    result.hardest = first.hardest_secrets(hardest_shown);
    if (!result.diagnosis.dialogue) { // Otherwise these may not be the guesses that it meant.
        result.useless_guesses = find_useless_guesses(tree, settings.rules, codes);
    }
    result.unread_options = tournament::unread_options(entry, rounds);
    result.faults = shortest_faults(rounds);
    for (const tournament::ReportedFault& reported : result.faults) {
        if (reported.fault.verdict == Verdict::crash && !result.is_program) {
            result.crash_site = find_crash_site(resolved, settings, reported, builder);
        }
    }
    if (config.shows_review) {
        Reviewer reviewer(settings, builder, sandbox::available_cores());
        result.review = short_review(first, reviewer);
    }
    return result;
}

} // namespace bullpen::author
