// Turns a way of choosing guesses into a Player, so that the referee builds and checks its tree.
#pragma once

#include "referee/candidates.hpp"
#include "referee/player.hpp"

#include <functional>

namespace bullpen {

/// Picks a guess from a history and its candidates. No two calls at one time have the same `job`,
/// which counts from 0.
using Choice = std::function<Packed(std::size_t job, const std::vector<Turn>& history,
                                    std::span<const Packed> candidates)>;

/// Shares each batch among its jobs, and spares the choice the sets of one or two: there the first
/// candidate is best.
class Chooser : public Player {
public:
    Chooser(int length, std::span<const Packed> codes, int jobs, Choice choice)
        : length_(length), jobs_(jobs), candidates_(length, codes), choice_(std::move(choice)) {}

    std::vector<Reply> ask(std::span<const Path> positions) override;

private:
    int length_;
    int jobs_;
    Candidates candidates_;
    Choice choice_;
};

} // namespace bullpen
