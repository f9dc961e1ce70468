#include "author/solve/opponent.hpp"
#include "cli/flags.hpp"
#include "cli/output.hpp"
#include "cli/terminal.hpp"
#include "config/tables/secrets_file.hpp"
#include "entries/selection.hpp"
#include "report/wording.hpp"
#include "sandbox/process/process.hpp"
#include "support/errors.hpp"
#include "support/text.hpp"

#include <fmt/format.h>

namespace bullpen::cli {
namespace {

struct SolveArguments {
    config::Selection selection;
    fs::path secrets;
    std::optional<std::string> against;
    std::optional<std::string> opening;
    std::optional<int> max_guesses;
    bool candidates_only = false;
    bool fewest_longest = false;
    bool equilibrium = false;
    bool improve = false;
    fs::path checkpoint;
    std::optional<std::string> shard;
    fs::path out;
    double seconds = 600;
    int jobs = 1;
};

void declare_solve(CLI::App& command, SolveArguments& arguments) {
    add_selection(command, arguments.selection);
    auto* secrets = add_path(command, "--secrets", arguments.secrets,
                             "A file of secrets with their counts, to find the best reply to");
    command
        .add_option("--max-guesses", arguments.max_guesses, "The most guesses that a game may take")
        ->check(CLI::Range(1, sandbox::max_guesses));
    auto* opening =
        add_text(command, "--opening", arguments.opening, "The first guess of every game")
            ->type_name("CODE");
    command.add_flag("--candidates-only", arguments.candidates_only,
                     "Guesses only codes that could still be the secret");
    auto* longest = command.add_flag("--fewest-longest", arguments.fewest_longest,
                                     "Minimises the worst case, and then the games that take it");
    auto* against = add_text(command, "--against", arguments.against,
                             "Maximises the duel score against this strategy")
                        ->type_name("STRATEGY")
                        ->excludes(longest);
    auto* checkpoint =
        add_path(command, "--checkpoint", arguments.checkpoint,
                 "A folder in which to save the search, and from which to resume it");
    auto* improve = command.add_flag("--improve", arguments.improve,
                                     "Spends the time on a better tree, and little on a proof");
    command
        .add_flag("--equilibrium", arguments.equilibrium,
                  "Finds the best mixed strategies of both players")
        ->excludes(secrets, opening, longest, against, checkpoint, improve);
    add_text(command, "--shard", arguments.shard,
             "Does only part I of N of the proof, counted from 0")
        ->type_name("I/N")
        ->needs(checkpoint)
        ->excludes(improve);
    add_seconds(command, arguments.seconds,
                "Stops after this long with the best tree so far; 600 by default");
    add_jobs(command, arguments.jobs);
    add_path(command, "--out", arguments.out, "The file for the tree; stdout by default");
}

/// Its secrets are those of a file, or else all of them.
config::Config config_to_solve(SolveArguments& arguments) {
    config::Selection& selection = arguments.selection;
    if (arguments.against) {
        selection.strategies = {*arguments.against};
    } else if (selection.seed || !selection.options.empty() || !selection.console.empty()) {
        throw UsageError(
            "--seed, --option and --console are for the strategy that --against names");
    }
    config::Config config = entries::select_named(selection, own_install_paths());
    if (!config.settings.rules.can_be_listed()) {
        throw UsageError(report::needs_every_code("the solver", config.settings.rules));
    }
    config::Secrets& secrets = config.settings.secrets;
    if (!arguments.secrets.empty()) {
        secrets = config::read_secrets_file(arguments.secrets, config.settings.rules,
                                            config.programs.console.symbols);
    } else if (arguments.equilibrium || !std::holds_alternative<CountedSecrets>(secrets)) {
        if (!std::holds_alternative<config::AllSecrets>(secrets)) {
            ProgressBar().tell("The search covers all the secrets, and not only the config's.");
        }
        secrets = config::AllSecrets();
    }
    prepare_output(arguments.out,
                   {selection.config, arguments.secrets,
                    config.entries.empty() ? fs::path() : config.entries.front().path});
    return config;
}

std::optional<CodeId> read_opening(const SolveArguments& arguments, const GameRules& rules) {
    if (!arguments.opening) {
        return std::nullopt;
    }
    const Code code = typed_code(*arguments.opening);
    const std::optional<CodeId> id =
        arguments.candidates_only ? rules.secret_id(code) : rules.guess_id(code);
    if (!id) {
        throw UsageError(fmt::format(
            "--opening {}: it {}", shell_word(*arguments.opening),
            rules.guess_id(code) ? "can't be a secret, so it doesn't go with --candidates-only"
                                 : rules.why_no_guess(code)));
    }
    return id;
}

/// Shows the progress, stops the search in time, and then gives its result.
class SolveRun {
public:
    explicit SolveRun(const SolveArguments& arguments) : arguments_(arguments) {}

