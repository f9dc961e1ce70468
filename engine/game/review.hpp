// Where a tree loses guesses, compared with perfect play.
//
// A position's loss is the least total that is possible after the tree's guess there, minus the
// least total that was possible before it. So all the losses add up to the tree's total minus the
// optimum.
#pragma once

#include "game/ids.hpp"

#include <array>

#include <array>
#include <optional>
#include <string_view>
#include <vector>

namespace bullpen::inline game {

/// The games that a review counts.
enum class LossBasis : std::uint8_t {
    all,        ///< Each code was played, and counts once.
    listed,     ///< The secrets of a list or a file were played, and count as often as it says.
    candidates, ///< Only some codes were played, but each candidate of a position counts once.
};
constexpr std::array<std::string_view, 3> loss_basis_names{"all", "listed", "candidates"};

struct Loss {
    std::uint32_t node = 0;  ///< an index of the tree
    std::uint32_t games = 0; ///< those that the review counts at this position
    CodeId best = 0;
    /// Where the tree has a verdict, this is the penalty for the games minus their least total.
    /// Close to the limit on guesses, that can be negative.
    std::int64_t guesses = 0;

    friend bool operator==(const Loss&, const Loss&) = default;
};

struct Review {
    std::vector<Loss> losses{}; ///< The largest is first, and none is 0.
    std::optional<std::int64_t> optimum{};
    std::uint64_t positions = 0;
    /// These were too large to solve in the time. They are in ascending order.
    std::vector<std::uint32_t> unknown_nodes{};
    double seconds_allowed = 0;
    LossBasis basis = LossBasis::all; ///< This is stored in results.json, and not with the losses.

    std::int64_t known_loss() const;

    friend bool operator==(const Review&, const Review&) = default;
};

} // namespace bullpen::inline game
