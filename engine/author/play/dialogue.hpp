// What every kind of game says to a person, and how it understands their codes and commands.
#pragma once

#include "author/play/game_state.hpp"
#include "author/play/single_game_player.hpp"

namespace bullpen::author {

/// Up to this many candidates are listed as well as counted.
constexpr std::size_t max_listed = 10;

/// Adds the turn to the game, and prints it.
void take_turn(PackedTurn turn, GameState& state, const Console& console,
               std::size_t listed = max_listed);

/// After a fault, this prints the fault and returns nothing.
std::optional<CodeId> next_guess(SingleGamePlayer& player, const GameState& state,
                                 const Console& console);

/// It may be illegal.
Code code_in(const TypedLine& line, const GameRules& rules);

/// Where a code is expected, a command's name may be a legal word. It then needs a slash before it.
std::string command_to_type(std::string_view name, const GameRules& rules);
/// `codes` is null where no code is expected.
bool is_command(const TypedLine& line, std::string_view name, const GameRules* codes);

/// If the person quits, this says so, adds `last_sentence`, and returns nothing.
std::optional<TypedLine> ask(Console& console, std::string_view prompt, const GameRules* codes,
                             const std::string& last_sentence = "");

} // namespace bullpen::author
