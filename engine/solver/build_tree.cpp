#include "solver/build_tree.hpp"

#include "search/split.hpp"
#include "support/parallel.hpp"

#include <algorithm>
#include <cmath>

namespace bullpen::solver {
namespace {

/// After a stop, finishing the first tree may search greedily for this long.
constexpr std::chrono::seconds time_after_stop{2};
/// A greedy search can't be interrupted, so it may score only this many pairs (about one second).
constexpr std::uint64_t max_greedy_pairs = std::uint64_t{1} << 32;

constexpr std::array<bullpen_cost, 2> greedy_costs{
    search::cost_by_part(BULLPEN_COST_SUM, [](void*, int n) { return n * std::log(n); }),
    search::cost_by_part(BULLPEN_COST_MAX, [](void*, int n) { return double(n); })};

/// Returns the most even split among a sample of the candidates.
CodeId best_of_sample(std::span<const CodeId> candidates, const GameRules& rules) {
    const std::size_t sample_size = std::min<std::size_t>(32, candidates.size());
    search::Splitter splitter(rules);
    std::vector<std::pair<std::uint64_t, CodeId>> spreads;
    for (std::size_t nth = 0; nth < sample_size; ++nth) {
        const CodeId guess = candidates[candidates.size() * nth / sample_size];
        std::uint64_t spread = 0;
        for (const search::Part& part : splitter.measure(candidates, guess)) {
            spread += std::uint64_t{part.size} * part.size;
        }
        spreads.emplace_back(spread, guess);
    }
    return std::ranges::min(spreads).second;
}

} // namespace

Tree build_tree(const SharedSearchState& shared, int jobs, const ChooseGuess& choose) {
    std::vector<CodeId> codes = shared.codes;
    Tree tree{{.games = std::uint32_t(codes.size())}};
    std::vector<std::span<CodeId>> candidates{codes}; // of each node
    search::Splitter splitter(shared.rules);
    std::atomic<bool> gave_up = false;
    for (std::uint32_t first = 0; first < tree.size();) { // Each pass chooses for one level.
        const std::size_t end = tree.size();
        std::atomic<std::size_t> next = first;
        parallel_for(jobs, jobs, [&](std::size_t job) {
            PackedHistory path;
            for (std::size_t node = next++; node < end && !gave_up; node = next++) {
                const std::span<const CodeId> left = candidates[node];
                if (node == 0 && shared.objective.opening) {
                    tree[node].guess = *shared.objective.opening;
                    continue;
                }
                if (left.size() <= 2) {
                    tree[node].guess = std::ranges::max(
                        left, {}, [&](CodeId code) { return shared.count_of(code); });
                    continue;
                }
                history_of_node(tree, node, path);
                if (const std::optional<CodeId> guess = choose(job, path, left)) {
                    tree[node].guess = *guess;
                } else {
                    gave_up = true;
                }
            }
        });
        if (gave_up) {
            return {};
        }
        for (; first < end; ++first) {
            for (const search::Part& part : splitter.split(candidates[first], tree[first].guess)) {
                if (shared.rules.wins(part.answer)) {
                    tree[first].solves = true;
                } else {
                    tree.push_back({.parent = first, .games = part.size, .answer = part.answer});
                    candidates.push_back(candidates[first].subspan(part.begin, part.size));
                }
            }
        }
    }
    return tree;
}

CodeId guess_in(const Tree& tree, const PackedHistory& history) {
    std::uint32_t node = 0;
    for (const PackedTurn& turn : history) {
        node = child_after(tree, node, turn.answer).value();
    }
    return tree.at(node).guess;
}

GreedyChooser::GreedyChooser(const SharedSearchState& shared, int jobs) : shared_(shared) {
    for (int job = 0; job < jobs; ++job) {
        searches_.emplace_back(shared.rules, shared.codes);
    }
}

CodeId GreedyChooser::choose(Method method, std::size_t job, const PackedHistory& history,
                             std::span<const CodeId> candidates) {
    if (!shared_.stopped) {
        last_before_stop_ = Clock::now();
    } else if (Clock::now() > last_before_stop_.load() + time_after_stop) {
        return candidates.front();
    }
    // Symmetry leaves only a handful of first guesses.
    const bool is_quick = (history.empty() && shared_.rules.list() == nullptr) ||
                          candidates.size() * shared_.guesses.size() <= max_greedy_pairs;
    return is_quick && !shared_.objective.candidates_only
               ? searches_[job].best_guess(history, candidates,
                                           greedy_costs.at(std::size_t(method)))
               : best_of_sample(candidates, shared_.rules);
}

} // namespace bullpen::solver
