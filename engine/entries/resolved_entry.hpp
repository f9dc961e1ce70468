// What an entry is: its files, its kind and its main file.
#pragma once

#include "config/entry.hpp"
#include "languages/builder.hpp"

namespace bullpen::entries {

/// It holds the text of the entry's files, so keep it for a match and not for a whole tournament.
struct ResolvedEntry {
    const config::Entry& entry;
    languages::Source source;    ///< its files
    languages::BuiltEntry built; ///< a plugin or a program, with its main file; or broken
};

/// Reads the entry's files, and builds them unless the cache has the result.
ResolvedEntry resolve(const config::Entry& entry, const GameRules& rules,
                      languages::Builder& builder,
                      languages::BuildKind build_kind = languages::BuildKind::release);

/// Only the files, which are enough to name a match. Flawed if they break the assignment's rules.
languages::Source source_of(const config::Entry& entry);

/// What the entry may read: its `files` and, if it is bundled, each file that an option names.
std::vector<fs::path> files_of(const config::Entry& entry);

} // namespace bullpen::entries
