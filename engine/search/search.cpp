// Candidates are tried first, as they win ties, and often one reaches the least cost there can be.
// Only otherwise are the other guesses tried: for a few candidates those with parts enough, and for
// more, one of each class.
#include "search/search.hpp"

#include "search/contest.hpp"
#include "search/screen.hpp"
#include "search/shortlist.hpp"
#include "search/symmetry.hpp"

#include <algorithm>

namespace bullpen {
namespace {

/// Removes up to `most` codes from the front, and returns them.
std::span<const Packed> take(std::span<const Packed>& codes, std::size_t most) {
    const auto front = codes.first(std::min(most, codes.size()));
    codes = codes.subspan(front.size());
    return front;
}

} // namespace

class Search::State {
public:
    State(const Rules& rules, std::span<const Packed> codes, const InstructionSet& set)
        : slots_(slot_count(rules.length)), kernel_(set.kernel(rules.length)),
          symmetry_(rules, codes), contest_(rules.length), screen_(rules, codes, kernel_),
          shortlist_(rules, kernel_), batch_(rules, rules.length) {}

    Packed best_guess(std::span<const Turn> history, std::span<const Packed> candidates,
                      const bullpen_cost& cost) {
        if (candidates.size() == 1) {
            return candidates.front();
        }
        contest_.start(cost, candidates.size());
        if (candidates.size() <= Batch::capacity) {
            search_few(history, candidates);
        } else {
            search_many(history, candidates);
        }
        return contest_.winner();
    }

private:
    /// Enough guesses to repay the making of each batch, and few enough to stay in the cache.
    static constexpr std::size_t tile_size = 64 * block_size;

    void search_few(std::span<const Turn> history, std::span<const Packed> candidates) {
        batch_.assign(candidates);
        sift(candidates);
        if (!contest_.decided()) {
            contest_.close_to_candidates();
        }
        if (contest_.decided()) {
            return;
        }
        if (contest_.tabulated() && screen_.pays(candidates.size())) {
            screen_others(candidates);
        } else {
            sift_others(symmetry_.guesses(history, candidates), candidates);
        }
    }

    void screen_others(std::span<const Packed> candidates) {
        screen_.start(candidates);
        contest_.tabulate_splits(std::min<std::size_t>(slots_, candidates.size()), splits_);
        while (!contest_.decided()) {
            const std::span<const Packed> guesses = screen_.next(parts_needed(candidates.size()));
            if (guesses.empty()) {
                return;
            }
            sift(guesses);
        }
    }

    /// With fewer parts than this, even the best sizes would lose.
    int parts_needed(std::size_t candidates) const {
        int parts = 1;
        for (std::size_t all = candidates; all < splits_.size() && splits_[all] >= contest_.bar();
             all += candidates + 1) {
            ++parts;
        }
        return parts;
    }

    void sift_others(std::span<const Packed> guesses, std::span<const Packed> candidates) {
        if (!contest_.tabulated() || !shortlist_.pays(candidates.size(), guesses.size())) {
            sift(guesses);
            return;
        }
        shortlist_.start(candidates, contest_);
        while (!guesses.empty() && !contest_.decided()) {
            sift(shortlist_.below(contest_.bar(), take(guesses, tile_size)));
        }
    }

    void sift(std::span<const Packed> guesses) {
        while (!guesses.empty() && !contest_.decided()) {
            guesses = guesses.subspan(kernel_.sift(batch_, guesses, contest_.filter(), block_));
            const auto lanes = take(guesses, block_size);
            for (std::size_t lane = 0; lane < lanes.size() && !contest_.decided(); ++lane) {
                if (block_.passed[lane] != 0) {
                    contest_.enter(lanes[lane], block_.sizes, lane);
                }
            }
        }
    }

    void search_many(std::span<const Turn> history, std::span<const Packed> candidates) {
        const std::span<const Packed> guesses = symmetry_.guesses(history, candidates);
        chosen_.clear();
        std::ranges::set_intersection(guesses, candidates, std::back_inserter(chosen_));
        // A pass of their own lets the candidates end the search, but makes each batch twice.
        if (guesses.size() > tile_size / 2) {
            count(chosen_, candidates);
            contest_.close_to_candidates();
            chosen_.clear();
        }
        std::ranges::set_difference(guesses, candidates, std::back_inserter(chosen_));
        count(chosen_, candidates);
    }

    void count(std::span<const Packed> guesses, std::span<const Packed> candidates) {
        while (!guesses.empty() && !contest_.decided()) {
            const auto tile = take(guesses, tile_size);
            totals_.assign((tile.size() + block_size - 1) / block_size, {});
            for (auto rest = candidates; !rest.empty();) {
                batch_.assign(take(rest, Batch::capacity));
                kernel_.count(batch_, tile, totals_.data());
            }
            for (std::size_t i = 0; i < tile.size() && !contest_.decided(); ++i) {
                contest_.enter(tile[i], totals_[i / block_size], i % block_size);
            }
        }
    }

    SiftedBlock block_{};
    int slots_;
    Kernel kernel_;
    Symmetry symmetry_;
    Contest contest_;
    Screen screen_;
    Shortlist shortlist_;
    Batch batch_;
    std::vector<double> splits_;
    std::vector<Packed> chosen_;
    std::vector<BlockSizes<std::uint32_t>> totals_;
};

Search::Search(const Rules& rules, std::span<const Packed> codes, const InstructionSet& set)
    : state_(std::make_unique<State>(rules, codes, set)) {}

Search::~Search() = default;

Packed Search::best_guess(std::span<const Turn> history, std::span<const Packed> candidates,
                          const bullpen_cost& cost) {
    return state_->best_guess(history, candidates, cost);
}

} // namespace bullpen
