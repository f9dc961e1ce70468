#include "report/html/game_view.hpp"

#include "report/sentences.hpp"
#include "support/text.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <cmath>

namespace bullpen::report {
namespace {

using Dominations = std::optional<std::vector<solver::Domination>>;

std::string figure_text(double value) {
    return fmt::format("{:.4g}", value);
}

/// A sentence names only the start of a long mix, so the page also lists all of it.
void add_long_mix(Json& view, std::string_view whose, const std::vector<double>& mix,
                  const Namer& name) {
    std::vector<std::string> choices = choices_of_mix(mix, name);
    if (choices.size() > longest_list_in_sentence) {
        std::ranges::transform(choices, choices.begin(), printable);
        view["long_mixes"].push_back(
            {{"whose", whose}, {"size", choices.size()}, {"choices", choices}});
    }
}

Json solution_view(const solver::GameSolution& game, std::vector<std::string> sentences) {
    std::ranges::transform(sentences, sentences.begin(), printable);
    return {{"maximin", figure_text(game.maximin.value)},
            {"minimax", figure_text(game.minimax.value)},
            {"value", figure_text(game.value)},
            {"sentences", sentences},
            {"long_mixes", Json::array()}};
}

/// One player's side of the matrix: the rows, or the columns.
struct MatrixSide {
    Namer name;
    const std::vector<double>& mix;
    const Dominations& dominated;
    double guarantee;
    std::vector<std::size_t> shown{};
    std::vector<double> worst{}; ///< For each shown choice, its row minimum or column maximum.

    void choose_shown(bool is_whole) {
        for (std::size_t choice = 0; choice < mix.size(); ++choice) {
            if (is_whole || mix[choice] > 0) {
                shown.push_back(choice);
            }
        }
    }

    std::string dominated_by(std::size_t choice) const {
        if (!dominated) {
            return "";
        }
        const auto found = std::ranges::find(*dominated, choice, &solver::Domination::loser);
        return found == dominated->end() ? "" : printable(name(found->by));
    }

    /// Whether the names would take more than the width of the page, if they stood side by side.
    bool has_wide_headings() const {
        constexpr std::size_t page_letters = 80;
        constexpr std::size_t gap_letters = 4;
        std::size_t letters = 0;
        for (const std::size_t choice : shown) {
            letters += display_width(printable(name(choice))) + gap_letters;
        }
        return letters > page_letters;
    }

    bool is_safest(std::size_t at) const {
        return std::abs(worst[at] - guarantee) <= solver::payoff_tolerance;
    }

    Json view(std::size_t at) const {
        const std::size_t choice = shown[at];
        return {{"name", printable(name(choice))},
                {"worst", figure_text(worst[at])},
                {"safest", is_safest(at)},
                {"chance", mix[choice] > 0 ? chance_text(mix[choice]) : ""},
                {"dominated_by", dominated_by(choice)}};
    }
};

double column_maximum(const solver::Matrix& matrix, std::size_t column) {
    double highest = matrix.row(0)[column];
    for (std::size_t row = 1, rows = matrix.rows(); row < rows; ++row) {
        highest = std::max(highest, matrix.row(row)[column]);
    }
    return highest;
}

} // namespace

Json duel_game_view(const standings::Results& results) {
    const std::optional<solver::GameSolution>& game = results.analysis.duel_game;
    if (!game || results.ranked().size() < 2) {
        return nullptr;
    }
    Json view = solution_view(*game, duel_game_sentences(results));
    add_long_mix(view, "your", game->row_mix, entry_namer(results));
    return view;
}

Json code_game_view(const standings::Results& results) {
    if (!results.analysis.code_game) {
        return nullptr;
    }
    const solver::GameSolution& game = results.analysis.code_game->solution;
    Json view = solution_view(game, code_game_sentences(results));
    add_long_mix(view, "the codebreaker's", game.column_mix, entry_namer(results));
    add_long_mix(view, "the codemaker's", game.row_mix, secret_namer(results));
    return view;
}

Json payoff_matrix_view(const standings::Results& results) {
    if (!results.analysis.code_game) {
        return nullptr;
    }
    const solver::Matrix& matrix = results.analysis.code_game->matrix;
    const solver::GameSolution& game = results.analysis.code_game->solution;
    MatrixSide rows{secret_namer(results), game.row_mix, game.dominated_rows, game.maximin.value};
    MatrixSide columns{entry_namer(results), game.column_mix, game.dominated_columns,
                       game.minimax.value};
    const bool is_whole = matrix.rows() <= most_secrets_in_whole_matrix;
    rows.choose_shown(is_whole);
    columns.choose_shown(is_whole);
    Json view{{"is_whole", is_whole},
              {"has_saddle", game.saddle},
              {"all_rows", counted(matrix.rows(), "secret")},
              {"all_columns", counted(matrix.columns, "entry")},
              {"column_count", columns.shown.size()},
              {"is_wide", columns.has_wide_headings()}};
    for (const std::size_t column : columns.shown) {
        columns.worst.push_back(column_maximum(matrix, column));
        view["columns"].push_back(columns.view(columns.worst.size() - 1));
    }
    for (const std::size_t row : rows.shown) {
        rows.worst.push_back(std::ranges::min(matrix.row(row)));
        Json& line = view["rows"].emplace_back(rows.view(rows.worst.size() - 1));
        const bool may_have_saddle = game.saddle && rows.is_safest(rows.worst.size() - 1);
        for (std::size_t at = 0; at < columns.shown.size(); ++at) {
            const std::size_t column = columns.shown[at];
            const bool is_dominated =
                !rows.dominated_by(row).empty() || !columns.dominated_by(column).empty();
            const bool is_saddle = may_have_saddle && columns.is_safest(at);
            const char* kind = is_dominated ? "dominated" : "";
            line["payoffs"].push_back(
                {{"text", figure_text(matrix.row(row)[column]) + (is_saddle ? " ★" : "")},
                 {"kind", is_saddle ? "saddle" : kind}});
        }
    }
    return view;
}

} // namespace bullpen::report
