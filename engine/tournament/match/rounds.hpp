// All that is random in a round comes from two keys, each a one-way hash of the seed and the round.
// A worker gets one of them, and learns nothing from it about the other, which draws the sample.
#pragma once

#include "config/config.hpp"
#include "support/hash.hpp"

namespace bullpen::tournament {

/// Rounds count from 1.
Digest worker_key(const config::Settings& settings, int round);

/// The lowest code is first.
std::vector<CodeId> secrets_of(const config::Settings& settings, int round);

/// How many games are played.
std::size_t games_per_round(const config::Settings& settings);

/// How many games a round's figures have. It is more than were played if the secrets have counts.
std::uint64_t games_counted(const config::Settings& settings);

/// Such as "a sample of 100 secrets".
std::string describe_secrets(const config::Settings& settings);

} // namespace bullpen::tournament
