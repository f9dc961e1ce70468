#include "author/review/review_output.hpp"
#include "cli/flags.hpp"
#include "cli/whole_trees.hpp"
#include "report/wording.hpp"
#include "support/errors.hpp"
#include "support/text.hpp"
#include "tournament/match_summary.hpp"

namespace bullpen::cli {
namespace {

struct ReviewArguments {
    config::Selection selection;
    std::string format = "table";
    double seconds = 60;
    std::size_t top = 10;
    int round = 1;
    int jobs = 1;
    bool fresh = false;
};

void declare_review(CLI::App& command, ReviewArguments& arguments) {
    add_strategy(command, arguments.selection)->required();
    add_format(command, arguments.format, {"table", "json"});
    add_seconds(command, arguments.seconds, "How long it may search; 60 seconds by default");
    command.add_option("--top", arguments.top, "How many losses to explain; 10 by default")
        ->check(CLI::Range(1, 10'000));
    add_round(command, arguments.round);
    add_jobs(command, arguments.jobs);
    command.add_flag("--fresh", arguments.fresh, "Plays it again, even if it hasn't changed");
}

int review(const ReviewArguments& arguments) {
    WholeTrees trees(arguments.selection, ListedSecrets::play, arguments.round);
    if (const GameRules& rules = trees.config.settings.rules; !rules.can_be_listed()) {
        throw UsageError(report::needs_every_code("a review", rules));
    }
    const config::Entry& entry = trees.config.entries.front();
    const tournament::Match match =
        trees.play(entry, arguments.fresh ? CachedMatches::replace : CachedMatches::reuse);
    const auto began = std::chrono::steady_clock::now();
    const auto show_progress = [&](std::size_t left) {
        if (std::chrono::steady_clock::now() - began > std::chrono::seconds(2)) {
            trees.bar.show(counted(left, "position") + " left to solve");
        }
    };
    author::Reviewer reviewer(trees.config.settings, trees.builder, arguments.jobs);
    const author::ReviewedStrategy reviewed{
        entry.name,
        tournament::summarise("", match, trees.config.settings).score,
        reviewer,
        match.trees.front(),
        reviewer.review(match.trees.front(), arguments.seconds, show_progress),
        arguments.top};
    trees.bar.clear();
    print(arguments.format == "json" ? review_json(reviewed) : review_text(reviewed));
    return 0;
}

} // namespace

void add_review_command(CLI::App& app) {
    add_command(app, "review", "Shows where a strategy loses guesses, compared with perfect play",
                "  bullpen review mine.cpp\n  bullpen review entropy --format json", declare_review,
                review);
}

} // namespace bullpen::cli
