#include "author/solve/solution_output.hpp"

#include "support/text.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace bullpen::author {
namespace {

using solver::Cost;
using solver::impossible;

/// The cost counts 2 for each pair of games that is lost, and 1 for each that is drawn.
double duel_score_of(Cost cost, const SolveQuestion& question, const solver::Objective& objective) {
    const auto games =
        double(objective.secrets ? objective.secrets->games() : question.rules.count_secrets());
    const double pairs = 2 * games * double(question.opponent->score.games());
    return (pairs - double(cost)) / pairs;
}

std::string within_text(const SolveQuestion& question) {
    return question.max_guesses ? " within " + counted(*question.max_guesses, "guess") : "";
}

std::string opening_text(const SolveQuestion& question, const solver::Objective& objective) {
    return objective.opening ? ", opening with " + question.rules.text(*objective.opening) : "";
}

/// Such as " within 5 guesses, guessing only candidates".
std::string conditions_text(const SolveQuestion& question, const solver::Objective& objective) {
    return (objective.secrets ? " for the file's secrets" : "") + within_text(question) +
           (objective.candidates_only ? ", guessing only candidates" : "") +
           opening_text(question, objective);
}

/// The search keeps to the lists, so with free guesses it proves nothing about the whole game.
bool is_about_whole_game(const SolveQuestion& question) {
    return !question.rules.has_unlisted_guesses();
}

std::string best_text(const SolveQuestion& question) {
    return is_about_whole_game(question) ? "Optimal" : "The best with the words of the lists";
}

std::string no_strategy_text(const SolveQuestion& question) {
    return is_about_whole_game(question) ? "strategy" : "strategy with the words of the lists";
}

std::string figures_text(const SolveQuestion& question, const solver::Solution& solution) {
    const Score score = solution.objective.score(solution.tree);
    const std::string totals =
        fmt::format("{} in all, {:.4f} on average, {} at worst", counted(score.total(), "guess"),
                    score.mean(), score.worst());
    if (question.opponent) {
        return fmt::format("a duel score of {:.6f} against {}, with {}",
                           duel_score_of(solution.bounds.upper, question, solution.objective),
                           printable(question.opponent->name), totals);
    }
    return question.counts_longest
               ? fmt::format("{} of {}, with {}", counted(score.histogram.back(), "game"),
                             counted(score.worst(), "guess"), totals)
               : totals;
}

std::string bound_text(const SolveQuestion& question, const solver::Solution& solution) {
    const Cost lower = solution.bounds.lower;
    const std::string subject = "no " + no_strategy_text(question) + within_text(question) +
                                (solution.objective.opening ? " with that opening" : "");
    if (question.opponent) {
        return fmt::format("{} scores more than {:.6f}", subject,
                           duel_score_of(lower, question, solution.objective));
    }
    if (question.counts_longest) {
        return lower == 0
                   ? "a strategy with a shorter worst case may exist"
                   : fmt::format("{} has a shorter worst case, or fewer than {} of this length",
                                 subject, counted(lower, "game"));
    }
    return fmt::format("{} takes fewer than {}", subject, lower);
}

Json limit_json(const SolveQuestion& question) {
    return question.max_guesses ? Json(*question.max_guesses) : Json();
}

} // namespace

std::string progress_text(const SolveQuestion& question, const solver::SolveProgress& progress) {
    const auto [lower, upper] = progress.bounds;
    const std::string searched = "; " + counted(progress.sets_searched, "position") + " searched";
    if (upper == impossible) {
        return "looking for a first tree";
    }
    if (question.opponent) {
        return fmt::format("the best duel score is between {:.6f} and {:.6f}{}",
                           duel_score_of(upper, question, progress.objective),
                           duel_score_of(lower, question, progress.objective), searched);
    }
    return question.counts_longest
               ? fmt::format("between {} and {} games must take {}{}", lower, upper,
                             counted(progress.objective.prices.size(), "guess"), searched)
               : fmt::format("the optimum is between {} and {}{}", lower, upper, searched);
}

std::string progress_text(const solver::Equilibrium& equilibrium) {
    return fmt::format("the value is between {:.6f} and {:.6f}", equilibrium.lower,
                       equilibrium.upper);
}

