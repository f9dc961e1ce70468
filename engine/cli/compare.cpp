#include "author/review/comparison.hpp"
#include "cli/flags.hpp"
#include "cli/whole_trees.hpp"
#include "support/errors.hpp"
#include "support/text.hpp"
#include "tournament/match_summary.hpp"

#include <fmt/format.h>

namespace bullpen::cli {
namespace {

struct CompareArguments {
    config::Selection selection;
    std::string format = "table";
    int round = 1;
};

void declare_compare(CLI::App& command, CompareArguments& arguments) {
    command.add_option("strategies", arguments.selection.strategies, "The two strategies")
        ->expected(2)
        ->required();
    add_selection(command, arguments.selection);
    add_format(command, arguments.format, {"table", "json"});
    add_round(command, arguments.round);
}

int compare(const CompareArguments& arguments) {
    WholeTrees trees(arguments.selection, ListedSecrets::play, arguments.round);
    const std::vector<config::Entry>& entries = trees.config.entries;
    if (entries.size() != 2) {
        throw UsageError("name two different strategies, as in: bullpen compare old.cpp new.cpp");
    }
    const auto tree_of = [&](const config::Entry& entry) {
        tournament::Match match = trees.play(entry, CachedMatches::none);
        const Score score = tournament::summarise("", match, trees.config.settings).score;
        if (score.unsolved() > 0) {
            trees.bar.tell(fmt::format(
                "warning: {} leaves {} unsolved, and each counts as {} guesses",
                printable(entry.name), counted(score.unsolved(), "game"), score.guess_limit + 1));
        }
        return std::move(match.trees.front());
    };
    const std::array both{tree_of(entries[0]), tree_of(entries[1])};
    author::Comparison comparison = author::compare_trees(both[0], both[1], trees.config.settings);
    comparison.names = {entries[0].name, entries[1].name};
    print(arguments.format == "json" ? comparison_json(comparison) : comparison_text(comparison));
    return 0;
}

} // namespace

void add_compare_command(CLI::App& app) {
    add_command(app, "compare", "Shows where two strategies differ, and which secrets each wins",
                "  bullpen compare old.cpp new.cpp", declare_compare, compare);
}

} // namespace bullpen::cli
