// Rates guesses by looking one guess ahead. A guess costs its own price in each game, plus the cost
// by size of each part that doesn't win.
//
// This is all that the search needs from a kind of game. digit_lookahead.cpp has the symmetry and
// the kernels of packed digits, and list_lookahead.cpp the table and the hard modes of lists.
#pragma once

#include "search/split.hpp"
#include "solver/exact/search_state.hpp"

#include <functional>
#include <set>

namespace bullpen::solver {

struct RatedGuess {
    Cost cost;
    /// The sum of the squared sizes of the parts: among equal costs, an even split is tried first.
    std::uint64_t spread;
    CodeId guess;

    friend auto operator<=>(const RatedGuess&, const RatedGuess&) = default;
};

/// It belongs to one thread. Once the search is stopped, results are incomplete and prove nothing.
class Lookahead {
public:
    Lookahead(const Lookahead&) = delete;
    Lookahead& operator=(const Lookahead&) = delete;
    virtual ~Lookahead() = default;

    /// The legal guesses in ascending order, but only one of any that are alike by symmetry. They
    /// are valid until this is next used.
    virtual std::span<const CodeId> guesses(const PackedHistory& history,
                                            CandidateSet candidates) = 0;
    /// Those of them that could be among the `count` best.
    virtual std::span<const CodeId> likely_guesses(const PackedHistory& history,
                                                   CandidateSet candidates, std::size_t count) = 0;

    // Ratings by merit, for a set no larger than `largest_set_for_merits`.

    /// The greatest merit of a candidate, among no more than 16.
    virtual int merit_of_best_candidate(CandidateSet candidates) = 0;
    /// A guess with the greatest merit. It may stop at one whose merit is `enough`.
    virtual search::Merit best_by_merit(const PackedHistory& history, CandidateSet candidates,
                                        int enough) = 0;
    /// Overwrites `found` with those of `guesses` whose merit is at least `needed`.
    virtual void list_by_merit(const PackedHistory& history, CandidateSet candidates, int needed,
                               std::vector<search::Merit>& found) = 0;

    // Ratings by the sizes of the parts.

    /// Both must outlive the calls below.
    void start(const PackedHistory& history, CandidateSet candidates);

    enum class Among : std::uint8_t { candidates, others };

    /// No guess of this kind costs less.
    Cost least_among(Among kind) const;

    /// Adds each guess of this kind that splits the candidates and costs less than `ceiling`.
    void list(std::span<const CodeId> guesses, Among kind, Cost ceiling,
              std::vector<RatedGuess>& options);

    /// The first guess of this kind with the least cost, if that is below `ceiling`. Stops early
    /// at one that reaches `enough`.
    std::optional<RatedGuess> best(std::span<const CodeId> guesses, Among kind, Cost ceiling,
                                   Cost enough);

    /// Keeps the `count` cheapest guesses in `kept`, but only the lowest of any that are rated
    /// alike.
    void keep_best(std::span<const CodeId> guesses, Among kind, std::size_t count,
                   std::set<RatedGuess>& kept);

protected:
    Lookahead(const SharedSearchState& shared, const SizeCosts& costs);

    using Visit = std::function<void(const RatedGuess&)>;
    /// Calls `visit` for each guess below the ceiling, which `visit` may lower.
    virtual void scan(std::span<const CodeId> guesses, Among kind, Cost& ceiling,
                      const Visit& visit) = 0;
    virtual void prepare_scans() = 0;

    /// Takes the sums over the parts that don't win: of their sizes, of the squares of those, and
    /// of their costs by size. Returns nothing for a guess of another kind, or a useless one.
    std::optional<RatedGuess> rate(RatedGuess sums, std::size_t not_won, Among kind) {
        const std::size_t all = candidates_.size();
        if (sums.spread == all * all || (not_won < all) != (kind == Among::candidates)) {
            return std::nullopt;
        }
        sums.cost = price_ +
                    (counts_.empty() ? times(least_count_, sums.cost) : cost_by_counts(sums.guess));
        return sums;
    }

    const SharedSearchState& shared() const { return shared_; }
    const PackedHistory& history() const { return *history_; }
    CandidateSet candidates() const { return candidates_; }
    Cost least_count() const { return least_count_; }
    /// The costs by size after the guess.
    const SizeCosts::Stage& next() const { return *next_; }

private:
    Cost cost_by_counts(CodeId guess);

    const SharedSearchState& shared_;
    const SizeCosts& costs_;
    search::Splitter splitter_;
    std::vector<std::uint32_t> ranks_; ///< by answer, and all zero between calls

    const PackedHistory* history_ = nullptr;
    CandidateSet candidates_;
    std::vector<Cost> counts_; ///< It is empty if all the candidates have the same count.
    Cost least_count_ = 0;
    Cost games_ = 0;
    Cost price_ = 0; ///< of the guess, in all the games
    const SizeCosts::Stage* next_ = nullptr;
};

std::unique_ptr<Lookahead> make_digit_lookahead(const SharedSearchState& shared,
                                                const SizeCosts& costs);
std::unique_ptr<Lookahead> make_list_lookahead(const SharedSearchState& shared,
                                               const SizeCosts& costs);

inline std::unique_ptr<Lookahead> make_lookahead(const SharedSearchState& shared,
                                                 const SizeCosts& costs) {
    return (shared.rules.list() != nullptr ? make_list_lookahead : make_digit_lookahead)(shared,
                                                                                         costs);
}

} // namespace bullpen::solver
