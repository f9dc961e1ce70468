#include "search/list_search.hpp"

#include <functional>
#include <utility>

namespace bullpen::search {
namespace {

/// Combines `cost_of` over 0 to count - 1, in four chains so that the processor can overlap them.
template <class Combine, class CostOf>
double combine_costs(std::size_t count, double none, Combine combine, CostOf cost_of) {
    std::array<double, 4> chains{none, none, none, none};
    std::size_t index = 0;
    for (; index + chains.size() <= count; index += chains.size()) {
#pragma GCC unroll 4
        for (std::size_t chain = 0; chain < chains.size(); ++chain) {
            chains[chain] = combine(chains[chain], cost_of(index + chain));
        }
    }
    for (; index < count; ++index) {
        chains[0] = combine(chains[0], cost_of(index));
    }
    return combine(combine(chains[0], chains[1]), combine(chains[2], chains[3]));
}

} // namespace

ListSearch::ListSearch(const GameRules& rules, const InstructionSet& set)
    : scorer_(rules, set), legal_guesses_(rules), best_(rules.most_answers() - 1, max_listed_codes),
      entropy_bound_(*rules.list()), answer_ids_(rules.answer_ids()), counts_(2 * answer_ids_) {}

CodeId ListSearch::best_guess(std::span<const PackedTurn> history,
                              std::span<const CodeId> candidates, const bullpen_cost& cost) {
    if (candidates.size() == 1) {
        return candidates.front();
    }
    best_.start(cost, candidates.size());
    scorer_.set_codes(candidates);
    entropy_bound_.start(candidates,
                         best_.is_sum() ? best_.costs_by_size() : std::span<const double>());
    for (auto guess = candidates.begin(); guess != candidates.end() && !best_.is_final(); ++guess) {
        try_guess(*guess);
    }
    if (!best_.is_final()) {
        best_.end_candidates();
    }
    if (best_.is_final()) {
        return best_.guess();
    }
    for (auto candidate = candidates.begin(); const CodeId guess : legal_guesses_.after(history)) {
        if (candidate != candidates.end() && *candidate == guess) {
            ++candidate;
            continue;
        }
        try_guess(guess);
        if (best_.is_final()) {
            break;
        }
    }
    return best_.guess();
}

void ListSearch::try_guess(CodeId guess) {
    if (entropy_bound_.exceeds(guess, best_.cost_to_beat())) {
        return;
    }
    const std::span<const AnswerId> answers = scorer_.answers(guess);
    if (!best_.tabulated() || may_be_cheaper(answers)) {
        list_sizes(answers);
        best_.consider_parts(guess, sizes_);
    }
}

bool ListSearch::may_be_cheaper(std::span<const AnswerId> answers) {
    const double* costs = best_.costs_by_size().data();
    std::uint32_t* counts = counts_.data();
    const auto is_cheaper = [&](std::size_t count, auto cost_of) {
        const auto greater = [](double a, double b) { return std::max(a, b); };
        return (best_.is_sum()
                    ? combine_costs(count, costs[0], std::plus(), cost_of)
                    : combine_costs(count, costs[0], greater, cost_of)) < best_.cost_to_beat();
    };
    if (answers.size() <= answer_ids_) {
        for (const AnswerId answer : answers) {
            ++counts[answer];
        }
        return is_cheaper(answers.size(), [&](std::size_t index) {
            return costs[std::exchange(counts[answers[index]], 0)];
        });
    }
    // Neighbours often give the same answer, so they take turns in two rows, and needn't wait.
    std::uint32_t* other_counts = counts + answer_ids_;
    counts[answers.back()] += answers.size() % 2;
#pragma GCC unroll 4
    for (std::size_t index = 1; index < answers.size(); index += 2) {
        ++counts[answers[index - 1]];
        ++other_counts[answers[index]];
    }
    return is_cheaper(answer_ids_, [&](std::size_t answer) {
        return costs[std::exchange(counts[answer], 0) + std::exchange(other_counts[answer], 0)];
    });
}

void ListSearch::list_sizes(std::span<const AnswerId> answers) {
    for (const AnswerId answer : answers) {
        ++counts_[answer];
    }
    sizes_.resize(answers.size());
    std::size_t parts = 0;
    for (const AnswerId answer : answers) {
        sizes_[parts] = std::int32_t(std::exchange(counts_[answer], 0));
        parts += std::size_t(sizes_[parts] != 0);
    }
    sizes_.resize(parts);
}

} // namespace bullpen::search
