// The JSON forms of the game's values. nlohmann finds these by name, so `Json(rules)` converts.
#pragma once

#include "game/fault.hpp"
#include "game/rules.hpp"
#include "support/json.hpp"

namespace bullpen::inline game {

void to_json(Json& json, const GameRules& rules);
Json history_json(const PackedHistory& history, const GameRules& rules);
/// Appends the same as text. It is quick enough for a million turns.
void append_history_json(std::string& text, const PackedHistory& history, const GameRules& rules);
Json fault_json(const Fault& fault, const GameRules& rules);

/// The `Rules` of the pages' script game.js.
Json rules_for_page(const GameRules& rules);

// These throw Malformed, or an exception of nlohmann, if the value could not have been written.
void from_json(const Json& json, GameRules& rules);
PackedHistory history_from(const Json& json, const GameRules& rules);
Fault fault_from(const Json& json, const GameRules& rules);

} // namespace bullpen::inline game
