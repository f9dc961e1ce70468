#include "solver/exact/search_state.hpp"

#include "search/symmetry.hpp"
#include "solver/exact/exact_search.hpp"

#include <algorithm>

namespace bullpen::solver {

namespace {

int branches_of_digits(const Rules& rules) {
    // With d distinct digits for n places, any two codes share at least 2n - d of them.
    const int digits = rules.highest - rules.lowest + 1;
    const int shared = guess_rules(rules).repeats ? 0 : std::max(0, (2 * rules.length) - digits);
    return std::max(1, search::slot_count(rules.length) - (shared * (shared + 1) / 2));
}

} // namespace

SharedSearchState::SharedSearchState(GameRules own_rules, Objective own_objective,
                                     std::size_t table_slots, int jobs)
    : rules(std::move(own_rules)), objective(std::move(own_objective)), codes(rules.secrets()),
      guesses(rules.guesses()),
      digit_answers(
          rules.list() == nullptr && search::AnswerTable::suits(rules.packed_rules()) &&
                  !objective.candidates_only
              ? std::make_unique<search::AnswerTable>(rules.packed_rules(), codes, guesses, jobs)
              : nullptr),
      list_answers(rules.list() != nullptr && search::ListAnswerTable::suits(rules) &&
                           !objective.candidates_only
                       ? std::make_unique<search::ListAnswerTable>(rules, jobs)
                       : nullptr),
      branches(rules.list() == nullptr ? branches_of_digits(rules.packed_rules())
               : list_answers ? std::min(list_answers->most_parts(), rules.most_answers() - 1)
                              : rules.most_answers() - 1),
      bounds(branches, codes.size(), objective, SizeCosts::Kind::lower_bounds), table(table_slots),
      idle_cores(jobs) {
    // The number falls short once a part has more candidates than a guess has answers.
    if (digit_answers) {
        largest_set_for_merits = 7 * search::slot_count(rules.length()) / 2;
    } else if (list_answers) {
        largest_set_for_merits = std::max(7 * branches / 2, branches * branches / 4);
    }
    if (objective.secrets) {
        std::unordered_map<std::uint64_t, Cost> count_of_kind;
        for (const CodeId code : codes) {
            const Cost count = Cost(objective.secrets->count_of(code));
            const std::uint64_t kind =
                rules.list() != nullptr ? 0
                                        : search::kind_of_secret(rules.code(code), rules.fields());
            is_symmetric &= count_of_kind.emplace(kind, count).first->second == count;
            if (count > 0) {
                counts_[code] = count;
            }
        }
    }
    secrets = as_set(codes);
}

SharedSearchState::~SharedSearchState() = default;

Cost SharedSearchState::count_of(CodeId code) const {
    if (!objective.secrets) {
        return 1;
    }
    const auto found = counts_.find(code);
    return found == counts_.end() ? 0 : found->second;
}

Cost SharedSearchState::price_for(CandidateSet set, std::size_t turns) const {
    Cost games = common_count(set) * std::ssize(set);
    if (games == 0) {
        for (const CodeId code : set) {
            games += count_of(code);
        }
    }
    return times(games, objective.price(int(turns)));
}

std::vector<CodeId> SharedSearchState::as_set(std::span<const CodeId> candidates) const {
    std::vector<CodeId> set(candidates.begin(), candidates.end());
    if (objective.secrets) {
        std::erase_if(
            set, [&](CodeId code) { return !objective.candidates_only && count_of(code) == 0; });
        std::ranges::sort(set, {}, [&](CodeId code) { return std::pair(-count_of(code), code); });
    }
    return set;
}

std::unique_ptr<ExactSearch, SharedSearchState::GiveBack> SharedSearchState::borrow_search() {
    const std::scoped_lock lock(mutex_);
    if (spare_searches_.empty()) {
        spare_searches_.push_back(std::make_unique<ExactSearch>(*this));
    }
    std::unique_ptr<ExactSearch, GiveBack> searcher(spare_searches_.back().release(), {this});
    spare_searches_.pop_back();
    return searcher;
}

void SharedSearchState::GiveBack::operator()(ExactSearch* searcher) const {
    const std::scoped_lock lock(owner->mutex_);
    owner->spare_searches_.emplace_back(searcher);
}

} // namespace bullpen::solver
