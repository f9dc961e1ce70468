#include "solver/openings.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace bullpen::solver {

Openings::Openings(SharedSearchState& shared, int jobs)
    : shared_(shared), jobs_(jobs), estimates_(shared.branches, shared.codes.size(),
                                               shared.objective, SizeCosts::Kind::estimates),
      greedy_(shared, jobs) {}

std::shared_ptr<const Tree> Openings::best_tree() const {
    const std::scoped_lock lock(tree_mutex_);
    return best_tree_;
}

void Openings::keep(Tree tree, Cost cost) {
    const std::scoped_lock lock(tree_mutex_);
    best_tree_ = std::make_shared<const Tree>(std::move(tree));
    best_cost_ = cost;
}

void Openings::offer(Tree tree) {
    if (const Cost cost = shared_.objective.cost(tree); cost < best_cost_) {
        keep(std::move(tree), cost);
    }
}

void Openings::offer_greedy_trees() {
    for (const auto method : {GreedyChooser::Method::entropy, GreedyChooser::Method::minimax}) {
        if (best_cost_ == impossible) {
            offer(build_tree(shared_, jobs_,
                             std::bind_front(&GreedyChooser::choose, &greedy_, method)));
        }
    }
}

void Openings::list() {
    // Each opening has its own copy of the secrets.
    const std::size_t most = std::clamp<std::size_t>((1U << 24) / shared_.secrets.size(), 1, 24);
    const auto exact = shared_.borrow_search();
    const std::optional<CodeId> fixed = shared_.objective.opening;
    // The bound holds only for the guesses of the lists, and a free opening may beat it.
    if (!fixed || !shared_.rules.has_unlisted_guesses()) {
        lower_bound_ = exact->quick_bound({}, shared_.secrets).least;
    }
    for (const CodeId guess :
         fixed ? std::vector{*fixed}
               : Improver(shared_, estimates_).likely_guesses({}, shared_.secrets, most)) {
        Opening& opening = openings_.emplace_back(guess);
        for (SetAfterTurn& set : sets_after(shared_.secrets, guess, shared_.rules)) {
            opening.parts.push_back({.set = std::move(set)});
        }
        std::ranges::stable_sort(opening.parts, {},
                                 [](const Part& part) { return part.set.candidates.size(); });
        take_costs_of_best_tree(opening);
    }
    const auto [candidates, all] = exact->guesses_for({}, shared_.secrets);
    has_all_first_guesses_ = fixed || openings_.size() == std::max(candidates.size(), all.size());
}

void Openings::take_costs_of_best_tree(Opening& opening) const {
    const Tree& tree = *best_tree_;
    if (tree.empty() || tree.front().guess != opening.guess) {
        return;
    }
    std::vector<Cost> costs(shared_.rules.answer_ids());
    std::vector<std::tuple<AnswerId, int, Cost>> paths(
        tree.size()); // first answer, turns, prices paid
    for (std::size_t node = 1; node < tree.size(); ++node) {
        auto [answer, turns, paid] = paths[tree[node].parent];
        answer = turns++ == 0 ? tree[node].answer : answer;
        paid = std::min(impossible, paid + shared_.objective.price(turns));
        paths[node] = {answer, turns, paid};
        costs.at(answer) += tree[node].solves ? times(shared_.count_of(tree[node].guess), paid) : 0;
    }
    for (Part& part : opening.parts) {
        part.upper = costs.at(part.set.turn.answer);
        part.tree = best_tree_;
    }
}

Cost Openings::sum(const Opening& opening, Cost Part::* bound) const {
    Cost total = shared_.price_for(shared_.secrets, 0);
    for (const Part& part : opening.parts) {
        total = std::min(impossible, total + part.*bound);
    }
    return total;
}

/// A position without a Part is solved exactly.
Tree Openings::tree_of(std::optional<CodeId> first_guess, const PartOf& part_of, int jobs) {
    std::deque<Improver> improvers;
    for (int job = 0; job < jobs; ++job) {
        improvers.emplace_back(shared_, estimates_);
    }
    return build_tree(
        shared_, jobs,
        [&](std::size_t job, const PackedHistory& history,
            std::span<const CodeId> left) -> std::optional<CodeId> {
            if (history.empty() && first_guess) {
                return first_guess;
            }
            const Part* part = part_of(history);
            if (part != nullptr && part->tree) {
                return guess_in(*part->tree, history);
            }
            const std::vector<CodeId> set = shared_.as_set(left);
            if (set.empty() || shared_.count_of(set.front()) == 0) {
                return shared_.stopped ? std::nullopt
                                       : std::optional(greedy_.choose(
                                             GreedyChooser::Method::entropy, job, history, left));
            }
            return set.size() <= 2
                       ? set.front()
                       : improvers[job].guess(
                             history, set, part != nullptr ? part->level : Improver::exact_level);
        });
}

void Openings::offer_strategy(Opening& opening, Part& part, Cost cost, int level) {
    const std::scoped_lock lock(parts_mutex_);
    if (cost < part.upper) {
        part.upper = cost;
        part.level = level;
        part.tree = nullptr;
    }
    if (sum(opening, &Part::upper) >= best_cost_) {
        return;
    }
    const auto part_of = [&](const PackedHistory& history) {
        const auto found = std::ranges::find(opening.parts, history.front(),
                                             [](const Part& each) { return each.set.turn; });
        return found == opening.parts.end() ? nullptr : &*found;
    };
    if (Tree tree = tree_of(opening.guess, part_of, 1); !tree.empty()) {
        offer(std::move(tree));
        take_costs_of_best_tree(opening);
    }
}

