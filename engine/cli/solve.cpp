#include "solver/solve.hpp"

#include "cli/commands.hpp"
#include "cli/output.hpp"
#include "cli/terminal.hpp"
#include "host/process.hpp"
#include "report/tree_file.hpp"
#include "support/text.hpp"

#include <fmt/core.h>

namespace bullpen::cli {
namespace {

std::string progress_of(const SolveProgress& progress, double seconds) {
    return progress.best_total
               ? fmt::format("{:.0f} s: {} searched for a total below {}", seconds,
                             counted(progress.sets_searched, "position"), *progress.best_total)
               : fmt::format("{:.0f} s: looking for a first tree", seconds);
}

std::string outcome_of(const Solution& solution, const Quest& quest) {
    const std::string within =
        quest.max_guesses ? " within " + counted(*quest.max_guesses, "guess") : "";
    if (!solution.lower_bound) {
        return fmt::format("No strategy finds every secret{}.", within);
    }
    const std::string bound =
        fmt::format("no strategy{} takes fewer than {}", within, *solution.lower_bound);
    if (solution.tree.empty()) {
        return fmt::format("Stopped before it found a tree; {}.", bound);
    }
    const Score& score = solution.score;
    const std::string figures =
        fmt::format("{} in all, {:.4f} on average, {} at worst", counted(score.total(), "guess"),
                    score.mean(), score.worst());
    return solution.optimal()
               ? fmt::format("Optimal{}: {}.", within, figures)
               : fmt::format("Stopped early. The best so far: {}. The proven lower bound: {}.",
                             figures, bound);
}

} // namespace

int solve(const SolveArguments& arguments) {
    const Rules rules = select_named({.config = arguments.config}, own_layout()).settings.rules;
    prepare_output(arguments.out, {arguments.config});
    ProgressBar bar;
    const std::atomic<bool>& interrupted = on_interrupt_set_flag();
    const auto began = std::chrono::steady_clock::now();
    const auto go_on = [&](const SolveProgress& progress) {
        const double seconds =
            std::chrono::duration<double>(std::chrono::steady_clock::now() - began).count();
        if (seconds >= 1) {
            bar.show(progress_of(progress, seconds));
        }
        return !interrupted && seconds < arguments.seconds;
    };
    const Quest quest{.rules = rules,
                      .max_guesses = arguments.max_guesses,
                      // Threads that wait for a core would only spoil the order of the search.
                      .jobs = std::min(arguments.jobs, available_cores()),
                      .go_on = go_on};
    const Solution solution = bullpen::solve(quest);
    bar.clear();

    if (!solution.tree.empty()) {
        deliver(tree_file(solution.tree, rules, Proof{*solution.lower_bound, quest.max_guesses}),
                arguments.out);
    }
    if (arguments.out.empty()) {
        bar.tell(outcome_of(solution, quest));
    } else {
        print(outcome_of(solution, quest) + '\n');
    }
    if (solution.optimal()) {
        return 0;
    }
    return interrupted ? 130 : 1;
}

} // namespace bullpen::cli
