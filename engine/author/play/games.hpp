// The three kinds of game, which differ in who guesses and who answers. Each prints how it ended.
#pragma once

#include "author/play/game_state.hpp"
#include "author/play/single_game_player.hpp"

namespace bullpen::author {

/// Says why the text is not a legal secret.
std::string illegal_secret_message(const std::string& text, const GameRules& rules);

/// The strategy guesses, and Bullpen answers. Without a secret, the person is asked for one.
void watch_game(SingleGamePlayer& player, std::optional<CodeId> secret, GameState state,
                Console& console);

/// The strategy guesses, and the person answers.
void answer_game(SingleGamePlayer& player, GameState state, Console& console);

/// The person guesses, and Bullpen answers. Returns their turns.
PackedHistory guess_game(CodeId secret, GameState state, Console& console);

} // namespace bullpen::author