void Openings::improve(int level) {
    constexpr std::size_t few = 3;
    if (level > 0) {
        improve_first(openings_.size(), std::max(0, level - 2));
        improve_first(few, level - 1);
    }
    improve_first(1, level);
}

void Openings::improve_first(std::size_t count, int level) {
    std::vector<std::pair<Opening*, Part*>> tasks;
    for (Opening& opening : std::span(openings_).first(std::min(count, openings_.size()))) {
        // The largest parts begin first, so that the threads end at about the same time.
        for (auto part = opening.parts.rbegin(); part != opening.parts.rend(); ++part) {
            tasks.emplace_back(&opening, &*part);
        }
    }
    parallel_for(tasks.size(), jobs_, [&](std::size_t task) {
        const auto [opening, part] = tasks[task];
        if (!shared_.stopped && best_cost_ > 0) {
            const Cost cost =
                Improver(shared_, estimates_).cost({part->set.turn}, part->set.candidates, level);
            offer_strategy(*opening, *part, cost, level);
        }
    });
    std::ranges::stable_sort(openings_, {},
                             [&](const Opening& each) { return sum(each, &Part::upper); });
}

/// Proving a cost takes much longer than proving a little less. So the amount by which the opening
/// is thought to exceed the target is shared among its parts, and the large ones get most of it.
void Openings::raise_bound(Opening& opening, const std::function<Cost()>& target,
                           const SolvePart& solve) {
    const auto weight_of = [](const Part& part) {
        return part.lower < part.upper ? std::pow(double(part.set.candidates.size()), 2) : 0;
    };
    for (bool has_risen = true; std::exchange(has_risen, false);) {
        for (auto part = opening.parts.begin(); part != opening.parts.end() && !shared_.stopped;
             ++part) {
            const Cost needed = target() - sum(opening, &Part::lower);
            if (needed <= 0 || part->lower >= part->upper) {
                continue;
            }
            double weights = 0;
            Cost excess = -needed;
            for (const Part& later : std::span(part, opening.parts.end())) {
                weights += weight_of(later);
                excess += later.upper - later.lower;
            }
            const Cost share =
                excess > impossible / 2
                    ? 0
                    : Cost(double(std::max<Cost>(0, excess)) * weight_of(*part) / weights);
            if (const Cost ceiling = std::min(part->upper - share, part->lower + needed);
                ceiling > part->lower) {
                solve(*part, ceiling);
                has_risen = true;
            }
        }
    }
}

void Openings::raise_bounds(Cost target) {
    const auto exact = shared_.borrow_search();
    for (Opening& opening : openings_) {
        for (Part& part : opening.parts) {
            part.lower = std::max(part.lower,
                                  exact->quick_bound({part.set.turn}, part.set.candidates).least);
        }
    }
    update_lower_bound();
    for (Opening& opening : openings_) {
        raise_bound(
            opening, [&] { return std::min(target, best_cost_ + 1); },
            [&](Part& part, Cost ceiling) {
                const CostBound known = exact->solve({part.set.turn}, part.set.candidates, ceiling);
                part.lower = std::max(part.lower, known.least);
                if (known.exact) {
                    offer_strategy(opening, part, known.least, Improver::exact_level);
                }
                update_lower_bound();
            });
    }
}

void Openings::raise_bounds_in_part(Cost target, Shard shard) {
    raise_bounds(0);
    const auto is_own = [&](CodeId guess) {
        return search::scramble(guess) % shard.count == std::uint64_t(shard.index);
    };
    const auto exact = shared_.borrow_search();
    if (!has_all_first_guesses_) { // There are enough first guesses to share.
        exact->solve_among({}, shared_.secrets, target, is_own);
        return;
    }
    for (Opening opening : openings_) { // The bounds in this copy hold only for the share.
        raise_bound(
            opening, [&] { return target; },
            [&](Part& part, Cost ceiling) {
                const CostBound known =
                    exact->solve_among({part.set.turn}, part.set.candidates, ceiling, is_own);
                part.lower = known.least;
                part.upper = known.exact ? known.least : part.upper;
            });
    }
}

void Openings::update_lower_bound() {
    Cost least = has_all_first_guesses_ ? impossible : 0;
    for (const Opening& opening : openings_) {
        least = std::min(least, sum(opening, &Part::lower));
    }
    lower_bound_ = std::max<Cost>(lower_bound_, least);
}

bool Openings::finish_proof() {
    // For a fixed opening, raise_bounds has done the search.
    const CostBound known =
        shared_.objective.opening
            ? CostBound{lower_bound_, lower_bound_ == best_cost_ && lower_bound_ < impossible}
            : shared_.borrow_search()->solve({}, shared_.secrets,
                                             std::min(impossible, best_cost_ + 1));
    lower_bound_ = std::max<Cost>(lower_bound_, known.least);
    if (!known.exact) {
        return known.least == impossible;
    }
    // The best tree so far depends on how the time was spent, and this one doesn't.
    Tree tree = tree_of({}, [](const PackedHistory& /*history*/) { return nullptr; }, jobs_);
    if (tree.empty()) {
        return false;
    }
    const Cost cost = shared_.objective.cost(tree);
    keep(std::move(tree), cost);
    return true;
}

} // namespace bullpen::solver
