// The first two stages of ExactSearch, which bound a set's cost without trying any guess.
#include "solver/exact/exact_search.hpp"

#include <algorithm>

namespace bullpen::solver {
namespace {

/// The best guess for a small set is usually one of its candidates. For a tiny set, finding it is
/// quicker than reading the table.
constexpr std::size_t max_tiny_set = 5;
constexpr std::size_t max_small_set = 10;

} // namespace

/// The first stage finds the size bound, or a tiny set's exact cost. It prefetches the table's
/// slot.
void ExactSearch::bound_by_size(Set& set) {
    const std::size_t size = set.candidates.size();
    const SizeCosts::Stage& stage = shared_.bounds.after(set.turns);
    const Cost count = shared_.common_count(set.candidates);
    std::size_t counted = count > 0 ? size : 0;
    set.known.least = times(count, stage.of(size));
    for (; counted < size && shared_.count_of(set.candidates[counted]) > 0; ++counted) {
        const Cost cost = times(shared_.count_of(set.candidates[counted]), stage.of_rank(counted));
        set.known.least = std::min(impossible, set.known.least + cost);
    }
    set.known.exact = counted <= stage.trivial_size();
    if (set.known.exact) {
        return;
    }
    if (size <= shared_.largest_set_for_merits &&
        stage.price() == shared_.objective.price(int(set.turns) + 1) &&
        stage.price() == shared_.objective.price(int(set.turns) + 2) &&
        stage.price() < impossible) {
        set.merit_unit = count * stage.price();
    }
    if (size <= max_tiny_set && set.merit_unit > 0) {
        try_candidates(set);
    }
    if (!set.known.exact) {
        if (shared_.rules.has_hard_mode() && set.turns > 0) {
            set.legal = search::hash_of_legal_guesses(set.legal_before, set.turn, shared_.rules);
        }
        set.key = SetHash::empty(salt_of(set) + set.legal);
        for (const CodeId code : set.candidates) {
            set.key.add(code);
        }
        shared_.table.prefetch(set.key);
    }
}

/// Equal sets have equal costs if the prices of their next guesses are equal.
std::uint64_t ExactSearch::salt_of(const Set& set) const {
    const Objective& objective = shared_.objective;
    // A set can always be solved in as many guesses as it has candidates, so more change nothing.
    const std::size_t guesses_left =
        objective.max_guesses ? *objective.max_guesses - set.turns : SIZE_MAX;
    return std::min(set.turns, objective.prices.size() - 1) << 32 |
           std::min(guesses_left, set.candidates.size());
}

void ExactSearch::read_table(Set& set) {
    const auto known = set.known.exact ? std::nullopt : shared_.table.find(set.key);
    if (known) {
        set.known = *known;
    }
    set.estimated = known || set.known.exact;
}

/// Finding the image takes longer, so it waits until the set would need real work.
void ExactSearch::read_image(Set& set) {
    if (set.image_key || set.candidates.size() <= max_tiny_set || shared_.rules.list() != nullptr) {
        return;
    }
    const SetImage image(shared_.rules.packed_rules(), set.candidates);
    // With counts, an image is not a set of this game, so it needs a name of its own.
    const bool has_counts = shared_.objective.secrets.has_value();
    set.image_key = SetHash::empty(salt_of(set) + (has_counts ? std::uint64_t{1} << 63 : 0));
    for (const CodeId code : set.candidates) {
        set.image_key->add(image.of(code) +
                           (has_counts ? search::scramble(shared_.count_of(code)) : 0));
    }
    if (const auto known = shared_.table.find(*set.image_key)) {
        set.known = std::max(set.known, *known);
        set.estimated = true;
        shared_.table.store(set.key, set.known, set.candidates.size());
    }
}

void ExactSearch::remember(const Set& set) {
    shared_.table.store(set.key, set.known, set.candidates.size());
    if (set.image_key) {
        shared_.table.store(*set.image_key, set.known, set.candidates.size());
    }
}

/// The second stage looks one guess ahead.
void ExactSearch::estimate(Set& set, Cost ceiling) {
    if (set.estimated || set.known.least >= ceiling || shared_.stopped) {
        return;
    }
    const std::size_t size = set.candidates.size();
    if (size > max_tiny_set && size <= max_small_set && set.merit_unit > 0) {
        try_candidates(set);
    }
    if (!set.known.exact) {
        read_image(set);
        if (set.estimated) {
            return;
        }
        const std::optional<RatedGuess> best =
            set.merit_unit > 0 ? best_by_merit(set) : best_by_lookahead(set);
        if (shared_.stopped) {
            return;
        }
        use_bound(set, best);
    }
    set.estimated = true;
    remember(set);
}

/// Takes the bound of the most promising guess. It is exact if no part has more than two
/// candidates, because such parts always reach their size bounds.
void ExactSearch::use_bound(Set& set, const std::optional<RatedGuess>& best) {
    if (!best) {
        set.known.least = impossible;
        return;
    }
    set.known.least = std::max(set.known.least, best->cost);
    set.promising = best->guess;
    set.known.exact = std::ssize(set.candidates) <= (2 * shared_.branches) + 1 &&
                      std::ranges::all_of(splitter_.measure(set.candidates, best->guess),
                                          [](const search::Part& part) { return part.size <= 2; });
}

/// For n candidates, a guess that can't win costs at least 2n. So a candidate that costs at most 2n
/// is the best guess, and if there is no such candidate, 2n is a lower bound.
void ExactSearch::try_candidates(Set& set) {
    const Cost size = std::ssize(set.candidates);
    const int merit = lookahead_->merit_of_best_candidate(set.candidates);
    if (merit >= size) {
        set.known = {.least = set.merit_unit * ((3 * size) - merit), .exact = true};
    } else {
        set.known.least = std::max(set.known.least, set.merit_unit * 2 * size);
    }
}

/// A part of n candidates costs at least 2n - 1, which for small parts is also the size bound.
std::optional<RatedGuess> ExactSearch::best_by_merit(const Set& set) {
    const Cost cost_without_merit = 3 * std::ssize(set.candidates);
    const Cost enough = std::max<Cost>(0, cost_without_merit - (set.known.least / set.merit_unit));
    const auto [merit, guess] = lookahead_->best_by_merit(history_, set.candidates, int(enough));
    return RatedGuess{
        .cost = set.merit_unit * (cost_without_merit - merit), .spread = 0, .guess = guess};
}

std::optional<RatedGuess> ExactSearch::best_by_lookahead(const Set& set) {
    using Among = Lookahead::Among;
    lookahead_->start(history_, set.candidates);
    const bool is_large = set.candidates.size() > search::CandidateBatch::capacity;
    rated_.clear();
    lookahead_->list(is_large ? guesses_for(history_, set.candidates).candidates : set.candidates,
                     Among::candidates, impossible, rated_);
    const auto best = rated_.empty() ? std::nullopt : std::optional(std::ranges::min(rated_));
    const Cost others_least = std::max(set.known.least, lookahead_->least_among(Among::others));
    if (shared_.objective.candidates_only || (best && best->cost <= others_least)) {
        return best;
    }
    const auto other =
        lookahead_->best(lookahead_->guesses(history_, set.candidates), Among::others,
                         best ? best->cost : impossible, others_least);
    return other ? other : best;
}

} // namespace bullpen::solver
