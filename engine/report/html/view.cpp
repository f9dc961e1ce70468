// This file makes users' text printable, and the template's {{tags}} then escape it for HTML.
#include "report/html/view.hpp"

#include "game/explain_rules.hpp"
#include "report/columns.hpp"
#include "report/html/template.hpp"
#include "report/sentences.hpp"
#include "report/wording.hpp"
#include "support/text.hpp"
#include "tournament/match/rounds.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>

namespace bullpen::report {
namespace {

/// Shortens a user's text if it is very long. results.json has all of it.
std::string shortened(const std::string& text) {
    constexpr std::size_t longest = 2000;
    return text.size() <= longest ? text : beginning_of(text, longest) + "…";
}

Json list_of(const std::vector<std::string>& texts) {
    Json list;
    for (const std::string& text : texts) {
        list.emplace_back(printable(text));
    }
    return list;
}

Json fault_view(const tournament::ReportedFault& reported, const GameRules& rules) {
    const auto text_of_turn = [&](PackedTurn turn) {
        return rules.text(turn.guess) + ' ' + rules.answer_text(turn.answer, AnswerForm::brief);
    };
    constexpr std::size_t turns_shown = 12;
    const Fault& fault = reported.fault;
    Json turns; // The guess stands apart, because it may be written from the right.
    for (const std::string& turn : last_turns(fault.history, turns_shown, text_of_turn)) {
        const std::size_t space = turn.find(' ');
        turns.push_back({{"start", turn.substr(0, space)}, {"rest", turn.substr(space)}});
    }
    return {{"verdict", name_of(fault.verdict)},
            {"message", printable_lines(shortened(fault.message))},
            {"secret", rules.text(fault.secret)},
            {"round", reported.round},
            {"unsolved_games", counted(fault.games, "game")},
            {"turns", turns},
            {"command", printable(reported.command)}};
}

void add_faults(Json& view, const standings::Standing& standing,
                const standings::Results& results) {
    const std::size_t entries = results.standings.size();
    constexpr std::size_t many_entries = 50;
    const std::size_t shown_per_verdict = entries > many_entries ? 1 : 5;
    std::map<Verdict, std::size_t> seen;
    Json faults;
    for (const tournament::ReportedFault& reported : standing.record.faults) {
        if (seen[reported.fault.verdict]++ < shown_per_verdict) {
            faults.emplace_back(fault_view(reported, results.settings.rules));
        }
    }
    view["verdicts"] = verdict_counts(standing.score);
    view["more_faults"] = faults.size() < standing.record.faults.size();
    view["faults"] = faults;
}

/// Returns the fields that every entry has, even if it didn't play.
Json record_view(const tournament::EntryRecord& record, std::size_t place) {
    std::string options;
    for (const auto& [name, value] : record.options) {
        options += fmt::format("{}{} = {}", options.empty() ? "" : ", ", name, value);
    }
    return {{"place", place},
            {"name", printable(record.name)},
            {"author", printable(record.author)},
            {"description", printable(shortened(record.description))},
            {"options", printable(shortened(options))},
            {"hash", printable(record.plugin_hash)},
            {"status", name_of(record.status)},
            {"reason", printable_lines(shortened(record.reason))}};
}

bool has_uncertain_gap(const standings::Results& results, std::size_t place) {
    const std::vector<standings::Gap>& gaps = results.analysis.gaps;
    return place < gaps.size() &&
           (gaps[place].significance == standings::Significance::insignificant ||
            gaps[place].significance == standings::Significance::unknown);
}

Json headings_view(std::span<const Column> columns) {
    Json headings;
    for (const Column& column : columns) {
        headings.push_back({{"heading", column.heading},
                            {column.html_cell, true},
                            {"sorted", headings.empty()},
                            {"highest_first", column.highest_first}});
    }
    return headings;
}

/// The page sorts a column by its cells' keys. If they are empty, it sorts by the text.
Json cells_view(std::span<const Column> columns, Row row) {
    Json cells;
    for (const Column& column : columns) {
        const Json value = column.value_of(row);
        const std::string number = value.is_number() ? value.dump() : "";
        cells.push_back({{"text", column.text_of(row)},
                         {column.html_cell, true},
                         {"key", value.is_null() ? "Infinity" : number}});
    }
    return cells;
}

Json player_view(Row row, std::span<const Column> columns, const Replay& replay,
                 double highest_mean) {
    const tournament::EntryRecord& record = row.standing.record;
    Json hardest;
    for (const auto& [secret, guesses] : replay.hardest) {
        hardest.push_back({{"secret", row.results.settings.rules.text(secret)},
                           {"guesses", counted(guesses, "guess")}});
    }
    constexpr std::size_t longest_in_table = 160;
    Json view = record_view(record, row.place);
    view["has_long_description"] = record.description.size() > longest_in_table;
    view.update({{"cells", cells_view(columns, row)},
                 {"bar_percent", fmt::format("{:.1f}", 100 * row.score.mean() / highest_mean)},
                 {"played", counted(row.score.games(), "game") + " in " +
                                counted(record.rounds.size(), "round")},
                 {"random", record.random},
                 {"repeats", record.repeats},
                 {"uncertain_gap", has_uncertain_gap(row.results, row.place)},
                 {"tags", notes_on_play(record)},
                 {"solved_any", !hardest.empty()},
                 {"hardest", hardest}});
    add_faults(view, row.standing, row.results);
    return view;
}

Json game_view(const solver::GameSolution& game, const std::vector<std::string>& sentences) {
    return {{"maximin", fmt::format("{:.4g}", game.maximin.value)},
            {"minimax", fmt::format("{:.4g}", game.minimax.value)},
            {"value", fmt::format("{:.4g}", game.value)},
            {"sentences", list_of(sentences)}};
}

void add_analysis_view(Json& view, const standings::Results& results) {
    const standings::Analysis& analysis = results.analysis;
    const std::size_t players = results.ranked().size();
    const Json gaps = list_of(gap_sentences(results));
    const Json twins = list_of(twin_sentences(results));
    constexpr std::size_t most_shown_open = 5;
    view.update(
        {{"optimum", analysis.optimum ? optimum_sentence(*analysis.optimum) : ""},
         {"gaps", gaps},
         {"any_gap", !gaps.empty()},
         {"few_gaps", gaps.size() <= most_shown_open},
         {"twins", twins},
         {"any_twins", !twins.empty()},
         {"few_twins", twins.size() <= most_shown_open},
         {"several_players", players > 1},
         {"heat_map_entries",
          analysis.duels.size() < players ? Json(analysis.duels.size()) : Json()},
         {"duel_game", analysis.duel_game && players > 1
                           ? game_view(*analysis.duel_game, duel_game_sentences(results))
                           : Json()},
         {"code_game", analysis.code_game
                           ? game_view(analysis.code_game->solution, code_game_sentences(results))
                           : Json()},
         {"true_value", analysis.optimum && analysis.optimum->value
                            ? fmt::format("{:.4g}", *analysis.optimum->value)
                            : ""},
         {"no_code_game", analysis.code_game ? Json() : list_of(code_game_sentences(results))}});
}

std::string secrets_as_text(const config::Settings& settings) {
    std::string text;
    const auto* counts = std::get_if<CountedSecrets>(&settings.secrets);
    if (const auto* list = listed_secrets(settings.secrets)) {
        for (const CodeId secret : *list) {
            text += (text.empty() ? "" : " ") + settings.rules.text(secret);
            text += counts != nullptr ? fmt::format("×{}", counts->count_of(secret)) : "";
        }
    }
    return shortened(text);
}

void add_settings(Json& view, const standings::Results& results) {
    constexpr std::array<const char*, config::rank_by_names.size()> rankings{
        "fewest unsolved games, then the lowest mean",
        "fewest unsolved games, then the lowest worst case", "the highest duel score",
        "the highest game score"};
    const config::Settings& settings = results.settings;
    const sandbox::Limits& limits = settings.limits;
    view.update(
        {{"title", printable(settings.title)},
         {"rules", settings.rules.description()},
         {"answers", explain_answers(settings.rules)},
         {"word_lists", describe_word_lists(settings.rules)},
         {"secrets", tournament::describe_secrets(settings)},
         {"some_secrets", !std::holds_alternative<config::AllSecrets>(settings.secrets)},
         {"has_counts", std::holds_alternative<CountedSecrets>(settings.secrets)},
         {"listed", secrets_as_text(settings)},
         {"rounds", counted(settings.rounds, "round")},
         {"several_rounds", settings.rounds > 1},
         {"seed", printable(settings.seed)},
         {"ranking", rankings.at(std::size_t(settings.rank_by))},
         {"formula", settings.game_score ? printable_lines(settings.game_score->formula) : ""},
         {"penalty", limits.guesses + 1},
         {"limits", fmt::format("{} a game, {} s a guess, {} s a match, {} MiB",
                                counted(limits.guesses, "guess"), limits.move_seconds,
                                limits.match_seconds, limits.memory_mib)},
         {"sandbox",
          fmt::format("{}; in force: {}", name_of(settings.sandbox), describe(results.protection))},
         {"version", printable(results.version)}});
}

} // namespace

std::string render_view(const standings::Results& results, const std::vector<Replays>& rounds,
                        const std::string& data, std::string_view first_section) {
    const Replays& replays = rounds.front();
    const std::span<const standings::Standing> players = results.ranked();
    double highest_mean = 1;
    for (const standings::Standing& player : players) {
        highest_mean = std::max(highest_mean, player.score.mean());
    }
    const std::vector<Column> columns = columns_for(in_html, results);
    Json ranked;
    Json unranked;
    for (std::size_t place = 0; place < results.standings.size(); ++place) {
        if (place < players.size()) {
            ranked.emplace_back(
                player_view({results, place}, columns, replays.entries[place], highest_mean));
        } else {
            unranked.emplace_back(record_view(results.standings[place].record, place));
        }
    }
    const bool has_later_round =
        std::ranges::any_of(players, [&](const standings::Standing& player) {
            return player.record.matches.size() > rounds.size();
        });
    Json view{{"style", page_assets::style},
              {"data", data},
              {"first_section", first_section},
              {"headline", printable(headline_sentences(results))},
              {"entry_count", counted(results.standings.size(), "entry")},
              {"any_player", !players.empty()},
              {"headings", headings_view(columns)},
              {"players", ranked},
              {"unranked", unranked},
              {"rounds_shown", has_later_round ? Json(rounds.size()) : Json()},
              {"cut_down", std::ranges::any_of(rounds, &Replays::is_cut_down)}};
    for (const char* kind :
         {"plain_cell", "quiet_cell", "name_cell", "mean_cell", "unsolved_cell"}) {
        view[kind] = false; // Each cell sets its own kind to true.
    }
    add_settings(view, results);
    add_analysis_view(view, results);
    return fill_template(page_assets::layout, view);
}

} // namespace bullpen::report
