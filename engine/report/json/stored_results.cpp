#include "report/json/stored_results.hpp"

#include "config/json.hpp"
#include "report/formats.hpp"
#include "standings/analyse.hpp"
#include "standings/reviewed_games.hpp"
#include "support/text.hpp"
#include "tournament/match/review_store.hpp"
#include "tournament/match/rounds.hpp"
#include "tournament/match_summary.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <map>

namespace bullpen::report {
namespace {

constexpr std::size_t max_results_bytes = std::size_t{1} << 30;
constexpr int max_results_depth = 32;

Json parse(const std::string& text) {
    return Json::parse(text, [](int depth, Json::parse_event_t /*event*/, Json& /*value*/) {
        if (depth > max_results_depth) {
            throw Malformed("it is nested too deeply");
        }
        return true;
    });
}

tournament::ReportedFault read_fault(const Json& detail, const GameRules& rules,
                                     std::size_t rounds) {
    const double round = detail.at("round");
    if (round < 1 || round > double(rounds)) {
        throw Malformed("a fault doesn't belong to any game of this tournament");
    }
    return {fault_from(detail, rules), int(round), detail.at("command")};
}

/// The scores come from the matches, which have checksums. The rest comes from results.json.
tournament::EntryRecord read_record(const Json& row, const config::Settings& settings,
                                    const tournament::MatchStore& store) {
    std::vector<tournament::MatchSummary> rounds;
    for (const std::string name : row.at("matches")) {
        if (name.empty() || name.find_first_not_of("0123456789abcdef") != std::string::npos) {
            throw Malformed("a match's name isn't a hash");
        }
        const tournament::MatchSummary& summary = rounds.emplace_back(
            tournament::summarise(name, store.read(name, settings.rules), settings));
        if (summary.player_report.status == players::PlayerStatus::played &&
            (summary.score.games() != tournament::games_counted(settings) ||
             std::ssize(summary.score.histogram) > settings.limits.guesses)) {
            throw Malformed("its matches were played with other settings");
        }
    }
    if (rounds.empty() ||
        std::ssize(rounds) != tournament::rounds_to_play(settings, rounds.front().player_report)) {
        throw Malformed("a standing has the wrong number of matches");
    }
    tournament::EntryRecord record = tournament::make_record(
        {.name = row.at("name"), .author = row.at("author"), .options = row.at("options")},
        row.at("plugin_hash"), rounds);
    for (const Json& detail : row.at("fault_details")) {
        record.faults.push_back(read_fault(detail, settings.rules, record.rounds.size()));
    }
    return record;
}

std::vector<tournament::EntryRecord> records_from(const Json& json,
                                                  const config::Settings& settings,
                                                  const tournament::MatchStore& store) {
    std::vector<tournament::EntryRecord> records;
    for (const Json& row : json.at("standings")) {
        records.push_back(read_record(row, settings, store));
    }
    return records;
}

standings::Results results_from(const Json& json, const fs::path& folder) {
    const tournament::MatchStore store(folder);
    standings::Results results{
        .version = json.at("version"),
        .settings = config::settings_from(json.at("settings"), folder),
        .protection = {json.at("sandbox").at("landlock"), json.at("sandbox").at("seccomp")}};
    results.settings.title = json.at("title");
    results.standings =
        standings::rank_records(records_from(json, results.settings, store), results.settings);
    results.analysis = standings::analyse(results, store);
    return results;
}

LossBasis stored_basis(const Json& review, const config::Settings& settings) {
    const LossBasis basis = standings::loss_basis(settings);
    // A review that doesn't name its basis is from a release that ignored lists and files.
    return basis == LossBasis::listed && !review.contains("basis") ? LossBasis::candidates : basis;
}

void add_stored_reviews(standings::Results& results, const Json& json, const fs::path& folder) {
    std::map<std::string, LossBasis> reviewed;
    for (const Json& row : json.at("standings")) {
        if (!row.value("review", Json()).is_null()) {
            reviewed[row.at("name").get<std::string>()] =
                stored_basis(row.at("review"), results.settings);
        }
    }
    for (standings::Standing& standing : results.standings) {
        if (standing.rank && reviewed.contains(standing.record.name)) {
            standing.review = tournament::ReviewStore(folder).find(standing.record.matches.front());
            if (!standing.review) {
                throw Malformed("a file in reviews/ is missing or damaged");
            }
            standing.review->basis = reviewed.at(standing.record.name);
        }
    }
}

} // namespace

standings::Results read_results(const fs::path& folder) {
    const fs::path file = folder / "results.json";
    const std::string name = printable(file.string());
    if (std::error_code unreadable; !fs::exists(file, unreadable) && !unreadable) {
        throw std::runtime_error(
            name + " is missing; name the folder of a finished run, one without --shard");
    }
    const auto damaged = [&](const std::exception& error) {
        return std::runtime_error(fmt::format("{} is damaged ({}); run the tournament again", name,
                                              printable(error.what())));
    };
    try {
        const Json json = parse(read_file(file, max_results_bytes));
        if (json.at("format").get<double>() > results_format) {
            throw std::runtime_error(name + " is from a newer Bullpen; upgrade to read it");
        }
        standings::Results results = results_from(json, folder);
        add_stored_reviews(results, json, folder);
        return results;
    } catch (const Json::exception& error) {
        throw damaged(error);
    } catch (const Malformed& error) {
        throw damaged(error);
    } catch (const std::logic_error& error) { // For example, a text is not a valid code.
        throw damaged(error);
    }
}

} // namespace bullpen::report
