#include "search/search.hpp"

#include "search/digit_search.hpp"
#include "search/list_search.hpp"

namespace bullpen::search {

Search::Search(const GameRules& rules, std::span<const CodeId> codes) {
    if (rules.list() != nullptr) {
        list_ = std::make_unique<ListSearch>(rules);
    } else {
        digits_ = std::make_unique<DigitSearch>(rules.packed_rules(), codes);
    }
}

Search::~Search() = default;

CodeId Search::best_guess(std::span<const PackedTurn> history, std::span<const CodeId> candidates,
                          const bullpen_cost& cost) {
    if (candidates.size() == 1) {
        return candidates.front();
    }
    return list_ ? list_->best_guess(history, candidates, cost)
                 : digits_->best_guess(history, candidates, cost);
}

} // namespace bullpen::search
