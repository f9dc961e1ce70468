// Writes results.json. docs/formats.md describes each field.
#include "config/json.hpp"
#include "report/columns.hpp"
#include "report/formats.hpp"
#include "report/sentences.hpp"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <set>

namespace bullpen::report {
namespace {

template <class T> Json or_null(const std::optional<T>& value) {
    return value ? Json(*value) : Json();
}

/// Adds a key that must be new. This is faster than `object[key]`, which searches all the keys.
void append(Json& object, const std::string& key, Json value) {
    object.get_ref<Json::object_t&>().emplace_back(key, std::move(value));
}

Json side_json(const solver::Guarantee& guarantee, const std::vector<double>& mix,
               const std::optional<std::vector<solver::Domination>>& dominated, const Namer& name,
               bool lists_dominated) {
    Json json{{"strategies", mix.size()},
              {"safest", name(guarantee.choice)},
              {"mix", Json::object()},
              {"dominated_count", dominated ? Json(dominated->size()) : Json()}};
    for (std::size_t index = 0; index < mix.size(); ++index) {
        if (mix[index] > 0) {
            append(json["mix"], name(index), mix[index]);
        }
    }
    if (lists_dominated) {
        json["dominated"] = Json::object();
        for (const auto& [loser, by] : dominated.value()) {
            append(json["dominated"], name(loser), name(by));
        }
    }
    return json;
}

Json game_json(const solver::GameSolution& game, const Namer& row, const Namer& column,
               bool rows_are_entries, const std::vector<std::string>& sentences) {
    const Json saddle{{"row", row(game.maximin.choice)}, {"column", column(game.minimax.choice)}};
    return {
        {"maximin", game.maximin.value},
        {"minimax", game.minimax.value},
        {"saddle_point", game.saddle ? saddle : Json()},
        {"value", game.value},
        {"row", side_json(game.maximin, game.row_mix, game.dominated_rows, row, rows_are_entries)},
        {"column", side_json(game.minimax, game.column_mix, game.dominated_columns, column, true)},
        {"sentences", sentences}};
}

Json games_json(const standings::Results& results) {
    const standings::Analysis& analysis = results.analysis;
    const Namer entry = entry_namer(results);
    Json json{{"duel", nullptr}, {"codebreaker", nullptr}};
    if (analysis.duel_game) {
        json["duel"] =
            game_json(*analysis.duel_game, entry, entry, true, duel_game_sentences(results));
    }
    if (analysis.code_game) {
        json["codebreaker"] = game_json(analysis.code_game->solution, secret_namer(results), entry,
                                        false, code_game_sentences(results));
    }
    return json;
}

Json sweeps_json(const standings::Results& results) {
    const Namer name = entry_namer(results);
    Json json = Json::array();
    for (const auto& [label, places] : sweeps_of(results)) {
        Json entries;
        std::ranges::transform(places, std::back_inserter(entries), name);
        json.push_back({{"name", label.name},
                        {"options", label.options},
                        {"best", results.standings[places.front()].rank ? entries[0] : Json()},
                        {"entries", entries}});
    }
    return json;
}

void add_analysis(Json& json, const standings::Results& results) {
    const standings::Analysis& analysis = results.analysis;
    const Namer name = entry_namer(results);
    Json& gaps = json["gaps"] = Json::array();
    for (std::size_t place = 0; place < analysis.gaps.size(); ++place) {
        const standings::Gap& gap = analysis.gaps[place];
        gaps.push_back(
            {{"upper", name(place)},
             {"lower", name(place + 1)},
             {"difference", gap.difference},
             {"significance", standings::significance_names.at(std::size_t(gap.significance))},
             {"p_value", or_null(gap.p_value)},
             {"rounds_needed", or_null(gap.rounds_needed)}});
    }
    Json& twins = json["twins"] = Json::array();
    for (const std::vector<std::size_t>& group : analysis.twins) {
        std::ranges::transform(group, std::back_inserter(twins.emplace_back()), name);
    }
    json["games"] = games_json(results);
    Json& duels = json["duels"] = Json::object();
    for (std::size_t own = 0; own < analysis.duels.size(); ++own) {
        Json row = Json::object();
        for (std::size_t other = 0; other < analysis.duels.size(); ++other) {
            append(row, name(other), analysis.duels[own][other].score());
        }
        append(duels, name(own), std::move(row));
    }
}

} // namespace

std::string as_json(const standings::Results& results) {
    const std::optional<standings::Optimum>& optimum = results.analysis.optimum;
    const std::vector<Column> columns = columns_for(in_json, results);
    Json standings = Json::array();
    std::set<std::string> matches;
    for (std::size_t place = 0; place < results.standings.size(); ++place) {
        Json& standing = standings.emplace_back();
        for (const Column& column : columns) {
            standing[column.name] = column.value_of({results, place});
        }
        const std::vector<std::string>& played = results.standings[place].record.matches;
        matches.insert(played.begin(), played.end());
    }
    Json json{
        {"format", results_format},
        {"version", results.version},
        {"title", results.settings.title},
        {"settings", results.settings},
        {"sandbox",
         {{"landlock", results.protection.landlock}, {"seccomp", results.protection.seccomp}}},
        {"optimum", optimum ? Json{{"total", optimum->total}, {"mean", optimum->mean()}} : Json()},
        {"standings", std::move(standings)},
        {"matches", matches}};
    add_analysis(json, results);
    if (Json sweeps = sweeps_json(results); !sweeps.empty()) {
        json["sweeps"] = std::move(sweeps);
    }
    return json_text(json);
}

} // namespace bullpen::report
