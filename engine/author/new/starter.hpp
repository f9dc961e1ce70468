// A first strategy for its author to change: a copy of one of the files in starters/.
#pragma once

#include "config/config.hpp"
#include "languages/files/source.hpp"
#include "support/install_paths.hpp"

namespace bullpen::author {

struct Starter {
    fs::path strategy;
    std::optional<fs::path> editor_settings; ///< unless the folder had them already
};

/// A file in this language that the teacher provides. Bullpen's starter wouldn't fit such a file.
std::optional<fs::path> own_interface(const languages::Language& language,
                                      const config::SubmissionRules& rules);

/// Returns nothing if the language has no starter that does without what is withheld.
std::optional<std::string> starter_text(const languages::Language& language,
                                        const config::Config& config, const InstallPaths& paths);

/// `name` may have folders, and an extension that names the language. The default is the first that
/// the rules allow in the table of languages.
/// Nothing that exists is changed. Throws UsageError for a name that can't be a source's.
Starter write_starter(const fs::path& name, const std::string& language_name,
                      const config::Config& config, const InstallPaths& paths);

/// What to show the author: the files, and the command to run next.
std::string describe(const Starter& starter, const fs::path& config);

} // namespace bullpen::author
