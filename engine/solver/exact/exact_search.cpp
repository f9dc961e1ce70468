// The third stage of ExactSearch, which tries guesses. set_bounds.cpp has the first two.
#include "solver/exact/exact_search.hpp"

#include "game/history.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

namespace bullpen::solver {

ExactSearch::ExactSearch(SharedSearchState& shared)
    : shared_(shared), splitter_(shared.rules), lookahead_(make_lookahead(shared, shared.bounds)) {}

ExactSearch::Set ExactSearch::begin(const PackedHistory& history, CandidateSet candidates) {
    history_ = history;
    Set set{.candidates = candidates, .turns = history.size()};
    for (const PackedTurn turn :
         std::span(history).first(shared_.rules.has_hard_mode() ? history.size() : 0)) {
        set.legal_before =
            std::exchange(set.legal, search::hash_of_legal_guesses(set.legal, turn, shared_.rules));
        set.turn = turn;
    }
    bound_by_size(set);
    read_table(set);
    estimate(set, impossible);
    return set;
}

CostBound ExactSearch::quick_bound(const PackedHistory& history, CandidateSet candidates) {
    return begin(history, candidates).known;
}

CostBound ExactSearch::solve(const PackedHistory& history, CandidateSet candidates, Cost ceiling) {
    const IdleCoreChange own(shared_.idle_cores, -1);
    Set set = begin(history, candidates);
    search(set, ceiling);
    return set.known;
}

CostBound ExactSearch::solve_among(const PackedHistory& history, CandidateSet candidates,
                                   Cost ceiling, const std::function<bool(CodeId)>& is_allowed) {
    const IdleCoreChange own(shared_.idle_cores, -1);
    const Set set = begin(history, candidates);
    if (set.known.exact || set.known.least >= ceiling) {
        return set.known;
    }
    std::vector<RatedGuess>& options = options_below(set, ceiling);
    std::erase_if(options, [&](const RatedGuess& option) { return !is_allowed(option.guess); });
    return try_all(set, options, {.least = ceiling});
}

std::optional<CodeId> ExactSearch::first_best(const PackedHistory& history,
                                              CandidateSet candidates) {
    const IdleCoreChange own(shared_.idle_cores, -1);
    Set set = begin(history, candidates);
    search(set, impossible);
    if (!set.known.exact) {
        return std::nullopt;
    }
    std::vector<RatedGuess>& options = options_below(set, set.known.least + 1);
    std::ranges::sort(options);
    for (const RatedGuess& option : options) {
        if (try_guess(set, option.guess, set.known.least + 1).exact) {
            return shared_.stopped ? std::nullopt : std::optional(option.guess);
        }
    }
    return std::nullopt;
}

ExactSearch::Guesses ExactSearch::guesses_for(const PackedHistory& history, CandidateSet candidates,
                                              std::optional<std::size_t> likely) {
    const std::span<const CodeId> all =
        likely ? lookahead_->likely_guesses(history, candidates, *likely)
               : lookahead_->guesses(history, candidates);
    if (all.size() < shared_.guesses.size()) {
        candidate_guesses_.clear();
        std::ranges::copy_if(candidates, std::back_inserter(candidate_guesses_),
                             [&](CodeId code) { return std::ranges::binary_search(all, code); });
        candidates = candidate_guesses_;
    }
    return {candidates, all.first(shared_.objective.candidates_only ? 0 : all.size())};
}

void ExactSearch::search(Set& set, Cost ceiling) {
    const auto is_done = [&] {
        return set.known.exact || set.known.least >= ceiling || shared_.stopped;
    };
    if (!is_done()) {
        read_image(set);
    }
    if (is_done()) {
        return;
    }
    ++shared_.sets_searched;
    // Try one good guess first. Its cost leaves few other guesses to list, and often none.
    CostBound found{.least = ceiling};
    if (set.promising) {
        const CostBound tried = try_guess(set, *set.promising, ceiling);
        found = tried.exact ? tried : found;
    }
    if (found.least > set.known.least) {
        found = try_all(set,
                        set.merit_unit > 0 ? options_by_merit(set, found.least)
                                           : options_below(set, found.least),
                        found);
    }
    if (!shared_.stopped) {
        set.known = found.least > impossible / 2 ? CostBound{.least = impossible} : found;
        remember(set);
    }
}

std::vector<RatedGuess>& ExactSearch::options_below(const Set& set, Cost ceiling) {
    const Guesses guesses = guesses_for(history_, set.candidates);
    std::vector<RatedGuess>& options = frame().options;
    options.clear();
    lookahead_->start(history_, set.candidates);
    lookahead_->list(guesses.candidates, Lookahead::Among::candidates, ceiling, options);
    lookahead_->list(guesses.all, Lookahead::Among::others, ceiling, options);
    return options;
}

/// This is quicker than options_below(), but its bounds are a little weaker.
std::vector<RatedGuess>& ExactSearch::options_by_merit(const Set& set, Cost ceiling) {
    const Cost cost_without_merit = 3 * std::ssize(set.candidates);
    // A merit of 1 belongs to a guess that splits nothing off.
    const Cost needed = std::max<Cost>(2, cost_without_merit - ((ceiling - 1) / set.merit_unit));
    lookahead_->list_by_merit(history_, set.candidates, int(needed), merits_);
    std::vector<RatedGuess>& options = frame().options;
    options.clear();
    for (const auto& [merit, guess] : merits_) {
        options.push_back({set.merit_unit * (cost_without_merit - merit), 0, guess});
    }
    return options;
}

/// Tries to beat `best`, which is either the cost of a strategy or only an upper limit.
CostBound ExactSearch::try_all(const Set& set, std::span<RatedGuess> options, CostBound best) {
    // If one of the options succeeds, it is nearly always among the first few.
    const std::size_t sorted =
        std::min(options.size(), std::max<std::size_t>(8, set.candidates.size() / 2));
    std::ranges::partial_sort(options, options.begin() + std::ptrdiff_t(sorted));
    std::mutex mutex;
    std::atomic<Cost> to_beat = best.least;
    std::atomic<std::size_t> next = 0;
    const auto try_next = [&](ExactSearch& searcher) {
        const std::size_t index = next++;
        const Cost ceiling = to_beat;
        if (index >= options.size() || ceiling <= set.known.least || shared_.stopped) {
            return false;
        }
        if (options[index].cost >= ceiling) {
            return index >= sorted;
        }
        if (const CostBound tried = searcher.try_guess(set, options[index].guess, ceiling);
            tried.exact) {
            const std::scoped_lock lock(mutex);
            best = tried.least < best.least ? tried : best;
            to_beat = best.least;
        }
        return true;
    };
    const auto help = [&](const PackedHistory& history) {
        const auto helper = shared_.borrow_search();
        helper->history_ = history;
        while (try_next(*helper)) {
        }
    };
    HelperThreads helpers(shared_.idle_cores);
    // No helper starts until the first guess is done, because its cost rejects the others sooner.
    while (try_next(*this)) {
        for (std::size_t spare = next + 1; spare < options.size() && helpers.should_start_one();
             ++spare) {
            helpers.start(std::bind_front(help, history_));
        }
    }
    helpers.wait();
    return best;
}

/// The result is exact only if it is below the ceiling.
CostBound ExactSearch::try_guess(const Set& set, CodeId guess, Cost ceiling) {
    auto& [options, split, parts] = frame();
    split.assign(set.candidates.begin(), set.candidates.end());
    parts.clear();
    for (const search::Part& part : splitter_.split(split, guess)) {
        if (!shared_.rules.wins(part.answer)) {
            Set& own = parts.emplace_back(); // Filling it in place is faster.
            own.candidates = std::span(split).subspan(part.begin, part.size);
            own.turns = set.turns + 1;
            own.turn = {guess, part.answer};
            own.legal_before = set.legal;
            bound_by_size(own);
        }
    }
    Cost total = shared_.price_for(set.candidates, set.turns);
    for (Set& part : parts) {
        read_table(part);
        total += part.known.least;
    }
    if (total >= ceiling) {
        return {.least = total};
    }
    std::erase_if(parts, [](const Set& part) { return part.known.exact; });
    total = raise_parts(parts, total, ceiling, set.candidates.size());
    const bool solved =
        std::ranges::all_of(parts, [](const Set& part) { return part.known.exact; });
    return {.least = total, .exact = solved && total < ceiling};
}

/// Raises the bounds of a guess's parts until they are exact, or until the guess's `total` reaches
/// the ceiling. Returns the new total. The set that they come from has `size` candidates.
Cost ExactSearch::raise_parts(std::span<Set> parts, Cost total, Cost ceiling, std::size_t size) {
    std::ranges::sort(parts, {}, [](const Set& part) { return part.candidates.size(); });
    const auto raise = [&](auto stage, Set& part, Cost most) {
        if (total < ceiling && !part.known.exact) {
            const Cost before = part.known.least;
            history_.push_back(part.turn);
            (this->*stage)(part, before + std::min(most, ceiling - total));
            history_.pop_back();
            total += part.known.least - before;
        }
    };
    // With few answers, small parts raise the total most quickly. With many, one guess can tell
    // all the candidates of a small part apart, so its estimate seldom adds anything.
    const bool has_many_answers = shared_.has_many_answers();
    for (std::size_t index = 0; index < parts.size(); ++index) {
        raise(&ExactSearch::estimate, parts[has_many_answers ? parts.size() - 1 - index : index],
              impossible);
    }
    // Proving a large part's cost takes far longer than proving a little less. So each part is
    // asked only for its share of what is missing.
    const auto weight_of = [](const Set& part) {
        return part.known.exact ? 0 : std::pow(double(part.candidates.size()), 1.5);
    };
    constexpr std::size_t least_size_to_share = 200;
    if (has_many_answers && size >= least_size_to_share && ceiling < impossible / 2) {
        double weights =
            std::transform_reduce(parts.begin(), parts.end(), 0.0, std::plus(), weight_of);
        for (Set& part : parts) {
            if (const double weight = weight_of(part); weight > 0) {
                const double share = double(ceiling - total) * weight / std::max(weight, weights);
                raise(&ExactSearch::search, part, std::llround(share));
                weights -= weight;
            }
        }
    }
    for (Set& part : parts) {
        raise(&ExactSearch::search, part, impossible);
    }
    return total;
}

ExactSearch::Frame& ExactSearch::frame() {
    frames_.resize(std::max(frames_.size(), history_.size() + 1));
    return frames_[history_.size()];
}

} // namespace bullpen::solver
