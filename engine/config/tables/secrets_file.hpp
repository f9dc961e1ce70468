// Reads a file that has a secret on each line, and optionally how many times it is chosen.
#pragma once

#include "game/counted_secrets.hpp"
#include "support/files.hpp"

namespace bullpen::config {

/// Throws UsageError, as "FILE:LINE: cause". docs/config.md describes the format. `symbols` are
/// the console's names for the digits, which the file may use instead.
CountedSecrets read_secrets_file(const fs::path& file, const GameRules& rules,
                                 const std::vector<std::string>& symbols = {});

/// Returns the text of a file that would give these secrets.
std::string secrets_file_text(const CountedSecrets& secrets, const GameRules& rules);

} // namespace bullpen::config
