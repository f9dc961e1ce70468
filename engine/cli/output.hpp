// The output file that a flag such as --out names. An empty path means stdout.
#pragma once

#include "support/files.hpp"

#include <vector>

namespace bullpen::cli {

/// Makes the file's folder. Throws if the file can't be written or is one of the inputs, so call it
/// before any long work.
void prepare_output(const fs::path& file, const std::vector<fs::path>& inputs);

void write_output(std::string_view text, const fs::path& file);

} // namespace bullpen::cli
