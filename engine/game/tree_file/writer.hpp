// Writes a strategy's tree as a file, which reader.hpp reads. docs/formats.md describes the format.
#pragma once

#include "game/rules.hpp"
#include "game/tree.hpp"
#include "game/tree_file/reader.hpp"
#include "support/json.hpp"

#include <map>

namespace bullpen::inline game {

/// Returns a file's first fields: its format and rules, and the figures of a score with no unsolved
/// game.
Json tree_file_head(const GameRules& rules, const Score& score);

/// Whether a file with these rules is one that could be written for this game.
bool is_made_for(const FileRules& file, const GameRules& rules);

/// Several trees, each with the probability of playing it.
using TreeMix = std::vector<std::pair<double, Tree>>;

/// The root must have a guess. Other positions without a guess are left out. An equilibrium also
/// has the two mixes. The codemaker's gives the probability of each secret, by its text.
std::string tree_file(Json head, const Tree& tree, const GameRules& rules, const TreeMix& mix = {},
                      const std::map<std::string, double>& codemaker = {});

} // namespace bullpen::inline game
