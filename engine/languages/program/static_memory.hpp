// Linux refuses to start a program whose static variables could never fit in memory.
#pragma once

#include "support/files.hpp"

namespace bullpen::languages {

/// Throws SourceFlaw if the file is such a program.
void require_variables_fit(const fs::path& program);

} // namespace bullpen::languages
