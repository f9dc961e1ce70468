// The lists that the keys "words" and "more_guesses" name.
#pragma once

#include "config/value.hpp"
#include "game/code_list.hpp"

namespace bullpen::config {

/// Whether the value names a list that comes with Bullpen, and not a file beside the config.
bool names_bundled_list(const ConfigValue& value);

/// The files of all the lists that a config and its criteria name.
std::vector<fs::path> word_list_files(const ConfigValue& top);

CodeList read_word_lists(const ConfigValue& words, const std::optional<ConfigValue>& more_guesses,
                         std::optional<int> length);

} // namespace bullpen::config
