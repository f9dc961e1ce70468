#include "report/html/html.hpp"

#include "game/json.hpp"
#include "report/html/view.hpp"
#include "report/sentences.hpp"
#include "report/wording.hpp"
#include "support/json.hpp"
#include "support/text.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>

namespace bullpen::report {
namespace {

/// Returns null if the entry wasn't reviewed.
Json review_json(const standings::Standing& standing, const Replay& replay,
                 const GameRules& rules) {
    if (!standing.review) {
        return nullptr;
    }
    const Review& review = *standing.review;
    Json largest = Json::array();
    for (const PackedHistory& history : replay.largest_losses) {
        const Loss& loss = review.losses[largest.size()];
        largest.push_back({{"history", history_json(history, rules)},
                           {"games", loss.games},
                           {"loss", loss.guesses}});
    }
    return {{"loss", review.known_loss()},
            {"mistakes", review.losses.size()},
            {"unknownPositions", review.unknown_nodes.size()},
            {"basis", loss_basis_names.at(std::size_t(review.basis))},
            {"basisSentence", loss_basis_sentence(review.basis, rules)},
            {"largest", largest}};
}

Json entry_json(const standings::Standing& standing, const Replay& replay, const GameRules& rules) {
    const tournament::EntryRecord& record = standing.record;
    return {{"name", printable(record.name)},
            {"mean", standing.score.mean()},
            {"worst", standing.score.worst()},
            {"duelScore", standing.duel_score},
            {"gameScore", standing.game_score.value_or(0)},
            {"games", standing.score.games()},
            {"unsolved", standing.score.unsolved()},
            {"histogram", standing.score.histogram},
            {"matchSeconds", record.cpu_seconds_a_match()},
            {"review", review_json(standing, replay, rules)}};
}

Json round_json(const Replays& replays, const GameRules& rules) {
    Json trees = Json::array();
    for (const Replay& replay : replays.entries) {
        Json extra = Json::array();
        for (const CodeId secret : replay.extra) {
            extra.push_back(rules.text(secret));
        }
        trees.push_back(replay.repeats_first_round
                            ? Json()
                            : Json{{"stride", replay.stride}, {"extra", extra}});
    }
    return {{"stride", replays.stride}, {"trees", trees}};
}

/// Returns the counts of the secrets that the page has, apart from those that count once.
Json counts_json(const config::Settings& settings, const std::vector<Replays>& rounds) {
    Json counts = Json::array();
    const auto* secrets = std::get_if<CountedSecrets>(&settings.secrets);
    if (secrets == nullptr) {
        return counts;
    }
    const auto add = [&](CodeId secret) {
        if (const std::uint64_t count = secrets->count_of(secret); count > 1) {
            counts.push_back(Json::array({settings.rules.text(secret), count}));
        }
    };
    for (std::size_t game = 0; game < secrets->codes.size(); game += rounds.front().stride) {
        add(secrets->codes[game]);
    }
    for (const Replays& replays : rounds) {
        for (const Replay& replay : replays.entries) {
            std::ranges::for_each(replay.extra, add);
        }
    }
    return counts;
}

Json sweeps_for_page(const standings::Results& results) {
    Json sweeps = Json::array();
    for (const SweepResult& sweep : sweeps_of(results)) {
        if (!has_best_setting(sweep, results)) {
            continue;
        }
        Json options;
        std::ranges::transform(sweep.label.options, std::back_inserter(options), printable);
        Json settings;
        for (const std::size_t place : sweep.places) {
            Json values;
            for (const std::string& option : sweep.label.options) {
                values.push_back(printable(results.standings[place].record.options.at(option)));
            }
            settings.push_back({{"place", place}, {"values", std::move(values)}});
        }
        sweeps.push_back({{"name", printable(sweep.label.name)},
                          {"options", std::move(options)},
                          {"best", printable(best_setting_sentences(sweep, results))},
                          {"settings", std::move(settings)}});
    }
    return sweeps;
}

/// Returns the data that the scripts read, which is the `Report` of page/types.d.ts.
std::string page_data(const standings::Results& results, const std::vector<Replays>& rounds) {
    const GameRules& rules = results.settings.rules;
    Json entries = Json::array();
    for (const Replay& replay : rounds.front().entries) {
        entries.push_back(entry_json(results.standings[entries.size()], replay, rules));
    }
    Json round_list = Json::array();
    for (const Replays& replays : rounds) {
        round_list.push_back(round_json(replays, rules));
    }
    Json word_lists = Json::object();
    if (rules.has_words()) {
        word_lists[rules.list()->secrets_fingerprint()] = rules.list()->secrets_text();
    }
    return Json{{"rules", rules_for_page(rules)},
                {"wordLists", std::move(word_lists)},
                {"verdicts", verdict_names},
                {"penalty", results.settings.limits.guesses + 1},
                {"rankBy", config::rank_by_names.at(std::size_t(results.settings.rank_by))},
                {"heatMapEntries", results.analysis.duels.size()},
                {"hasListedSecrets", config::listed_secrets(results.settings.secrets) != nullptr},
                {"counts", counts_json(results.settings, rounds)},
                {"entries", std::move(entries)},
                {"sweeps", sweeps_for_page(results)},
                {"rounds", std::move(round_list)}}
        .dump();
}

} // namespace

std::string as_html(const standings::Results& results, const tournament::MatchStore& store,
                    std::string_view first_section) {
    const std::vector<Replays> rounds = replays_of_rounds(results, store);
    std::string page = render_view(results, rounds, page_data(results, rounds), first_section);
    // The scripts and trees are large and can't end their element, so they skip the template.
    const auto add_script = [&](std::string_view attributes, std::string_view text) {
        page.append("<script").append(attributes).append(">").append(text).append("</script>\n");
    };
    if (!results.ranked().empty()) {
        for (int round = 1; const Replays& replays : rounds) {
            add_script(fmt::format(R"( type="text/plain" id="secrets-{}")", round),
                       replays.secrets);
            for (std::size_t place = 0; place < replays.entries.size(); ++place) {
                if (!replays.entries[place].repeats_first_round) {
                    add_script(fmt::format(R"( type="text/plain" id="tree-{}-{}")", place, round),
                               replays.entries[place].tree);
                }
            }
            ++round;
        }
        constexpr std::size_t room_for_tags = 100;
        page.reserve(page.size() + page_assets::chart_library.size() + page_assets::scripts.size() +
                     room_for_tags);
        add_script("", page_assets::chart_library);
        add_script("", page_assets::scripts);
    }
    page += "</body>\n</html>\n";
    return page;
}

} // namespace bullpen::report
