// The lookahead for a game from a list. With so many answers, the number of a guess's parts nearly
// decides its cost. So the table finds the guesses that have enough, and only those are rated.
#include "solver/exact/lookahead.hpp"

#include <algorithm>
#include <climits>
#include <utility>

namespace bullpen::solver {
namespace {

class ListLookahead final : public Lookahead {
public:
    ListLookahead(const SharedSearchState& shared, const SizeCosts& costs)
        : Lookahead(shared, costs), scorer_(shared.rules), legal_guesses_(shared.rules),
          sizes_(shared.rules.answer_ids()) {
        if (shared.list_answers) {
            merits_.emplace(*shared.list_answers);
        }
    }

    std::span<const CodeId> guesses(const PackedHistory& history,
                                    CandidateSet /*candidates*/) override {
        return legal_guesses_.after(history);
    }

    std::span<const CodeId> likely_guesses(const PackedHistory& history, CandidateSet candidates,
                                           std::size_t count) override {
        if (!shared().has_many_answers() || candidates.size() > shared().largest_set_for_merits ||
            shared().common_count(candidates) == 0) {
            return guesses(history, candidates);
        }
        const int best = best_by_merit(history, candidates, INT_MAX).merit;
        const std::size_t wanted = 8 * count;
        found_.clear();
        for (int fewer = 1 + (best / 8); found_.size() < wanted && fewer < 2 * best; fewer *= 2) {
            merits_->list_guesses(history, candidates, best - fewer, found_);
        }
        std::ranges::stable_sort(found_, std::greater(), &search::Merit::merit);
        found_.resize(std::min(found_.size(), 8 * wanted));
        return found_guesses();
    }

    int merit_of_best_candidate(CandidateSet candidates) override {
        return merits_->best_candidate(candidates);
    }

    search::Merit best_by_merit(const PackedHistory& history, CandidateSet candidates,
                                int enough) override {
        return merits_->best_guess(history, candidates, enough);
    }

    void list_by_merit(const PackedHistory& history, CandidateSet candidates, int needed,
                       std::vector<search::Merit>& found) override {
        merits_->list_guesses(history, candidates, needed, found);
    }

private:
    void prepare_scans() override { scorer_.set_codes(candidates()); }

    std::span<const CodeId> found_guesses() {
        chosen_.resize(found_.size());
        std::ranges::transform(found_, chosen_.begin(), &search::Merit::guess);
        std::ranges::sort(chosen_);
        return chosen_;
    }

    /// Each candidate but one of a part needs a further guess.
    int parts_needed(Cost ceiling) const {
        const Cost further = times(least_count(), next().of_rank(1) - next().of_rank(0));
        const Cost size = std::ssize(candidates());
        return further <= 0 ? 0
                            : int(size - std::min(size, (ceiling - 1 - least_among(Among::others)) /
                                                            further));
    }

    void scan(std::span<const CodeId> guesses, Among kind, Cost& ceiling,
              const Visit& visit) override {
        constexpr std::size_t few_guesses = 64;
        const Cost least = least_among(kind);
        std::vector<CodeId> with_enough_parts;
        if (kind == Among::others && merits_ && guesses.size() > few_guesses && ceiling > least &&
            parts_needed(ceiling) > 2) {
            merits_->list_guesses(history(), candidates(), parts_needed(ceiling), found_);
            for (const search::Merit& each : found_) {
                if (std::ranges::binary_search(guesses, each.guess)) {
                    with_enough_parts.push_back(each.guess);
                }
            }
            std::ranges::sort(with_enough_parts);
            guesses = with_enough_parts;
        }
        for (auto guess = guesses.begin();
             guess != guesses.end() && ceiling > least && !shared().stopped; ++guess) {
            if (const auto option = rate_guess(*guess, kind); option && option->cost < ceiling) {
                visit(*option);
            }
        }
    }

    std::optional<RatedGuess> rate_guess(CodeId guess, Among kind) {
        const std::span<const AnswerId> answers = scorer_.answers(guess);
        std::uint32_t* const sizes = sizes_.data();
        for (const AnswerId answer : answers) {
            ++sizes[answer];
        }
        const std::size_t not_won =
            answers.size() - std::exchange(sizes[shared().rules.winning_answer()], 0);
        RatedGuess sums{.cost = 0, .spread = 0, .guess = guess};
        const SizeCosts::Stage& costs = next();
        const auto add_part = [&](std::uint32_t& count) {
            const std::size_t size = std::exchange(count, 0);
            sums.cost = std::min(impossible, sums.cost + costs.of(size));
            sums.spread += size * size;
        };
        if (answers.size() < sizes_.size()) {
            std::ranges::for_each(answers, [&](AnswerId answer) { add_part(sizes[answer]); });
        } else {
            std::ranges::for_each(sizes_, add_part);
        }
        return rate(sums, not_won, kind);
    }

    search::ListScorer scorer_;
    search::LegalGuesses legal_guesses_;
    std::optional<search::ListMerits> merits_;
    std::vector<std::uint32_t> sizes_; ///< by answer, and all zero between calls
    std::vector<search::Merit> found_;
    std::vector<CodeId> chosen_;
};

} // namespace

std::unique_ptr<Lookahead> make_list_lookahead(const SharedSearchState& shared,
                                               const SizeCosts& costs) {
    return std::make_unique<ListLookahead>(shared, costs);
}

} // namespace bullpen::solver
