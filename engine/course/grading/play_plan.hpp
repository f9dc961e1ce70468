// Goes through an assignment's trials, for a class or for one entry.
#pragma once

#include "course/grading/public_games.hpp"

#include <functional>

namespace bullpen::course {

/// Plays the config, whose settings are those of the games, and returns its entries' records.
using PlayGames =
    std::function<std::vector<EntryRecord>(const config::Config&, const PlannedGames&)>;

/// An entry that is broken in the first trial is not loaded again in the others.
void play_plan(config::Config config, const std::vector<PlannedGames>& plan, const PlayGames& play);

} // namespace bullpen::course