    /// Returns whether the search may go on.
    bool show(const std::string& progress) {
        const double seconds =
            std::chrono::duration<double>(std::chrono::steady_clock::now() - began_).count();
        if (seconds >= 1) {
            bar_.show(fmt::format("{:.0f} s: {}", seconds, progress));
        }
        return !interrupted_ && seconds < arguments_.seconds;
    }

    /// `file` is empty if there is no tree. Returns the exit status.
    int finish(const std::string& file, const std::string& outcome, bool is_done) {
        bar_.clear();
        if (!file.empty()) {
            write_output(file, arguments_.out);
        }
        if (arguments_.out.empty()) {
            bar_.tell(outcome);
        } else {
            print(outcome + '\n');
        }
        return is_done ? 0 : interrupted_ ? 130 : 1;
    }

private:
    const SolveArguments& arguments_;
    ProgressBar bar_;
    const std::atomic<bool>& interrupted_ = on_interrupt_set_flag();
    std::chrono::steady_clock::time_point began_ = std::chrono::steady_clock::now();
};

int find_equilibrium(solver::SolveRequest request, const author::SolveQuestion& question,
                     SolveRun& run) {
    std::string progress = "looking for a first tree"; // It changes only between two searches.
    request.should_continue = [&](const solver::SolveProgress& /*of_one_reply*/) {
        return run.show(progress);
    };
    const solver::Equilibrium result =
        solver::solve_equilibrium(request, [&](const solver::Equilibrium& so_far) {
            return run.show(progress = author::progress_text(so_far));
        });
    return run.finish(result.trees.empty()
                          ? ""
                          : solution_file(question, result, request.objective.candidates_only),
                      outcome_text(question, result), result.is_proven());
}

int find_tree(solver::SolveRequest request, const author::SolveQuestion& question, SolveRun& run) {
    request.should_continue = [&](const solver::SolveProgress& progress) {
        return run.show(progress_text(question, progress));
    };
    const solver::Solution result =
        question.counts_longest ? solve_fewest_longest(request) : solver::solve(request);
    const std::string folder = printable(request.checkpoint.string());
    if (request.shard) {
        return run.finish(
            "",
            fmt::format(
                "Shard {}/{} is {} in {}; the same command without --shard finishes the proof",
                request.shard->index, request.shard->count,
                result.was_stopped ? "unfinished, but saved" : "stored", folder),
            !result.was_stopped);
    }
    const bool can_resume = result.was_stopped && !result.optimal() && !folder.empty();
    return run.finish(result.tree.empty() ? "" : solution_file(question, result),
                      outcome_text(question, result) +
                          (can_resume ? "\nThe same command goes on from " + folder : ""),
                      result.optimal());
}

int solve(SolveArguments& arguments) {
    const std::optional<Shard> shard = read_shard(arguments.shard);
    const config::Config config = config_to_solve(arguments);
    author::SolveQuestion question{config.settings.rules, arguments.max_guesses,
                                   arguments.fewest_longest};
    solver::Objective objective{.max_guesses = arguments.max_guesses,
                                .candidates_only = arguments.candidates_only,
                                .opening = read_opening(arguments, question.rules)};
    if (const auto* secrets = std::get_if<CountedSecrets>(&config.settings.secrets)) {
        objective.secrets = *secrets;
    }
    if (arguments.against) {
        question.opponent =
            author::play_opponent(config, own_install_paths(), [](const std::string& text) {
                ProgressBar().tell("warning: " + text);
            });
        // The referee would end a longer game, and the duel would have another score.
        const int limit = config.settings.limits.guesses;
        objective.max_guesses = std::min(limit, arguments.max_guesses.value_or(limit));
        question.max_guesses =
            limit < sandbox::Limits().guesses ? objective.max_guesses : arguments.max_guesses;
        if (question.max_guesses != arguments.max_guesses) {
            ProgressBar().tell(
                fmt::format("The search keeps to limits.guesses, which is {}.", limit));
        }
        objective = count_lost_duels(objective, question.opponent->score);
    }
    const solver::SolveRequest request{
        .rules = question.rules,
        .objective = objective,
        // More threads than cores would only make the search try guesses in a worse order.
        .jobs = std::min(arguments.jobs, sandbox::available_cores()),
        .prefers_improving = arguments.improve,
        .checkpoint = arguments.checkpoint,
        .shard = shard};
    SolveRun run(arguments);
    return arguments.equilibrium ? find_equilibrium(request, question, run)
                                 : find_tree(request, question, run);
}

} // namespace

void add_solve_command(CLI::App& app) {
    add_command(app, "solve", "Finds the best strategy, and proves that it is the best",
                "  bullpen solve --config configs/mastermind.toml --out best.json\n"
                "  bullpen solve --config configs/mastermind.toml --equilibrium --out mix.json\n"
                "  bullpen solve --config configs/wordle.toml --opening slate --out slate.json\n"
                "  bullpen solve --against entropy --out reply.json",
                declare_solve, solve);
}

} // namespace bullpen::cli
