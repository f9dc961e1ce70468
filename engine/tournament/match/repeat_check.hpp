// Whether a strategy is what the referee takes it for: a function of the position alone.
#pragma once

#include "game/tree.hpp"
#include "players/player_setup.hpp"

namespace bullpen::tournament {

/// Of a larger tree, so many positions are asked again, evenly spread.
constexpr std::size_t max_positions_repeated = 20'000;
/// Fewer are asked if their histories could add up to more turns than this.
constexpr std::size_t max_turns_repeated = 1'000'000;

/// The toss of a coin at start-up goes unseen in so many processes once in a billion times.
constexpr std::size_t starts_to_find_a_coin = 30;

/// The clock of the second worker is ahead by a day, an hour, a minute and a second.
constexpr std::int64_t repeat_clock_seconds = 86'400 + 3600 + 60 + 1;

/// A position that got two different replies.
struct InconsistentGuess {
    /// Stored matches hold these numbers.
    enum class Cause : std::uint8_t {
        order,  ///< it repeats in the same order: state kept between calls, as rand() also keeps
        chance, ///< it doesn't even then: the clock, or the system's random numbers
    };
    Cause cause;
    std::vector<Turn> history;
    std::optional<Code> first; ///< the guess in the tree; none if it gave no legal one
    std::optional<Code> second;

    friend bool operator==(const InconsistentGuess&, const InconsistentGuess&) = default;
};

/// For playing an entry again after its match, which is not scored. That gets the time that the
/// match has left over, or a quarter of the match's time if that is more.
players::PlayerSetup setup_for_checks(players::PlayerSetup setup,
                                      const players::PlayerReport& match);

/// Asks a new worker the positions of a tree that `player_setup` played, last first, and returns
/// the shortest that gets another reply. Running out of time or memory is no difference. That
/// worker's clocks are set ahead, since time(0) stays the same for a second.
std::optional<InconsistentGuess> find_inconsistent_guess(players::PlayerSetup player_setup,
                                                         const Tree& tree);

/// Whether a position server guesses otherwise when its positions have other random seeds.
bool uses_its_seeds(players::PlayerSetup player_setup, const Tree& tree);

} // namespace bullpen::tournament
