// A strategy as its author hands it in: a file, or a folder of them.
#pragma once

#include "languages/files/nearby_files.hpp"

#include <vector>

namespace bullpen::languages {

struct FolderListing {
    std::vector<fs::path>
        strategies; ///< each file in one of the languages, and each subfolder that holds any
    std::vector<fs::path> ignored_files; ///< the rest, but for headers and litter
};

/// Both lists are sorted.
FolderListing list_folder(const fs::path& folder, const LanguageChoice& choice = {});

/// Whether one of a listing's ignored files would play if programs were admitted.
bool is_refused_program(const fs::path& item, const LanguageChoice& choice);

/// A copy in memory, so that what is hashed is what is compiled, and nothing else is in reach.
struct Source {
    PluginKind language = PluginKind::library; ///< the likeliest of `languages`
    /// Those that it may be in. Building it tells which, if there are several.
    std::set<PluginKind> languages{};
    /// Set if it has files in a language that only programs are in. If `languages` isn't empty, it
    /// plays as that program only if it holds no plugin.
    std::optional<Language> program_language{};
    /// Whether its C, C++ or Python may be a program, if building it finds no plugin.
    bool may_be_program = false;
    LanguageChoice choice{};
    std::set<fs::path> provided{}; ///< those of its files that came from the teacher
    fs::path driver{};             ///< the one of those that must be the program; or empty
    fs::path folder{};             ///< that it was read from
    FileMap files{};               ///< but for the library, if it is one
    fs::path lead{};               ///< the library, or the file that was named; or else empty
    bool may_name_folder = false;  ///< whether its author could name its folder instead
    bool withholds_score = false;  ///< the SDK must lack its function `score`
    bool has_long_codes = false;   ///< the SDK must have room for codes of 32 symbols
    /// The Python packages that it may import. If this isn't set, it may import any.
    std::optional<std::set<std::string>> packages{};
    std::optional<std::string> flaw{};      ///< why it can't be built, for its author
    BrokenCause cause = BrokenCause::files; ///< of the flaw
};

/// The lines that adapt the SDK's headers to the source.
std::string sdk_settings(const Source& source);

/// Links inside a folder aren't followed. `provided` files are added, over any of the same name.
/// `driver` is the name of one of those, or is empty.
Source read_source(const fs::path& path, const NearbyFileRules& nearby_files,
                   const LanguageChoice& choice = {}, const FileMap& provided = {},
                   const fs::path& driver = {});

} // namespace bullpen::languages
