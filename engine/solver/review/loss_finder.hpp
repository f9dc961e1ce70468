// Reviews trees, by solving every position that they reach or could reach with one more answer.
#pragma once

#include "game/review.hpp"
#include "game/tree.hpp"
#include "solver/review/solved_positions.hpp"

#include <functional>
#include <memory>
#include <span>

namespace bullpen::solver {

struct SharedSearchState;

/// Use one for all the trees of a game, because much of the work is the same for them.
class LossFinder {
public:
    /// Solved positions are kept in `folder`. With `secrets`, only their games count, and perfect
    /// play is the best for their counts.
    LossFinder(const GameRules& rules, const fs::path& folder, int jobs,
               std::optional<CountedSecrets> secrets = {});
    ~LossFinder();

    /// Every part of a perfect tree is perfect too, so its positions need no search. This is
    /// only for a game without counts.
    void learn_from_perfect(const Tree& tree);

    /// The tree may have been played on only some of the secrets. The small positions are solved
    /// first. `progress` gets the number that are left, about ten times a second, on another
    /// thread.
    Review review(const Tree& tree, int guess_limit, double seconds,
                  const std::function<void(std::size_t)>& progress = {});

private:
    struct Position;

    std::vector<Position> positions_of(const Tree& tree, std::span<CodeId> codes) const;
    void solve_all(std::vector<Position>& positions, const Tree& tree, double seconds,
                   const std::function<void(std::size_t)>& progress);
    std::optional<SolvedPosition> solve(const PackedHistory& history,
                                        std::span<const CodeId> candidates, bool may_search);
    bool is_worth_keeping(std::size_t candidates) const;
    Cost games_of(std::span<const CodeId> candidates) const;

    GameRules rules_;
    std::optional<CountedSecrets> secrets_;
    int jobs_;
    SolvedPositions solved_;
    std::unique_ptr<SharedSearchState> search_;
};

} // namespace bullpen::solver
