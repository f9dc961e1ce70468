#include "solver/exact/lookahead.hpp"

#include <algorithm>
#include <numeric>

namespace bullpen::solver {

Lookahead::Lookahead(const SharedSearchState& shared, const SizeCosts& costs)
    : shared_(shared), costs_(costs), splitter_(shared.rules), ranks_(shared.rules.answer_ids()) {}

void Lookahead::start(const PackedHistory& history, CandidateSet candidates) {
    const std::size_t turns = history.size();
    history_ = &history;
    candidates_ = candidates;
    next_ = &costs_.after(turns + 1);
    least_count_ = shared_.count_of(candidates.back());
    counts_.clear();
    if (shared_.common_count(candidates) == 0) {
        std::ranges::transform(candidates, std::back_inserter(counts_),
                               [&](CodeId code) { return shared_.count_of(code); });
    }
    games_ = counts_.empty() ? least_count_ * std::ssize(candidates)
                             : std::reduce(counts_.begin(), counts_.end());
    price_ = times(games_, costs_.after(turns).price());
    prepare_scans();
}

/// Each game that the guess doesn't win needs another guess.
Cost Lookahead::least_among(Among kind) const {
    const Cost won = kind == Among::others ? 0 : counts_.empty() ? least_count_ : counts_.front();
    return price_ + times(games_ - won, next_->price());
}

Cost Lookahead::cost_by_counts(CodeId guess) {
    const std::span<const AnswerId> answers = splitter_.answers(candidates_, guess);
    Cost cost = 0;
    for (std::size_t index = 0; index < counts_.size() && cost < impossible; ++index) {
        if (candidates_[index] != guess) {
            cost += times(counts_[index], next_->of_rank(ranks_[answers[index]]++));
        }
    }
    for (const AnswerId answer : answers) {
        ranks_[answer] = 0;
    }
    return cost;
}

void Lookahead::list(std::span<const CodeId> guesses, Among kind, Cost ceiling,
                     std::vector<RatedGuess>& options) {
    scan(guesses, kind, ceiling, [&](const RatedGuess& option) { options.push_back(option); });
}

std::optional<RatedGuess> Lookahead::best(std::span<const CodeId> guesses, Among kind, Cost ceiling,
                                          Cost enough) {
    std::optional<RatedGuess> best;
    scan(guesses, kind, ceiling, [&](const RatedGuess& option) {
        best = option;
        ceiling = option.cost <= enough ? 0 : option.cost;
    });
    return best;
}

void Lookahead::keep_best(std::span<const CodeId> guesses, Among kind, std::size_t count,
                          std::set<RatedGuess>& kept) {
    const auto cost_to_beat = [&] {
        return kept.size() < count ? impossible : kept.rbegin()->cost + 1;
    };
    Cost ceiling = cost_to_beat();
    scan(guesses, kind, ceiling, [&](const RatedGuess& option) {
        const auto alike = kept.lower_bound({option.cost, option.spread, 0});
        if (alike != kept.end() && alike->cost == option.cost && alike->spread == option.spread) {
            if (alike->guess < option.guess) {
                return;
            }
            kept.erase(alike);
        }
        kept.insert(option);
        if (kept.size() > count) {
            kept.erase(std::prev(kept.end()));
        }
        ceiling = cost_to_beat();
    });
}

} // namespace bullpen::solver
