// How an entry's games are played. This is settled before the match, and no secret has a part in
// it.
#pragma once

#include "players/position_player.hpp"

namespace bullpen::players {

struct ChosenMethod {
    PlayMethod method;
    /// For a plugin or a position server: the player, ready for the match.
    std::unique_ptr<PositionPlayer> player{};
};

/// `earlier` is the method of the entry's first round, if that has been played.
ChosenMethod choose_method(const PlayerSetup& setup, std::size_t games,
                           std::optional<PlayMethod> earlier = std::nullopt);

/// So many of the codes, evenly spread, for games that aren't scored. Anyone can know them.
std::vector<CodeId> practice_secrets(const GameRules& rules, std::size_t count);

} // namespace bullpen::players
