// Keeps the cache within its size limit, by dropping what was used least recently.
//
// A thread that uses a folder holds a shared lock on the folder's digest. A folder is dropped only
// under an exclusive lock, so no process drops what another one is using. Nobody waits for a lock.
#pragma once

#include "support/files.hpp"

namespace bullpen::languages {

/// Each complete folder of the cache has this file. Its time of change is the folder's last use.
constexpr const char* digest_file = ".bullpen-digest";
/// The folder in the cache for what is being made or removed.
constexpr const char* drafts_folder = ".bullpen-drafts";

/// Marks the folder as just used. It then stays until this thread calls release_cached_folders(),
/// or ends. Returns false if the folder is missing, or is being dropped.
bool hold_cached_folder(const fs::path& folder);
void release_cached_folders();

/// Call it for each new folder. Drops others if the cache is now larger than $BULLPEN_CACHE_MIB.
void make_room_for(const fs::path& folder);

} // namespace bullpen::languages
