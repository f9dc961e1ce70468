// Draws a secret as a codemaker would who doesn't choose evenly.
#pragma once

#include "game/counted_secrets.hpp"
#include "support/files.hpp"
#include "support/random.hpp"

namespace bullpen::author {

/// Reads the codemaker's mix from a file that `solve --equilibrium` wrote. Throws UsageError.
CountedSecrets read_codemaker(const fs::path& file, const GameRules& rules);

CodeId draw_by_count(const CountedSecrets& secrets, RandomStream& stream);

} // namespace bullpen::author
