// A lower bound for the cost n log n, in a game from a list. An answer follows from the marks that
// each of the guess's symbols gets, so it tells no more than the sum of what those tell. That sum
// needs only a few counts for each symbol, and so it rejects most guesses without scoring them.
#pragma once

#include "game/code_list.hpp"

namespace bullpen::search {

class EntropyBound {
public:
    explicit EntropyBound(const CodeList& list) : list_(list) {}

    /// `costs` has a sum's cost of a part, by its size. It is empty for another kind of cost.
    void start(std::span<const CodeId> candidates, std::span<const double> costs);

    /// Whether the guess is sure to cost more. It is false if the bound doesn't suit the search.
    bool exceeds(CodeId guess, double cost);

private:
    bool fit_cost(std::span<const double> costs);
    /// Calls `visit` with each different symbol of the code, and a bit for each of its places.
    template <class Visit> void for_each_symbol(CodeId code, Visit visit) const;
    double information(std::size_t symbol, unsigned places) const;
    std::size_t cell(std::size_t symbol, unsigned places) const {
        return (symbol << list_.length()) + places;
    }

    const CodeList& list_;
    bool is_used_ = false;
    std::size_t candidates_ = 0;
    double factor_ = 0;           ///< of n log n in the cost
    double cost_of_one_part_ = 0; ///< less any rounding error
    /// These are by cell. The first has how many candidates have the symbol at just those places.
    std::vector<std::uint32_t> counts_;
    std::vector<double> informations_; ///< negative until needed
};

} // namespace bullpen::search