std::string outcome_text(const SolveQuestion& question, const solver::Solution& solution) {
    if (solution.bounds.lower == impossible) {
        return fmt::format(
            "No {} finds every secret{}.", no_strategy_text(question),
            conditions_text(question, {.max_guesses = solution.objective.max_guesses,
                                       .candidates_only = solution.objective.candidates_only,
                                       .opening = solution.objective.opening}));
    }
    if (solution.tree.empty()) {
        return fmt::format("Stopped before it found a tree; {}.", bound_text(question, solution));
    }
    return solution.optimal()
               ? fmt::format("{}{}: {}.", best_text(question),
                             conditions_text(question, solution.objective),
                             figures_text(question, solution))
               : fmt::format("Stopped early. The best so far: {}. The proven {}bound: {}.",
                             figures_text(question, solution), question.opponent ? "" : "lower ",
                             bound_text(question, solution));
}

std::string outcome_text(const SolveQuestion& question, const solver::Equilibrium& equilibrium) {
    if (equilibrium.trees.empty()) {
        return equilibrium.was_stopped
                   ? "Stopped before it found a tree."
                   : fmt::format("No {} finds every secret{}.", no_strategy_text(question),
                                 within_text(question));
    }
    std::string text =
        equilibrium.is_proven()
            ? fmt::format("{}{}: the value of the game is {:.6f} guesses.", best_text(question),
                          within_text(question), equilibrium.upper)
            : fmt::format("Stopped early: {}.", progress_text(equilibrium));
    text += fmt::format(
        "\nThe codebreaker mixes {}{}.\n\n"
        "Secrets like  How many  Chance of each  Mean guesses",
        counted(equilibrium.trees.size(), "tree"),
        question.rules.has_words() ? "" : ", and renames the digits and places at random");
    for (const auto& [secrets, probability, guesses] : equilibrium.kinds) {
        if (probability == 0 && question.rules.has_words()) {
            continue;
        }
        text += fmt::format(
            "\n{:12}  {:8}  {:>14}  {:12.6f}", question.rules.text(secrets.front()), secrets.size(),
            probability > 0 ? fmt::format("1 in {:.6g}", 1 / probability) : "0", guesses);
    }
    return text;
}

std::string solution_file(const SolveQuestion& question, const solver::Solution& solution) {
    const solver::Objective& objective = solution.objective;
    const Tree& tree = solution.tree;
    const solver::Bounds bounds{is_about_whole_game(question) ? solution.bounds.lower : 0,
                                solution.bounds.upper};
    const Score score = objective.score(tree);
    Json head = tree_file_head(question.rules, score);
    if (question.opponent) {
        head.update({{"against", question.opponent->name},
                     {"duel_score", duel_score_of(bounds.upper, question, objective)},
                     {"duel_score_bound", duel_score_of(bounds.lower, question, objective)}});
    } else if (question.counts_longest) {
        head.update({{"longest", bounds.upper}, {"longest_bound", bounds.lower}});
    } else {
        head["lower_bound"] = bounds.lower;
    }
    head.update({{"optimal", solution.optimal() && is_about_whole_game(question)},
                 {"max_guesses", limit_json(question)}});
    if (objective.secrets) {
        head["games"] = score.games();
    }
    if (objective.candidates_only) {
        head["candidates_only"] = true;
    }
    if (objective.opening) {
        head["opening"] = question.rules.text(*objective.opening);
    }
    return tree_file(head, tree, question.rules);
}

std::string solution_file(const SolveQuestion& question, const solver::Equilibrium& equilibrium,
                          bool candidates_only) {
    const GameRules& rules = question.rules;
    const Tree& likeliest = equilibrium.trees.front().second;
    Json kinds = Json::array();
    std::map<std::string, double> codemaker;
    for (const auto& [secrets, probability, guesses] : equilibrium.kinds) {
        kinds.push_back({{"example", rules.text(secrets.front())},
                         {"secrets", secrets.size()},
                         {"probability", probability},
                         {"guesses", guesses}});
        for (const CodeId secret : secrets) {
            codemaker[rules.text(secret)] = probability;
        }
    }
    Json head = tree_file_head(question.rules, score_tree(likeliest, 0));
    head.update({{"value", equilibrium.upper},
                 {"value_bound", is_about_whole_game(question) ? equilibrium.lower : 0},
                 {"optimal", equilibrium.is_proven() && is_about_whole_game(question)},
                 {"max_guesses", limit_json(question)},
                 {"kinds", kinds}});
    if (candidates_only) {
        head["candidates_only"] = true;
    }
    return tree_file(head, likeliest, rules, equilibrium.trees, codemaker);
}

} // namespace bullpen::author
