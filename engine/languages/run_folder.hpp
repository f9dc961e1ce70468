// The copy of a strategy's files that it reads while it plays.
#pragma once

#include "languages/files/source.hpp"

namespace bullpen::languages {

/// A folder of the cache that holds just these files.
fs::path cached_copy(const FileMap& files);

/// A folder of the cache that holds just a link to each of these, by the same name.
fs::path cached_links(const std::vector<fs::path>& targets);

/// Whether it has any file to open by a relative path.
bool has_own_data(const Source& source);

/// Where its author would run it: the deepest folder that holds all its code, as a relative path.
fs::path code_folder(const Source& source);

struct RunFolder {
    fs::path root;    ///< all that the strategy must be allowed to read
    fs::path current; ///< its working folder, within the root
};

/// In the working folder, each of `granted` leads to the file of that relative path in `origin`.
RunFolder run_folder(const Source& source, const fs::path& origin,
                     const std::vector<fs::path>& granted);

/// Makes reading leave no trace on all that is below the folder, or a plugin could leave itself a
/// note for the next round in the times at which its files were last read.
void freeze_access_times(const fs::path& folder);

} // namespace bullpen::languages
