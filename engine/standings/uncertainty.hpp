// How far a measured mean may be from the true mean. A margin is half the width of a 95% interval.
// If all the observations are equal, we can't estimate their spread, and so there is no result.
#pragma once

#include "game/score.hpp"

#include <functional>
#include <optional>
#include <span>

namespace bullpen::standings {

/// Counts how often each value was observed. No count is zero.
using ValueCounts = std::map<double, std::uint64_t>;

struct Estimate {
    double mean;
    double standard_error;
    double observations;
};

/// `share_sampled` is the fraction of all codes that is in one sample, for the finite-population
/// correction. It doesn't grow with more samples, because each is drawn from all the codes again.
std::optional<Estimate> estimate_of(const ValueCounts& counts, double share_sampled = 0);

/// Returns the two-sided p-value for the hypothesis that the true mean is zero.
double p_value(const Estimate& estimate);

/// Returns how many times more observations the test needs to detect a true mean of this size four
/// times out of five. The mean must not be zero.
double observations_needed_factor(const Estimate& estimate);

/// Returns the mean of what is measured, such as the guesses, over some games.
using MeanOfGames = std::function<double(const Score&)>;
/// Returns what is measured for a game of so many guesses, which is the limit + 1 if it is
/// unsolved.
using ValueOfGame = std::function<double(int guesses)>;

/// Use this for a random strategy. The games of a round share their random openings, so a whole
/// round is one observation. Every round must have the same number of games.
std::optional<double> margin_between_rounds(std::span<const Score> rounds, const MeanOfGames& mean);

/// Use this for a fixed strategy that played one or more independent samples. Each sample has
/// `sample_size` different secrets, out of `codes` legal codes.
std::optional<double> margin_of_samples(const Score& games, std::uint64_t sample_size,
                                        std::uint64_t codes, const ValueOfGame& value);

} // namespace bullpen::standings
