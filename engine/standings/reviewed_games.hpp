// Which games the reviews and comparisons of a config count.
#pragma once

#include "config/config.hpp"
#include "game/review.hpp"

namespace bullpen::standings {

LossBasis loss_basis(const config::Settings& settings);

/// Returns the counts of a file, or 1 for each secret of a list, and otherwise nothing.
std::optional<CountedSecrets> listed_counts(const config::Settings& settings);

} // namespace bullpen::standings
