// The JSON forms of the game's values. nlohmann finds these by name, so `Json(rules)` converts.
#pragma once

#include "game/fault.hpp"
#include "game/rules.hpp"
#include "support/json.hpp"

#include <functional>

namespace bullpen::inline game {

/// A word list is named only by its size and its fingerprint.
void to_json(Json& json, const GameRules& rules);
Json history_json(const PackedHistory& history, const GameRules& rules);
/// Appends the same as text. It is quick enough for a million turns.
void append_history_json(std::string& text, const PackedHistory& history, const GameRules& rules);
/// Appends a code as a JSON string.
void append_code_json(std::string& text, CodeId code, const GameRules& rules);
Json fault_json(const Fault& fault, const GameRules& rules);

/// The `Rules` of the pages' script game.js.
Json rules_for_page(const GameRules& rules);

/// Returns the text of the word list that has this fingerprint.
using ReadWordList = std::function<std::string(const std::string& fingerprint)>;

// These throw Malformed, or an exception of nlohmann, if the value could not have been written.
GameRules rules_from(const Json& json, const ReadWordList& read_list);
PackedHistory history_from(const Json& json, const GameRules& rules);
Fault fault_from(const Json& json, const GameRules& rules);

} // namespace bullpen::inline game
