#pragma once

#include "game/history.hpp"
#include "game/verdict.hpp"

#include <string>

namespace bullpen::inline game {

/// How many faults of each verdict are kept in detail, shortest games first. All are counted.
constexpr std::size_t faults_kept = 20;

/// A position at which a strategy gave no legal guess.
struct Fault {
    Verdict verdict = Verdict::error;
    std::string message{};   ///< may hold untrusted bytes from a plugin
    PackedHistory history{}; ///< the position
    CodeId secret = 0;       ///< the lowest secret whose game passes through it
    std::uint32_t games = 0; ///< how many games end here, unsolved

    friend bool operator==(const Fault&, const Fault&) = default;
};

} // namespace bullpen::inline game
