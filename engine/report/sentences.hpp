// The analysis, explained in English. The entries' names are not escaped, so the caller must do
// that. No sentence starts with a name, because a name could look like markup there.
#pragma once

#include "report/sweeps.hpp"
#include "standings/results.hpp"

#include <functional>

namespace bullpen::report {

/// Gives the name of a game's row or column. It must not outlive the results that it was made from.
using Namer = std::function<std::string(std::size_t)>;
Namer entry_namer(const standings::Results& results);
Namer secret_namer(const standings::Results& results);

/// A longer list in a sentence ends with words such as "and 9 more".
constexpr std::size_t longest_list_in_sentence = 6;

/// Returns text such as "12.5%".
std::string chance_text(double probability);
/// Returns texts such as "sieve (90%)", with the likeliest choice first.
std::vector<std::string> choices_of_mix(const std::vector<double>& mix, const Namer& name);

/// The sweep must have a best setting.
std::string best_setting_sentences(const SweepResult& sweep, const standings::Results& results);

/// Says who won. Unlike the others, it may start with a name.
std::string headline_sentences(const standings::Results& results);

// Each of these returns no sentences if there is nothing to say.
std::vector<std::string> duel_game_sentences(const standings::Results& results);
std::vector<std::string> code_game_sentences(const standings::Results& results);
std::vector<std::string> gap_sentences(const standings::Results& results);
std::vector<std::string> sweep_sentences(const standings::Results& results);
std::vector<std::string> twin_sentences(const standings::Results& results);

} // namespace bullpen::report
