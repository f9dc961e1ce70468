#include "report/text/tree_dot.hpp"

#include "support/text.hpp"

#include <fmt/ranges.h>

namespace bullpen::report {
namespace {

/// In a label, Graphviz reads both backslashes and the entities of HTML.
std::string dot_escaped(std::string_view text) {
    std::string escaped;
    for (const char letter : printable(text)) {
        if (letter == '"' || letter == '\\') {
            escaped += '\\';
        }
        escaped += letter;
        escaped += letter == '&' ? "amp;" : "";
    }
    return escaped;
}

std::string dot_attributes(const Node& node, bool is_cut, const GameRules& rules) {
    std::vector<std::string_view> styles{"rounded"};
    if (node.solves) {
        styles.emplace_back("filled");
    }
    if (is_cut) {
        styles.emplace_back("dashed");
    }
    return fmt::format(R"(label="{}\n{}", style="{}"{})",
                       node.verdict ? std::string(name_of(*node.verdict))
                                    : dot_escaped(rules.text(node.guess)),
                       counted(node.games, "secret"), fmt::join(styles, ","),
                       node.verdict ? ", color=firebrick, fontcolor=firebrick" : "");
}

} // namespace

std::string tree_dot(const Tree& tree, const GameRules& rules, int depth) {
    std::string text = "digraph tree {\n"
                       "  graph [rankdir=LR, ordering=out, nodesep=0.12];\n"
                       "  node [shape=box, fillcolor=gray90, fontname=Helvetica, fontsize=11];\n"
                       "  edge [fontname=Helvetica, fontsize=10, arrowsize=0.6];\n";
    std::vector<int> turns(tree.size());
    for (std::size_t index = 0; index < tree.size(); ++index) {
        const Node& node = tree[index];
        turns[index] = turns[node.parent] + 1;
        if (turns[index] > depth) {
            break;
        }
        const bool is_cut = turns[index] == depth && !children_of(tree, index).empty();
        text += fmt::format("  n{} [{}];\n", index, dot_attributes(node, is_cut, rules));
        if (index > 0) {
            text += fmt::format("  n{} -> n{} [label=\"{}\"];\n", node.parent, index,
                                dot_escaped(rules.answer_text(node.answer, AnswerForm::brief)));
        }
    }
    return text + "}\n";
}

} // namespace bullpen::report
