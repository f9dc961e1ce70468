// PositionServices::sample.
#include "players/plugin/worker/position_services.hpp"
#include "search/candidate_sampler.hpp"

#include <unordered_map>

namespace bullpen::players {

// A loop that is replayed asks again with the same random numbers, and gets the result from memory.
const bullpen_code* PositionServices::sample(Node& node, std::size_t n, std::size_t* count) {
    throw_if_withheld(Withheld::candidates, "candidates and sample; search for a code yourself");
    if (n == 0) {
        throw std::invalid_argument("position.sample(n) needs an n of at least 1");
    }
    const bool is_listed = setup_.rules.can_be_listed();
    std::vector<std::uint64_t> drawn;
    if (is_listed) {
        for (std::size_t left = packed_candidates(node).size(); left > 0 && drawn.size() < n;
             --left) {
            drawn.push_back(random(node, left));
        }
    } else {
        drawn = {n, random(node, UINT64_MAX)};
    }
    auto known = node.samples.find(drawn);
    if (known == node.samples.end()) {
        PluginArray codes =
            is_listed ? sample_of_list(node, drawn) : sample_by_search(node, n, drawn.back());
        known = node.samples.emplace(std::move(drawn), std::move(codes)).first;
    }
    return give(known->second, count);
}

/// This is the start of a shuffle (Fisher and Yates), which notes only the items that have moved.
PluginArray PositionServices::sample_of_list(Node& node, std::span<const std::uint64_t> drawn) {
    const std::span<const CodeId> candidates = packed_candidates(node);
    std::unordered_map<std::size_t, CodeId> moved;
    const auto at = [&](std::size_t index) {
        const auto found = moved.find(index);
        return found != moved.end() ? found->second : candidates[index];
    };
    PluginArray codes;
    for (std::size_t taken = 0; taken < drawn.size(); ++taken) {
        rules_.append(setup_.rules.code(at(taken + drawn[taken])), codes);
        if (taken + 1 < drawn.size()) {
            const CodeId first = at(taken);
            moved[taken + drawn[taken]] = first;
        }
    }
    return codes;
}

PluginArray PositionServices::sample_by_search(const Node& node, std::size_t n,
                                               std::uint64_t seed) const {
    PluginArray codes;
    for (const Code& code : search::sample_candidates(
             setup_.rules, std::span(path_).first(node.position.turns), n, seed)) {
        rules_.append(code, codes);
    }
    if (codes.empty()) {
        throw std::runtime_error("sample found no code that fits the answers");
    }
    return codes;
}

} // namespace bullpen::players
