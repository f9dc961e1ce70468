#include "report/sentences.hpp"

#include "support/text.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <ranges>

namespace bullpen::report {
namespace {

using Sentences = std::vector<std::string>;

/// Returns text such as "a, b and c". A long list ends with "and 9 more".
std::string listed(std::vector<std::string> items) {
    constexpr std::size_t most = longest_list_in_sentence;
    if (items.size() > most) {
        items[most - 1] = fmt::format("{} more", items.size() - (most - 1));
        items.resize(most);
    }
    const std::string last = items.back();
    items.pop_back();
    return items.empty() ? last : fmt::format("{} and {}", fmt::join(items, ", "), last);
}

std::string guesses(double count) {
    return fmt::format("{:.6g} {}", count, count == 1 ? "guess" : "guesses");
}

std::string mix_in_words(const std::vector<double>& mix, const Namer& name) {
    return listed(choices_of_mix(mix, name));
}

constexpr const char* meaning_of_mix =
    "These percentages are the chances of a random pick. Before each game, a player draws one "
    "choice with these probabilities, and keeps it for the whole game.";

std::string dominated_in_words(const std::vector<solver::Domination>& dominated, const Namer& name,
                               std::string_view against) {
    if (dominated.empty()) {
        return "No entry is dominated.";
    }
    std::vector<std::string> items;
    items.reserve(dominated.size());
    for (const auto& [loser, by] : dominated) {
        items.push_back(fmt::format("{} (by {})", name(loser), name(by)));
    }
    return fmt::format("An entry is dominated if another does at least as well against every {}, "
                       "and better against some. Dominated here: {}.",
                       against, listed(items));
}

std::string saddle_in_words(const std::string& first, const std::string& second) {
    return fmt::format("The two are equal, so {} against {} is a saddle point: neither side gains "
                       "by switching.",
                       first, second);
}

/// Warns if the payoffs are only estimates, or if the game has only the first `leaders` entries.
void add_limitations(Sentences& sentences, const standings::Results& results, std::size_t leaders) {
    const config::Settings& settings = results.settings;
    const auto is_random = [](const auto& standing) { return standing.record.varies(); };
    if (std::ranges::any_of(results.ranked(leaders), is_random)) {
        sentences.push_back(
            fmt::format("A random strategy's payoffs are averages over the {} played, not its true "
                        "expectations, so some of this may be luck.",
                        counted(settings.rounds, "round")));
    }
    if (std::holds_alternative<config::Sample>(settings.secrets)) {
        sentences.emplace_back("The payoffs come from a sample: only the secrets drawn take part.");
    }
    if (const std::size_t all = results.ranked().size(); leaders < all) {
        sentences.push_back(fmt::format(
            "This analyses only the leaders: the first {} of {} entries.", leaders, all));
    }
}

std::string rounds_advice(const standings::Gap& gap) {
    if (!gap.rounds_needed) {
        return "";
    }
    return *gap.rounds_needed > config::max_rounds
               ? fmt::format("; even {} rounds might not show whether it is real",
                             config::max_rounds)
               : fmt::format("; about {} rounds would show whether it is real", *gap.rounds_needed);
}

std::string winning_result(const standings::Standing& standing, config::RankBy rank_by) {
    if (rank_by == config::RankBy::game_score) {
        return fmt::format("a game score of {:.4f}", standing.game_score.value());
    }
    if (rank_by == config::RankBy::duel) {
        return fmt::format("a duel score of {:.4f}", standing.duel_score);
    }
    return rank_by == config::RankBy::worst
               ? counted(standing.score.worst(), "guess") + " at worst"
               : fmt::format("{:.4f} guesses on average", standing.score.mean());
}

/// The figure whose gaps are tested.
std::string_view tested_figure(const standings::Results& results) {
    return results.settings.rank_by == config::RankBy::game_score ? "game score" : "mean";
}

/// Returns empty text if the first entry's lead is exact or significant.
std::string doubt_about_winner(const standings::Results& results) {
    const standings::Gap& gap = results.analysis.gaps.at(0);
    const std::string subject =
        fmt::format(" But the gap between its {} and that of {}", tested_figure(results),
                    results.standings[1].record.name);
    if (gap.significance == standings::Significance::insignificant) {
        return fmt::format("{} isn't significant (p = {:.2f}), so this may be chance.", subject,
                           *gap.p_value);
    }
    return gap.significance == standings::Significance::unknown
               ? subject + " can't be judged from these games, so this may be chance."
               : "";
}

} // namespace

Namer entry_namer(const standings::Results& results) {
    return [&results](std::size_t place) { return results.standings[place].record.name; };
}

Namer secret_namer(const standings::Results& results) {
    return [&results](std::size_t row) {
        return results.settings.rules.text(results.analysis.code_game->secrets[row]);
    };
}

std::string chance_text(double probability) {
    return fmt::format("{:.3g}%", 100 * probability);
}

std::vector<std::string> choices_of_mix(const std::vector<double>& mix, const Namer& name) {
    std::multimap<double, std::string, std::greater<>> by_probability;
    for (std::size_t index = 0; index < mix.size(); ++index) {
        if (const double share = mix[index]; share > 0) {
            by_probability.emplace(share, fmt::format("{} ({})", name(index), chance_text(share)));
        }
    }
    const auto items = std::views::values(by_probability);
    return {items.begin(), items.end()};
}

std::string best_setting_sentences(const SweepResult& sweep, const standings::Results& results) {
    const standings::Standing& best = results.standings[sweep.places.front()];
    std::vector<std::string> setting;
    setting.reserve(sweep.label.options.size());
    for (const std::string& option : sweep.label.options) {
        setting.push_back(fmt::format("{} = {}", option, best.record.options.at(option)));
    }
    std::size_t ties = 0;
    bool is_exact = true;
    for (const std::size_t place : sweep.places) {
        const standings::Standing& other = results.standings[place];
        ties += &other != &best && other.rank == best.rank ? 1 : 0;
        is_exact = is_exact && other.precision == standings::Precision::exact;
    }
    const std::uint64_t unsolved = best.score.unsolved();
    return fmt::format(
        "The best setting of {} is {}, with {}{}.{}{}", sweep.label.name, fmt::join(setting, ", "),
        winning_result(best, results.settings.rank_by),
        unsolved > 0 ? " and " + counted(unsolved, "unsolved game") : "",
        ties > 0 ? fmt::format(" It ties with {}.", counted(ties, "other setting")) : "",
        is_exact ? "" : " The results are estimates, so this setting may have been lucky.");
}

std::string headline_sentences(const standings::Results& results) {
    const std::span<const standings::Standing> players = results.ranked();
    if (players.empty()) {
        return "No entry played.";
    }
    const standings::Standing& best = players.front();
    const auto winners =
        std::size_t(std::ranges::count(players, best.rank, &standings::Standing::rank));
    const std::string& name = best.record.name;
    if (players.size() == 1) {
        return fmt::format(
            "{} takes {:.4f} guesses on average{}.", name, best.score.mean(),
            best.game_score ? ", with " + winning_result(best, config::RankBy::game_score) : "");
    }
    if (winners > 1) {
        return fmt::format("{}{} entries share first place.",
                           winners == players.size() ? "All " : "", winners);
    }
    return fmt::format("{} ranks first, with {}.{}", name,
                       winning_result(best, results.settings.rank_by), doubt_about_winner(results));
}

Sentences duel_game_sentences(const standings::Results& results) {
    if (!results.analysis.duel_game) {
        return {};
    }
    const solver::GameSolution& game = *results.analysis.duel_game;
    const Namer name = entry_namer(results);
    Sentences sentences{
        fmt::format(
            "By picking {}, you score at least {:.6g} on average, whichever entry your opponent "
            "picks: the maximin value.",
            name(game.maximin.choice), game.maximin.value),
        fmt::format("By picking {}, your opponent holds you to at most {:.6g} on average: the "
                    "minimax value.",
                    name(game.minimax.choice), game.minimax.value),
        game.saddle
            ? saddle_in_words(name(game.maximin.choice), name(game.minimax.choice))
            : "The two differ, so there is no saddle point: every entry loses to some other.",
        fmt::format("In equilibrium you pick {}, and the value of the game is {:.6g}.",
                    mix_in_words(game.row_mix, name), game.value),
        meaning_of_mix,
        dominated_in_words(game.dominated_rows.value(), name, "opponent")};
    add_limitations(sentences, results, game.column_mix.size());
    return sentences;
}

Sentences code_game_sentences(const standings::Results& results) {
    if (!results.analysis.code_game) {
        return results.ranked().empty()
                   ? Sentences{}
                   : Sentences{fmt::format("This game isn't analysed past {} secrets.",
                                           standings::max_game_cells)};
    }
    const solver::GameSolution& game = results.analysis.code_game->solution;
    const Namer entry = entry_namer(results);
    const Namer secret = secret_namer(results);
    // A random entry's payoff is an average, and one of its games may take more or fewer guesses.
    const auto varies = [](const auto& standing) { return standing.record.varies(); };
    const auto leaders = results.ranked(game.column_mix.size());
    const bool has_all_secrets =
        std::holds_alternative<config::AllSecrets>(results.settings.secrets);
    Sentences sentences{
        fmt::format("By hiding {}, the codemaker forces at least {}{} from every entry: the "
                    "maximin value.",
                    secret(game.maximin.choice), guesses(game.maximin.value),
                    std::ranges::any_of(leaders, varies) ? " on average" : ""),
        fmt::format("By playing {}, the codebreaker needs at most {}{} for any secret{}: the "
                    "minimax value.",
                    entry(game.minimax.choice), guesses(game.minimax.value),
                    varies(leaders[game.minimax.choice]) ? " on average" : "",
                    has_all_secrets ? "" : " that was played"),
        game.saddle
            ? saddle_in_words(entry(game.minimax.choice), secret(game.maximin.choice))
            : "The two differ, so there is no saddle point, and it pays to be unpredictable.",
        fmt::format("In equilibrium the codebreaker plays {}.",
                    mix_in_words(game.column_mix, entry)),
        fmt::format("The codemaker hides {}, and the value of the game is {} on average.",
                    mix_in_words(game.row_mix, secret), guesses(game.value)),
        meaning_of_mix};
    if (const auto& optimum = results.analysis.optimum; optimum && optimum->value) {
        sentences.push_back(
            fmt::format("If the codebreaker may play any strategy, and not only these "
                        "entries, the true value is {} on average.",
                        guesses(*optimum->value)));
    }
    sentences.push_back(dominated_in_words(game.dominated_columns.value(), entry, "secret"));
    if (game.dominated_rows) {
        sentences.push_back(
            fmt::format("Dominated for the codemaker, by a secret that is never easier: {} of {}.",
                        game.dominated_rows->size(), counted(game.row_mix.size(), "secret")));
    }
    add_limitations(sentences, results, game.column_mix.size());
    return sentences;
}

Sentences gap_sentences(const standings::Results& results) {
    const Namer name = entry_namer(results);
    Sentences sentences;
    for (std::size_t place = 0; place < results.analysis.gaps.size(); ++place) {
        const standings::Gap& gap = results.analysis.gaps[place];
        const std::string subject =
            fmt::format("The gap between the {}s of {} and {}", tested_figure(results), name(place),
                        name(place + 1));
        if (gap.significance == standings::Significance::unknown) {
            sentences.push_back(subject + (gap.difference == 0
                                               ? " is zero on these games."
                                               : " can't be judged; play more rounds."));
        } else if (gap.significance == standings::Significance::insignificant) {
            sentences.push_back(fmt::format("{} isn't significant (p = {:.2f}){}.", subject,
                                            *gap.p_value, rounds_advice(gap)));
        }
    }
    return sentences;
}

Sentences sweep_sentences(const standings::Results& results) {
    Sentences sentences;
    for (const SweepResult& sweep : sweeps_of(results)) {
        if (has_best_setting(sweep, results)) {
            sentences.push_back(best_setting_sentences(sweep, results));
        }
    }
    return sentences;
}

Sentences twin_sentences(const standings::Results& results) {
    const bool all_secrets = std::holds_alternative<config::AllSecrets>(results.settings.secrets);
    Sentences sentences;
    for (const std::vector<std::size_t>& group : results.analysis.twins) {
        std::vector<std::string> names;
        std::ranges::transform(group, std::back_inserter(names), entry_namer(results));
        sentences.push_back(
            fmt::format("The entries {} are twins: they play exactly the same tree{}.",
                        listed(names), all_secrets ? "" : " on these secrets"));
    }
    return sentences;
}

} // namespace bullpen::report
