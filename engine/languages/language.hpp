// The table of languages. Its rows are in language.cpp.
#pragma once

#include "support/files.hpp"

#include <memory>
#include <optional>
#include <vector>

namespace bullpen::languages {

/// How a source becomes a plugin.
enum class PluginKind : std::uint8_t { library, cpp, c, python };

struct Language {
    std::string name{};                    ///< as configs and --lang spell it
    std::string title{};                   ///< as messages spell it
    std::vector<std::string> extensions{}; ///< in lower case; its starter has the first
    std::optional<PluginKind> plugin{};    ///< if a source in it can be a plugin

    // The rest is for programs. docs/languages.md lists the {placeholders} of the commands.
    std::vector<std::string> build{}; ///< may be empty
    std::vector<std::string> run{};   ///< empty if Bullpen has code of its own for the language
    std::vector<std::string> environment{};
    std::string package{};       ///< Debian's, for its tools
    bool has_threads = false;    ///< its runtime always has, so its programs can't be copied
    double start_seconds = 0.05; ///< the CPU time that its runtime may take to start

    fs::path environment_folder{}; ///< Python's virtual environment: absolute, or else empty
};

using Languages = std::vector<Language>;

const Languages& bundled_languages();
const Language& language_for(PluginKind kind);

/// Takes a name, or an extension without its dot, in any letter case. Null if none fits.
const Language* find_language(const std::string& word, const Languages& table);
/// Null if no language has this extension, which is in lower case.
const Language* language_with_extension(const std::string& extension, const Languages& table);

/// Null for a file that is no source, such as a header, a library or data.
const Language* source_language_of(const fs::path& file, const Languages& table);

/// Which languages an entry may be in.
struct LanguageChoice {
    std::shared_ptr<const Languages> table{std::shared_ptr<void>(), &bundled_languages()};
    bool admits_programs = false; ///< entries/load_config.cpp decides it

    bool admits(const Language& language) const { return language.plugin || admits_programs; }
    /// The file's language, if programs are admitted, and it is one that only programs are in.
    const Language* program_language_of(const fs::path& file) const;
    /// Whether the file is in a language that may play.
    bool is_code(const fs::path& file) const;
    /// Whether the file is code, or a built program that may play.
    bool may_play(const fs::path& file, std::string_view content) const;
    /// Words to follow "it holds", for a folder without a strategy.
    std::string nothing_to_play() const;
};

/// Whether it is in one of the bundled languages that only programs are in.
bool is_in_program_language(const fs::path& file);

/// What to tell the author of a program that isn't admitted.
constexpr std::string_view how_to_admit_programs =
    "programs enter here only if the config has a [console] table, which may be empty";

} // namespace bullpen::languages
