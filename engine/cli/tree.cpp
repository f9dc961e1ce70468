#include "cli/flags.hpp"
#include "cli/output.hpp"
#include "cli/whole_trees.hpp"
#include "game/tree_file/writer.hpp"
#include "report/text/tree_dot.hpp"
#include "support/errors.hpp"
#include "support/text.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace bullpen::cli {
namespace {

struct TreeArguments {
    config::Selection selection;
    fs::path out;
    int round = 1;
    std::string format = "json";
    int depth = 0; ///< It is 0 for the whole tree.
};

void declare_tree(CLI::App& command, TreeArguments& arguments) {
    add_strategy(command, arguments.selection)->required();
    add_round(command, arguments.round);
    add_path(command, "--out", arguments.out, "The file for the tree; stdout by default");
    command.add_option("--format", arguments.format, "json by default, or dot for Graphviz")
        ->transform(CLI::IsMember({"json", "dot"}, CLI::ignore_case));
    command
        .add_option("--depth", arguments.depth,
                    "With --format dot, shows only so many guesses of each game")
        ->check(CLI::Range(1, std::numeric_limits<int>::max()).description(""));
}

int tree(const TreeArguments& arguments) {
    if (arguments.depth > 0 && arguments.format != "dot") {
        throw UsageError("--depth needs --format dot, because a JSON tree is always whole");
    }
    WholeTrees trees(arguments.selection, ListedSecrets::ignore, arguments.round);
    const config::Entry& entry = trees.config.entries.front();
    prepare_output(arguments.out, {trees.config.file, entry.path});
    const tournament::Match match = trees.play(entry, CachedMatches::none);
    const Tree& played = match.trees.front();
    const GameRules& rules = trees.config.settings.rules;
    if (arguments.format == "dot") {
        const int depth = arguments.depth > 0 ? arguments.depth : std::numeric_limits<int>::max();
        write_output(report::tree_dot(played, rules, depth), arguments.out);
    } else if (!played.front().verdict) {
        write_output(tree_file(tree_file_head(rules, score_tree(played, 0)), played, rules),
                     arguments.out);
    }
    if (!match.faults.empty()) {
        throw std::runtime_error(fmt::format("the tree lacks {}. The first fault is {}: {}",
                                             counted(score_tree(played, 0).unsolved(), "game"),
                                             name_of(match.faults.front().verdict),
                                             match.faults.front().message));
    }
    return 0;
}

} // namespace

void add_tree_command(CLI::App& app) {
    add_command(app, "tree", "Writes a strategy's tree, as JSON or for Graphviz",
                "  bullpen tree entropy --out entropy.json\n"
                "  bullpen tree entropy --format dot --depth 2 | dot -Tpdf -o entropy.pdf",
                declare_tree, tree);
}

} // namespace bullpen::cli
