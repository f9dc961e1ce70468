#include "cli/flags.hpp"
#include "cli/output.hpp"
#include "cli/whole_trees.hpp"
#include "game/tree_file/writer.hpp"
#include "support/text.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace bullpen::cli {
namespace {

struct TreeArguments {
    config::Selection selection;
    fs::path out;
    int round = 1;
};

void declare_tree(CLI::App& command, TreeArguments& arguments) {
    add_strategy(command, arguments.selection)->required();
    add_round(command, arguments.round);
    add_path(command, "--out", arguments.out, "The file for the tree; stdout by default");
}

int tree(const TreeArguments& arguments) {
    WholeTrees trees(arguments.selection, ListedSecrets::ignore, arguments.round);
    const config::Entry& entry = trees.config.entries.front();
    prepare_output(arguments.out, {trees.config.file, entry.path});
    const tournament::Match match = trees.play(entry, CachedMatches::none);
    const Tree& played = match.trees.front();
    if (!played.front().verdict) {
        const GameRules& rules = trees.config.settings.rules;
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
    add_command(app, "tree", "Writes a strategy's whole tree",
                "  bullpen tree entropy --out entropy.json", declare_tree, tree);
}

} // namespace bullpen::cli
