// Folders of built things, each named by a hash of all that went into it.
#pragma once

#include "support/files.hpp"

#include <functional>
#include <map>

namespace bullpen::languages {

/// $BULLPEN_CACHE, or else bullpen under $XDG_CACHE_HOME or ~/.cache. For a user who has no home
/// to write to, or one that is mounted noexec, a private folder under the system's temporary one.
fs::path cache_folder();

/// The folder of this name in the cache. If there is none, or its files are no longer as they were
/// made, `fill` gets an empty draft, which takes that name only when it is complete. The folder is
/// not dropped from the cache until this thread builds another entry (cache_limit.hpp), or ends.
fs::path cached(const std::string& name, const std::function<void(const fs::path&)>& fill);

void write_files(const fs::path& folder, const std::map<fs::path, std::string>& files);

} // namespace bullpen::languages
