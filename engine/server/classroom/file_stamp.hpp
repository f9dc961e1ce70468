#pragma once

#include "support/files.hpp"

namespace bullpen::server {

/// It changes whenever the file is saved, and is quick to find. It is empty if there is no file.
std::string stamp_of(const fs::path& file);

} // namespace bullpen::server
