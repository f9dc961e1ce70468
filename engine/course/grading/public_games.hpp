// Decides which games a student may see before the release. Feedback follows this, and nothing
// else.
#pragma once

#include "course/rubric/assignment.hpp"

namespace bullpen::course {

enum class GamesUse : std::uint8_t {
    public_trial,
    /// Only hidden criteria measure it, or its secrets are private.
    private_trial,
    /// Games on public secrets, which are shown in place of a public criterion's private ones.
    /// They earn no points.
    examples,
};

struct PlannedGames {
    std::size_t trial = 0;
    GamesUse use = GamesUse::private_trial;
    config::Settings settings{};
};

/// Each trial, and the examples. The private trials come last, so that a strategy which can keep a
/// note between matches, as it can without a sandbox, has no public game left to print it in.
std::vector<PlannedGames> plan_games(const Assignment& assignment);

/// Each trial in order, for someone who has the config and so can see all its games anyway.
std::vector<PlannedGames> plan_own_games(const Assignment& assignment);

} // namespace bullpen::course
