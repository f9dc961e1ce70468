#include "solver/exact/lookahead.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

namespace bullpen::solver {
namespace {

using search::block_size;
constexpr std::size_t batch_capacity = search::CandidateBatch::capacity;
constexpr std::size_t guesses_at_once = 64 * block_size;
constexpr Cost max_weight = 255;

} // namespace

Lookahead::Lookahead(const SharedSearchState& shared, const SizeCosts& costs)
    : shared_(shared), costs_(costs), slots_(search::slot_count(shared.rules.length)),
      kernel_(search::instruction_sets().front().kernel(shared.rules.length)),
      batch_(guess_rules(shared.rules), shared.rules.length), splitter_(shared.rules) {}

void Lookahead::start(CandidateSet candidates, std::size_t turns) {
    candidates_ = candidates;
    next_ = &costs_.after(turns + 1);
    least_count_ = shared_.count_of(candidates.back());
    counts_.clear();
    if (shared_.common_count(candidates) == 0) {
        std::ranges::transform(candidates, std::back_inserter(counts_),
                               [&](PackedCode code) { return shared_.count_of(code); });
    }
    games_ = counts_.empty() ? least_count_ * std::ssize(candidates)
                             : std::reduce(counts_.begin(), counts_.end());
    price_ = times(games_, costs_.after(turns).price());
    filter_unit_ = 0;
    if (candidates.size() <= batch_capacity) {
        batch_.assign(candidates);
    }
}

/// Each game that the guess doesn't win needs another guess.
Cost Lookahead::least_among(Among kind) const {
    const Cost won = kind == Among::others ? 0 : counts_.empty() ? least_count_ : counts_.front();
    return price_ + times(games_ - won, next_->price());
}

/// The filter adds up bytes. A part's weight is what it costs beyond its next guess, rounded down.
void Lookahead::set_filter(Cost room) {
    const Cost count = std::max<Cost>(1, least_count_);
    const Cost unit = count * (1 + ((room - 1) / count / max_weight));
    // A unit that is a little too large only lets a few more guesses pass.
    if (unit > filter_unit_ || 4 * unit < 3 * filter_unit_) {
        filter_unit_ = unit;
        const Cost multiple = unit / count;
        filter_.last_size = 0;
        for (std::size_t size = 1; size <= candidates_.size() && least_count_ > 0 &&
                                   filter_.weights[size - 1] < max_weight;
             ++size) {
            const Cost cost = next_->of(size);
            const Cost extra = cost - (Cost(size) * next_->price());
            filter_.weights[size] =
                cost >= impossible ? max_weight
                                   : std::min(multiple == 1 ? extra : extra / multiple, max_weight);
            filter_.last_size = size;
        }
    }
    filter_.limit = 1 + ((room - 1) / filter_unit_);
}

template <class Size>
std::optional<RatedGuess> Lookahead::rate(const search::BlockSizes<Size>& sizes, std::size_t lane,
                                          PackedCode guess, Among kind) {
    const std::size_t all = candidates_.size();
    RatedGuess option{.cost = 0, .spread = 0, .guess = guess};
    std::size_t not_won = 0;
    for (int slot = 0; slot < slots_; ++slot) {
        const std::size_t size = sizes.slots[slot][lane];
        not_won += size;
        option.cost += next_->of(size);
        option.spread += size * size;
    }
    if (option.spread == all * all || (not_won < all) != (kind == Among::candidates)) {
        return std::nullopt;
    }
    option.cost =
        price_ + (counts_.empty() ? times(least_count_, option.cost) : cost_by_counts(guess));
    return option;
}

Cost Lookahead::cost_by_counts(PackedCode guess) {
    const std::span<const AnswerId> answers = splitter_.answers(candidates_, guess);
    std::array<std::uint32_t, bulls_and_cows_ids> ranks{};
    Cost cost = 0;
    for (std::size_t index = 0; index < counts_.size() && cost < impossible; ++index) {
        if (candidates_[index] != guess) {
            cost += times(counts_[index], next_->of_rank(ranks[answers[index]]++));
        }
    }
    return cost;
}

void Lookahead::count(std::span<const PackedCode> guesses) {
    const std::size_t blocks = (guesses.size() + block_size - 1) / block_size;
    blocks_.resize(std::max(blocks_.size(), blocks));
    for (auto& block : std::span(blocks_).first(blocks)) {
        std::fill_n(block.slots.begin(), slots_, std::array<std::uint32_t, block_size>{});
    }
    for (std::size_t begin = 0; begin < candidates_.size() && !shared_.stopped;
         begin += batch_capacity) {
        batch_.assign(
            candidates_.subspan(begin, std::min(batch_capacity, candidates_.size() - begin)));
        kernel_.count(batch_, guesses, blocks_.data());
    }
}

template <class Visit>
void Lookahead::scan(std::span<const PackedCode> guesses, Among kind, Cost& ceiling, Visit visit) {
    const Cost least = least_among(kind);
    const auto consider = [&](const auto& sizes, std::size_t lane, PackedCode guess) {
        if (const auto option = rate(sizes, lane, guess, kind); option && option->cost < ceiling) {
            visit(*option);
        }
    };
    for (Cost filtered_for = 0; !guesses.empty() && ceiling > least && !shared_.stopped;) {
        std::size_t done = std::min(guesses.size(), guesses_at_once);
        if (candidates_.size() > batch_capacity) {
            count(guesses.first(done));
            for (std::size_t i = 0; i < done && !shared_.stopped; ++i) {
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

void Lookahead::list(std::span<const PackedCode> guesses, Among kind, Cost ceiling,
                     std::vector<RatedGuess>& options) {
    scan(guesses, kind, ceiling, [&](const RatedGuess& option) { options.push_back(option); });
}

std::optional<RatedGuess> Lookahead::best(std::span<const PackedCode> guesses, Among kind,
                                          Cost ceiling, Cost enough) {
    std::optional<RatedGuess> best;
    scan(guesses, kind, ceiling, [&](const RatedGuess& option) {
        best = option;
        ceiling = option.cost <= enough ? 0 : option.cost;
    });
    return best;
}

void Lookahead::keep_best(std::span<const PackedCode> guesses, Among kind, std::size_t count,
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
