// Candidates are tried first, because they win ties and one often has the least possible cost. If
// none has, the other guesses are tried. With few candidates, those are the guesses that have
// enough parts. With more, they are one guess from each group of equivalent ones (symmetry.hpp).
#include "search/digit_search.hpp"

#include "search/best_guess_so_far.hpp"
#include "search/digit_set_filter.hpp"
#include "search/part_count_filter.hpp"
#include "search/symmetry.hpp"

#include <algorithm>

namespace bullpen::search {
namespace {

/// Removes up to `most` codes from the front, and returns them.
std::span<const PackedCode> take(std::span<const PackedCode>& codes, std::size_t most) {
    const auto front = codes.first(std::min(most, codes.size()));
    codes = codes.subspan(front.size());
    return front;
}

} // namespace

class DigitSearch::State {
public:
    State(const Rules& rules, std::span<const PackedCode> codes, const InstructionSet& set)
        : slots_(slot_count(rules.length)), kernel_(set.kernel(rules.length)),
          own_guesses_(has_more_guesses(rules) ? all_codes(guess_rules(rules))
                                               : std::vector<PackedCode>()),
          guesses_(own_guesses_.empty() ? codes : own_guesses_), symmetry_(rules, guesses_),
          best_(slots_, max_tabulated), part_count_filter_(guess_rules(rules), guesses_, kernel_),
          digit_set_filter_(guess_rules(rules), kernel_), batch_(guess_rules(rules), rules.length) {
    }

    PackedCode best_guess(std::span<const PackedTurn> history,
                          std::span<const PackedCode> candidates, const bullpen_cost& cost) {
        if (candidates.size() == 1) {
            return candidates.front();
        }
        best_.start(cost, candidates.size());
        if (candidates.size() <= CandidateBatch::capacity) {
            search_few(history, candidates);
        } else {
            search_many(history, candidates);
        }
        return best_.guess();
    }

private:
    /// Enough guesses to be worth making each batch for, but few enough to stay in the CPU's cache.
    static constexpr std::size_t tile_size = 64 * block_size;
    /// With more candidates, a table of every size would cost more than the calls that it saves.
    static constexpr std::size_t max_tabulated = std::size_t{1} << 14;

    void search_few(std::span<const PackedTurn> history, std::span<const PackedCode> candidates) {
        batch_.assign(candidates);
        try_guesses(candidates);
        if (!best_.is_final()) {
            best_.end_candidates();
        }
        if (best_.is_final()) {
            return;
        }
        if (best_.tabulated() && part_count_filter_.is_worth_using(candidates.size())) {
            filter_by_part_count(candidates);
        } else {
            filter_by_digit_set(symmetry_.guesses(history, candidates), candidates);
        }
    }

    void filter_by_part_count(std::span<const PackedCode> candidates) {
        part_count_filter_.start(candidates);
        best_.tabulate_splits(std::min<std::size_t>(slots_, candidates.size()), splits_);
        while (!best_.is_final()) {
            const std::span<const PackedCode> guesses =
                part_count_filter_.next(parts_needed(candidates.size()));
            if (guesses.empty()) {
                return;
            }
            try_guesses(guesses);
        }
    }

    /// With fewer parts than this, even the best sizes would lose.
    int parts_needed(std::size_t candidates) const {
        int parts = 1;
        for (std::size_t all = candidates;
             all < splits_.size() && splits_[all] >= best_.cost_to_beat(); all += candidates + 1) {
            ++parts;
        }
        return parts;
    }

    void filter_by_digit_set(std::span<const PackedCode> guesses,
                             std::span<const PackedCode> candidates) {
        if (!best_.tabulated() ||
            !digit_set_filter_.is_worth_using(candidates.size(), guesses.size())) {
            try_guesses(guesses);
            return;
        }
        digit_set_filter_.start(candidates, best_);
        while (!guesses.empty() && !best_.is_final()) {
            try_guesses(digit_set_filter_.below(best_.cost_to_beat(), take(guesses, tile_size)));
        }
    }

    void try_guesses(std::span<const PackedCode> guesses) {
        while (!guesses.empty() && !best_.is_final()) {
            guesses =
                guesses.subspan(kernel_.filter_guesses(batch_, guesses, best_.filter(), block_));
            const auto lanes = take(guesses, block_size);
            for (std::size_t lane = 0; lane < lanes.size() && !best_.is_final(); ++lane) {
                if (block_.passed[lane] != 0) {
                    best_.consider(lanes[lane], block_.sizes, lane);
                }
            }
        }
    }

    void search_many(std::span<const PackedTurn> history, std::span<const PackedCode> candidates) {
        const std::span<const PackedCode> guesses = symmetry_.guesses(history, candidates);
        chosen_.clear();
        std::ranges::set_intersection(guesses, candidates, std::back_inserter(chosen_));
        // Counting the candidates separately may end the search early, but makes each batch twice.
        if (guesses.size() > tile_size / 2) {
            count(chosen_, candidates);
            best_.end_candidates();
            chosen_.clear();
        }
        std::ranges::set_difference(guesses, candidates, std::back_inserter(chosen_));
        count(chosen_, candidates);
    }

    void count(std::span<const PackedCode> guesses, std::span<const PackedCode> candidates) {
        while (!guesses.empty() && !best_.is_final()) {
            const auto tile = take(guesses, tile_size);
            totals_.assign((tile.size() + block_size - 1) / block_size, {});
            for (auto rest = candidates; !rest.empty();) {
                batch_.assign(take(rest, CandidateBatch::capacity));
                kernel_.count(batch_, tile, totals_.data());
            }
            for (std::size_t i = 0; i < tile.size() && !best_.is_final(); ++i) {
                best_.consider(tile[i], totals_[i / block_size], i % block_size);
            }
        }
    }

    FilteredBlock block_{};
    int slots_;
    Kernel kernel_;
    std::vector<PackedCode> own_guesses_; ///< It is empty if the guesses are the codes.
    std::span<const PackedCode> guesses_;
    Symmetry symmetry_;
    BestGuessSoFar best_;
    PartCountFilter part_count_filter_;
    DigitSetFilter digit_set_filter_;
    CandidateBatch batch_;
    std::vector<double> splits_;
    std::vector<PackedCode> chosen_;
    std::vector<BlockSizes<std::uint32_t>> totals_;
};

DigitSearch::DigitSearch(const Rules& rules, std::span<const PackedCode> codes,
                         const InstructionSet& set)
    : state_(std::make_unique<State>(rules, codes, set)) {}

DigitSearch::~DigitSearch() = default;

PackedCode DigitSearch::best_guess(std::span<const PackedTurn> history,
                                   std::span<const PackedCode> candidates,
                                   const bullpen_cost& cost) {
    return state_->best_guess(history, candidates, cost);
}

} // namespace bullpen::search
