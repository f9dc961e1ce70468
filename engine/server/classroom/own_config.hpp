// A class's folder belongs to one config, so that one assignment's work never counts for another.
#pragma once

#include "server/storage/class_folder.hpp"
#include "server/storage/class_store.hpp"

namespace bullpen::server {

/// Throws UsageError if the class was served with another config that still exists. `way_out` says
/// what to do if this is indeed another assignment.
void require_own_config(const fs::path& config, const ClassFolder& folder, ClassStore& store,
                        std::string_view way_out);

void record_own_config(const fs::path& config, ClassStore& store);

} // namespace bullpen::server
