#include "author/check/useless_guesses.hpp"

#include "search/split.hpp"

namespace bullpen::author {

std::optional<UselessGuesses> find_useless_guesses(const Tree& tree, const GameRules& rules) {
    std::optional<UselessGuesses> useless;
    std::vector<CodeId> codes = rules.secrets();
    search::Splitter splitter(rules);
    PackedHistory history;
    std::vector<std::span<CodeId>> candidates{codes}; // in the order of the tree's nodes
    for (std::uint32_t index = 0; index < tree.size(); ++index) {
        const Node& node = tree[index];
        if (node.verdict) {
            continue;
        }
        const std::span<CodeId> own = candidates[index];
        // Reuse the answer of a repeated guess, or a long game with many codes would be slow.
        constexpr std::size_t many = 4096;
        std::optional<AnswerId> known;
        if (own.size() > many) {
            history_of_node(tree, index, history);
            known = earlier_answer(history, node.guess);
        }
        const search::Part whole{
            .answer = known.value_or(0), .begin = 0, .size = std::uint32_t(own.size())};
        const std::span<const search::Part> parts =
            known ? std::span(&whole, 1) : splitter.split(own, node.guess);
        for (const search::Part& part : parts) {
            const std::size_t next = candidates.size();
            if (next < tree.size() && tree[next].parent == index &&
                tree[next].answer == part.answer) {
                candidates.push_back(own.subspan(part.begin, part.size));
            }
        }
        if (parts.size() != 1 || node.solves) {
            continue;
        }
        if (!useless) {
            history_of_node(tree, index, history);
            useless = {.positions = 0,
                       .history = history,
                       .turn = {node.guess, parts.front().answer},
                       .candidates = own.size()};
        }
        ++useless->positions;
    }
    return useless;
}

} // namespace bullpen::author
