// To add a column to every format, add a row to `all_columns`, and describe it in docs/results.md.
#include "report/columns.hpp"

#include "game/json.hpp"
#include "report/wording.hpp"
#include "support/text.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <cmath>
#include <ranges>

namespace bullpen::report {
namespace {

using standings::Results;
using Record = tournament::EntryRecord;

std::string precision_name(Row row) {
    return std::string(standings::precision_names.at(std::size_t(row.standing.precision)));
}

/// Chooses the interval of the mean or that of the game score.
using IntervalOf = std::optional<standings::Interval> standings::Standing::*;
constexpr IntervalOf of_mean = &standings::Standing::interval;
constexpr IntervalOf of_game_score = &standings::Standing::game_score_interval;

template <IntervalOf which> Json interval_ends(Row row) {
    const auto& interval = row.standing.*which;
    return interval ? Json{interval->low, interval->high} : Json();
}

template <IntervalOf which> double interval_margin(Row row) {
    const auto& interval = row.standing.*which;
    return interval ? (interval->high - interval->low) / 2 : 0;
}

/// The margin is rounded up, so that an estimate never looks like "± 0".
template <IntervalOf which> std::string interval_text(Row row) {
    if (row.standing.*which) {
        return fmt::format("± {:.4f}", std::ceil(interval_margin<which>(row) * 1e4) / 1e4);
    }
    return row.standing.precision == standings::Precision::exact ? "exact" : "unknown";
}

Json game_score(Row row) {
    return row.standing.game_score ? Json(*row.standing.game_score) : Json();
}

bool has_game_scores(const Results& results) {
    return !results.standings.empty() && results.standings.front().game_score.has_value();
}

Json optimum_distance(Row row) {
    const auto distance = standings::above_optimum(row.score, row.results.analysis.optimum);
    return distance ? Json(*distance) : Json();
}

bool has_notes(const Results& results) {
    const auto has_note = [&](std::size_t place) { return !note_on(results, place).empty(); };
    return std::ranges::any_of(std::views::iota(std::size_t{0}, results.ranked().size()), has_note);
}

Json full_reason(const Record& record) {
    return record.status == players::PlayerStatus::played ? Json() : Json(record.reason);
}

Json fault_counts(const Record& record) {
    Score total;
    for (const Score& round : record.rounds) {
        total += round;
    }
    Json json = Json::object();
    for (const auto& [verdict, games] : total.verdicts) {
        json[name_of(verdict)] = games;
    }
    return json;
}

Json fault_details(Row row) {
    Json json = Json::array();
    for (const auto& [fault, round, command] : row.standing.record.faults) {
        json.emplace_back(fault_json(fault, row.results.settings.rules))
            .update({{"round", round}, {"command", command}});
    }
    return json;
}

/// The losses themselves are in a file of their own.
Json review_summary(Row row) {
    const std::optional<Review>& review = row.standing.review;
    return review ? Json{{"loss", review->known_loss()},
                         {"mistakes", review->losses.size()},
                         {"unknown_positions", review->unknown_nodes.size()},
                         {"basis", loss_basis_names.at(std::size_t(review->basis))}}
                  : Json();
}

std::string_view method_name(Row row) {
    return players::method_names.at(std::size_t(row.standing.record.method));
}

bool is_word_game(const Results& results) {
    return results.settings.rules.has_words();
}

/// A fact about a word list, from the rules as results.json has them.
Column word_list_column(std::string_view name, const char* list, const char* fact) {
    return {.name = name, .formats = in_csv, .shown_if = is_word_game, .value = [=](Row row) {
                return Json(row.results.settings.rules).at(list).at(fact);
            }};
}

// clang-format off
/// The tables show the columns in this order. Rank and Strategy must be the first two.
std::vector<Column> all_columns() {
    return {
        {.name = "rank", .heading = "Rank", .value = [](Row row) { return *row.standing.rank; }},
        {.name = "name", .heading = "Strategy", .from_record = &Record::name,
         .align_left = true, .html_cell = "name_cell"},
        {.heading = "Duel score", .formats = in_text,
         .shown_if = [](auto& results) { return results.settings.rank_by == config::RankBy::duel; },
         .value = [](Row row) { return row.standing.duel_score; }},
        {.name = "game_score", .heading = "Game score", .shown_if = has_game_scores,
         .value = game_score, .highest_first = true},
        {.name = "game_score_interval", .heading = "Score interval", .formats = in_tables,
         .shown_if = has_game_scores, .value = interval_margin<of_game_score>,
         .text = interval_text<of_game_score>, .html_cell = "quiet_cell"},
        {.name = "mean", .heading = "Mean", .value = [](Row row) { return row.score.mean(); },
         .html_cell = "mean_cell"},
        {.name = "interval", .heading = "95% interval", .formats = in_tables,
         .value = interval_margin<of_mean>, .text = interval_text<of_mean>,
         .html_cell = "quiet_cell"},
        {.name = "above_optimum", .heading = "Above optimum",
         .shown_if = [](auto& results) { return results.analysis.optimum.has_value(); },
         .value = optimum_distance, .decimals = "{:+.4f}"},
        {.name = "worst", .heading = "Worst", .value = [](Row row) { return row.score.worst(); }},
        {.name = "unsolved", .heading = "Unsolved",
         .value = [](Row row) { return row.score.unsolved(); }, .html_cell = "unsolved_cell"},
        {.name = "duel_score", .heading = "Duel score", .formats = in_html | in_data,
         .value = [](Row row) { return row.standing.duel_score; }, .highest_first = true},
        {.heading = "CPU time", .formats = in_tables,
         .value = [](Row row) { return row.standing.record.cpu_seconds_a_match(); },
         .decimals = "{:.2f} s", .html_cell = "quiet_cell"},
        {.heading = "Note", .formats = in_text, .shown_if = has_notes,
         .value = [](Row row) { return note_on(row.results, row.place); }, .align_left = true},

        {.name = "cpu_seconds", .formats = in_data, // Finer digits are only rounding errors.
         .value = [](Row row) { return std::round(row.standing.record.cpu_seconds * 1e6) / 1e6; }},
        {.name = "rounds", .formats = in_data,
         .value = [](Row row) { return row.standing.record.rounds.size(); }},
        {.name = "games", .formats = in_data, .value = [](Row row) { return row.score.games(); }},
        {.name = "total", .formats = in_data, .value = [](Row row) { return row.score.total(); }},
        {.name = "precision", .formats = in_data, .value = precision_name},
        {.name = "author", .formats = in_data, .from_record = &Record::author},
        {.name = "status", .formats = in_data,
         .from_record = [](const Record& record) { return name_of(record.status); }},

        {.name = "interval_low", .formats = in_csv,
         .value = [](Row row) -> Json { return interval_ends<of_mean>(row)[0]; }},
        {.name = "interval_high", .formats = in_csv,
         .value = [](Row row) -> Json { return interval_ends<of_mean>(row)[1]; }},
        {.name = "game_score_low", .formats = in_csv,
         .value = [](Row row) -> Json { return interval_ends<of_game_score>(row)[0]; }},
        {.name = "game_score_high", .formats = in_csv,
         .value = [](Row row) -> Json { return interval_ends<of_game_score>(row)[1]; }},
        {.name = "reason", .formats = in_csv,
         .from_record = [](const Record& record) { return first_line(record.reason); }},
        word_list_column("words_size", "words", "size"),
        word_list_column("words_fingerprint", "words", "fingerprint"),
        word_list_column("guesses_size", "guesses", "size"),
        word_list_column("guesses_fingerprint", "guesses", "fingerprint"),

        {.name = "interval", .formats = in_json, .value = interval_ends<of_mean>},
        {.name = "game_score_interval", .formats = in_json, .value = interval_ends<of_game_score>},
        {.name = "histogram", .formats = in_json,
         .value = [](Row row) { return row.score.histogram; }},
        {.name = "reason", .formats = in_json, .from_record = full_reason},
        {.name = "faults", .formats = in_json, .from_record = fault_counts},
        {.name = "fault_details", .formats = in_json, .value = fault_details, .is_list = true},
        {.name = "random", .formats = in_json, .from_record = &Record::random},
        {.name = "repeats", .formats = in_json, .from_record = &Record::repeats},
        {.name = "method", .formats = in_json, .value = method_name},
        {.name = "description", .formats = in_json, .from_record = &Record::description},
        {.name = "options", .formats = in_json, .from_record = &Record::options},
        {.name = "plugin_hash", .formats = in_json, .from_record = &Record::plugin_hash},
        {.name = "matches", .formats = in_json, .from_record = &Record::matches},
        {.name = "review", .formats = in_json, .value = review_summary},
    };
}

// Programs may rely on the order of a CSV or JSON file, so these columns always come first.
// A new column follows them. List it at the end, so that later ones follow it in turn.
constexpr std::array csv_order{
    "rank", "name", "author", "status", "rounds", "games", "unsolved", "total", "mean", "precision",
    "interval_low", "interval_high", "worst", "cpu_seconds", "reason", "duel_score",
    "above_optimum", "game_score", "game_score_low", "game_score_high"};
constexpr std::array json_order{
    "rank", "name", "status", "reason", "rounds", "games", "unsolved", "total", "mean", "precision",
    "interval", "worst", "histogram", "duel_score", "cpu_seconds", "above_optimum", "faults",
    "fault_details", "random", "repeats", "author", "description", "options", "plugin_hash",
    "matches", "method", "review", "game_score", "game_score_interval"};
// clang-format on

} // namespace

Json Column::value_of(Row row) const {
    if (from_record) {
        return from_record(row.standing.record);
    }
    if (row.standing.rank) {
        return value(row);
    }
    return is_list ? Json::array() : Json();
}

std::string Column::text_of(Row row) const {
    const Json cell = text != nullptr && row.standing.rank ? Json(text(row)) : value_of(row);
    if (cell.is_number_float()) {
        return fmt::format(fmt::runtime(decimals), cell.get<double>());
    }
    if (cell.is_null()) {
        return "-";
    }
    return printable(cell.is_string() ? cell.get<std::string>() : cell.dump());
}

std::vector<Column> columns_for(Formats format, const Results& results) {
    const bool is_table = (format & in_tables) != 0;
    std::vector<Column> columns = all_columns();
    std::erase_if(columns, [&](const Column& column) {
        const bool may_hide = is_table || column.formats == in_csv;
        const bool hidden = may_hide && column.shown_if != nullptr && !column.shown_if(results);
        return hidden || (column.formats & format) == 0;
    });
    if (!is_table) {
        using Names = std::span<const char* const>;
        const Names order = format == in_csv ? Names(csv_order) : Names(json_order);
        std::ranges::stable_sort(columns, {}, [&](const Column& column) {
            return std::ranges::find(order, column.name);
        });
    }
    return columns;
}

std::map<std::string_view, std::string> cells_of(const standings::Standing& standing) {
    const Results results{.standings = {standing}};
    std::map<std::string_view, std::string> cells;
    for (const Column& column : columns_for(in_text, results)) {
        cells[column.name] = column.text_of({results, 0});
    }
    return cells;
}

} // namespace bullpen::report
