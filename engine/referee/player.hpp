// The interface through which the referee asks a strategy for its guesses.
#pragma once

#include "game/rules.hpp"
#include "game/verdict.hpp"

#include <span>
#include <variant>

namespace bullpen::referee {

struct Failure {
    Verdict verdict;
    std::string message;
};

Failure illegal_guess(const Code& guess, const PackedHistory& position, const GameRules& rules);
Failure out_of_guesses(std::size_t guess_limit);

/// Either a guess, which may still be illegal, or the reason why there is no guess.
using Reply = std::variant<Code, Failure>;

std::optional<CodeId> legal_guess(const Reply& reply, const PackedHistory& position,
                                  const GameRules& rules);

class Player {
public:
    virtual ~Player() = default;

    /// Returns one reply for each position, in the same order.
    virtual std::vector<Reply> ask(std::span<const PackedHistory> positions) = 0;
};

} // namespace bullpen::referee
