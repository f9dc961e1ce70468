#include "game/tree_file/writer.hpp"

#include "game/json.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>

namespace bullpen::inline game {
namespace {

/// Writes the text directly, because JSON objects for ten million nodes wouldn't fit in memory.
/// Each node of the top three levels starts a new line.
void write_node(const Tree& tree, std::uint32_t index, const GameRules& rules, int depth,
                std::string& text) {
    text += R"({"guess":)";
    append_code_json(text, tree[index].guess, rules);
    text += R"(,"answers":{)";
    for (const Node& child : children_of(tree, index)) {
        if (!child.verdict) {
            text +=
                fmt::format(R"({}{}"{}":)", text.back() == '{' ? "" : ",", depth < 2 ? "\n" : "",
                            rules.answer_text(child.answer, AnswerForm::key));
            write_node(tree, &child - tree.data(), rules, depth + 1, text);
        }
    }
    text += "}}";
}

} // namespace

Json tree_file_head(const GameRules& rules, const Score& score) {
    Json head{{"format", 1}, {"rules", rules}};
    if (score.unsolved() == 0) {
        head.update({{"total", score.total()}, {"worst", score.worst()}});
    }
    return head;
}

bool is_made_for(const FileRules& file, const GameRules& rules) {
    return rules.has_words() ? file.secrets_fingerprint == rules.list()->secrets_fingerprint()
                             : file.secrets_fingerprint.empty() && file.fields == rules.fields();
}

std::string tree_file(Json head, const Tree& tree, const GameRules& rules, const TreeMix& mix,
                      const std::map<std::string, double>& codemaker) {
    if (!codemaker.empty()) {
        head["codemaker"] = Json::object_t(codemaker.begin(), codemaker.end());
    }
    std::string text = json_line(head);
    text.back() = ',';
    text += "\n\"tree\":";
    write_node(tree, 0, rules, 0, text);
    for (const auto& [probability, own] : mix) {
        text +=
            fmt::format("{}\n{{\"probability\":{},\"tree\":",
                        &own == &mix.front().second ? ",\n\"codebreaker\":[" : ",", probability);
        write_node(own, 0, rules, 0, text);
        text += '}';
    }
    return text + (mix.empty() ? "}\n" : "]}\n");
}

} // namespace bullpen::inline game
