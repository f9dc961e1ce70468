// The lookahead for packed digits. The vector kernel finds the guesses below a ceiling.
#include "search/symmetry.hpp"
#include "solver/exact/lookahead.hpp"

#include <algorithm>
#include <utility>

namespace bullpen::solver {
namespace {

using search::block_size;
constexpr std::size_t batch_capacity = search::CandidateBatch::capacity;
constexpr std::size_t guesses_at_once = 64 * block_size;
constexpr Cost max_weight = 255;

class DigitLookahead final : public Lookahead {
public:
    DigitLookahead(const SharedSearchState& shared, const SizeCosts& costs)
        : Lookahead(shared, costs), length_(shared.rules.length()),
          slots_(search::slot_count(length_)),
          kernel_(search::instruction_sets().front().kernel(length_)),
          batch_(guess_rules(shared.rules.packed_rules()), length_),
          symmetry_(shared.rules.packed_rules(), shared.guesses, shared.is_symmetric) {}

    std::span<const CodeId> guesses(const PackedHistory& history,
                                    CandidateSet candidates) override {
        return symmetry_.guesses(history, candidates);
    }

    std::span<const CodeId> likely_guesses(const PackedHistory& history, CandidateSet candidates,
                                           std::size_t /*count*/) override {
        return guesses(history, candidates);
    }

    int merit_of_best_candidate(CandidateSet candidates) override {
        return shared().digit_answers->best_candidate(candidates).merit;
    }

    search::Merit best_by_merit(const PackedHistory& /*history*/, CandidateSet candidates,
                                int enough) override {
        return shared().digit_answers->best_guess(candidates, std::min(enough, slots_ + 2));
    }

    void list_by_merit(const PackedHistory& history, CandidateSet candidates, int needed,
                       std::vector<search::Merit>& found) override {
        shared().digit_answers->list_guesses(candidates, needed, found);
        const std::span<const CodeId> distinct = guesses(history, candidates);
        if (distinct.size() < shared().guesses.size()) {
            auto same = distinct.begin(); // Both are in ascending order.
            std::erase_if(found, [&](const search::Merit& each) {
                same = std::find_if(same, distinct.end(),
                                    [&](CodeId code) { return code >= each.guess; });
                return same == distinct.end() || *same != each.guess;
            });
        }
    }

private:
    void prepare_scans() override {
        filter_unit_ = 0;
        if (candidates().size() <= batch_capacity) {
            batch_.assign(candidates());
        }
    }

    /// The filter adds up bytes. A part's weight is what it costs beyond its next guess, rounded
    /// down.
    void set_filter(Cost room) {
        const Cost count = std::max<Cost>(1, least_count());
        const Cost unit = count * (1 + ((room - 1) / count / max_weight));
        // A unit that is a little too large only lets a few more guesses pass.
        if (unit > filter_unit_ || 4 * unit < 3 * filter_unit_) {
            filter_unit_ = unit;
            const Cost multiple = unit / count;
            filter_.last_size = 0;
            for (std::size_t size = 1; size <= candidates().size() && least_count() > 0 &&
                                       filter_.weights[size - 1] < max_weight;
                 ++size) {
                const Cost cost = next().of(size);
                const Cost extra = cost - (Cost(size) * next().price());
                filter_.weights[size] =
                    cost >= impossible
                        ? max_weight
                        : std::min(multiple == 1 ? extra : extra / multiple, max_weight);
                filter_.last_size = size;
            }
        }
        filter_.limit = 1 + ((room - 1) / filter_unit_);
    }

    template <class Size>
    std::optional<RatedGuess> rate_lane(const search::BlockSizes<Size>& sizes, std::size_t lane,
                                        CodeId guess, Among kind) {
        RatedGuess sums{.cost = 0, .spread = 0, .guess = guess};
        std::size_t not_won = 0;
        for (int slot = 0; slot < slots_; ++slot) {
            const std::size_t size = sizes.slots[slot][lane];
            not_won += size;
            sums.cost += next().of(size);
            sums.spread += size * size;
        }
        return rate(sums, not_won, kind);
    }

    void count(std::span<const CodeId> guesses) {
        const std::size_t blocks = (guesses.size() + block_size - 1) / block_size;
        blocks_.resize(std::max(blocks_.size(), blocks));
        for (auto& block : std::span(blocks_).first(blocks)) {
            std::fill_n(block.slots.begin(), slots_, std::array<std::uint32_t, block_size>{});
        }
        for (std::size_t begin = 0; begin < candidates().size() && !shared().stopped;
             begin += batch_capacity) {
            batch_.assign(
                candidates().subspan(begin, std::min(batch_capacity, candidates().size() - begin)));
            kernel_.count(batch_, guesses, blocks_.data());
        }
    }

    void scan(std::span<const CodeId> guesses, Among kind, Cost& ceiling,
              const Visit& visit) override {
        const Cost least = least_among(kind);
        const auto consider = [&](const auto& sizes, std::size_t lane, CodeId guess) {
            if (const auto option = rate_lane(sizes, lane, guess, kind);
                option && option->cost < ceiling) {
                visit(*option);
            }
        };
        for (Cost filtered_for = 0; !guesses.empty() && ceiling > least && !shared().stopped;) {
            std::size_t done = std::min(guesses.size(), guesses_at_once);
            if (candidates().size() > batch_capacity) {
                count(guesses.first(done));
                for (std::size_t i = 0; i < done && !shared().stopped; ++i) {
                    consider(blocks_[i / block_size], i % block_size, guesses[i]);
                }
            } else {
                if (std::exchange(filtered_for, ceiling) != ceiling) {
                    set_filter(ceiling - least);
                }
                search::FilteredBlock block;
                const std::size_t begin = kernel_.filter_guesses(batch_, guesses, filter_, block);
                done = std::min(guesses.size(), begin + block_size);
                for (std::size_t i = begin; i < done; ++i) {
                    if (block.passed[i - begin] != 0) {
                        consider(block.sizes, i - begin, guesses[i]);
                    }
                }
            }
            guesses = guesses.subspan(done);
        }
    }

    int length_;
    int slots_;
    search::Kernel kernel_;
    search::CandidateBatch batch_;
    search::Symmetry symmetry_;
    search::Filter filter_;
    Cost filter_unit_ = 0;
    std::vector<search::BlockSizes<std::uint32_t>> blocks_;
};

} // namespace

std::unique_ptr<Lookahead> make_digit_lookahead(const SharedSearchState& shared,
                                                const SizeCosts& costs) {
    return std::make_unique<DigitLookahead>(shared, costs);
}

} // namespace bullpen::solver
