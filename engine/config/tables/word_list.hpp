// Reads a list of words as people save it. docs/config.md describes the format.
#pragma once

#include "support/files.hpp"

#include <bullpen/code.hpp>

#include <optional>
#include <vector>

namespace bullpen::config {

/// With `length`, words of other lengths are left out, and none may be left. Without it, all must
/// have one length. The words are in ascending order, and none is repeated. Throws UsageError, as
/// "FILE:LINE: cause".
std::vector<Code> read_word_list(const fs::path& file, std::optional<int> length);

} // namespace bullpen::config
