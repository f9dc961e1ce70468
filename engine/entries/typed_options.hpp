// The options that a command line gives to the strategies that it names.
#pragma once

#include "config/selection.hpp"

namespace bullpen::entries {

/// A word such as "mine.cpp", or "mine.cpp:power=1.5,opening=0123", which also names a setting.
struct StrategyWord {
    std::string strategy;
    std::vector<std::string> setting{}; ///< each is "NAME=VALUE"
};

/// The name of an entry or of a file is never split.
StrategyWord read_strategy_word(const std::string& word, const config::Config& config);

/// Returns the entry with the word's setting and with --option, once for each setting of --sweep.
/// Throws UsageError if one of them is malformed, or if they set an option twice.
std::vector<config::Entry> with_typed_options(config::Entry entry, const StrategyWord& word,
                                              const config::Selection& selection);

} // namespace bullpen::entries
