// Phrases that several formats share. All of them are printable.
#pragma once

#include "standings/results.hpp"

namespace bullpen::report {

std::string optimum_sentence(const standings::Optimum& optimum);

/// Says which games the losses count. It is empty if those are simply all the secrets.
std::string loss_basis_sentence(LossBasis basis, const GameRules& rules);

/// Returns the entry's cell in the Note column, which is empty if there is nothing to say.
std::string note_on(const standings::Results& results, std::size_t place);
/// The part of that note which says how the entry played, such as "random".
std::vector<std::string> notes_on_play(const tournament::EntryRecord& record);

/// Returns the sentences under the table, about gaps, twins and missing intervals.
std::vector<std::string> remarks_on(const standings::Results& results);

/// Describes the last `count` turns, after a phrase for those that it leaves out.
std::vector<std::string> last_turns(const PackedHistory& history, std::size_t count,
                                    const std::function<std::string(PackedTurn)>& text_of_turn);

/// Returns text such as "after 0123 (1B 0C), 1456 (0B 2C)". It shortens a long game.
std::string position_of(const PackedHistory& history, const GameRules& rules);

/// Returns text such as "  2. 1456  0 bulls, 2 cows".
std::string turn_line(std::size_t number, PackedTurn turn, const GameRules& rules);

/// Returns the first line that isn't blank.
std::string first_line(std::string_view text);

/// Returns the entry's status and the first line of its reason.
std::string why_not_played(const tournament::EntryRecord& record);

/// Returns text such as "1 out_of_guesses, 2 error".
std::string verdict_counts(const Score& score);

/// Returns text such as "Unsolved by shaky: 3 games (1 out_of_guesses, 2 error)".
std::string unsolved_summary(const standings::Standing& standing);

/// Describes the first fault of each verdict. Each pair is a description and a command that replays
/// the fault. The command may be empty.
std::vector<std::pair<std::string, std::string>> first_faults(const standings::Standing& standing,
                                                              const GameRules& rules);

/// Says why `what` is impossible in a game that is too large to list. It has no full stop.
std::string needs_every_code(std::string_view what, const GameRules& rules);

} // namespace bullpen::report
