// Does for a program's files what its language's usual tools would do before they compile it.
#pragma once

#include "languages/files/source.hpp"

namespace bullpen::languages {

/// A source as its compiler is to see it.
struct Project {
    Source source;
    std::vector<fs::path> sources;              ///< those that the build command names
    std::map<fs::path, fs::path> first_names{}; ///< of the files that were renamed, by new name
    fs::path main_file{}; ///< by its first name, if arranging the files has chosen it
    std::vector<std::string> build_environment{}; ///< in place of the language's, name by name
};

/// Throws SourceFlaw.
Project project_of(const Source& source, const Language& language);

/// Leaves out the tests that nothing uses, and names each file after its public class.
void arrange_java(Project& project);
/// Finds the package that has the main function, and the module that it lies in.
void arrange_go(Project& project);
/// Lets the program of a Cargo project use its lib.rs, and its name and version.
void arrange_rust(Project& project);
/// Has Free Pascal find units in any letter case, and read a Delphi project as Delphi would.
void arrange_pascal(Project& project);

/// For a language whose comments and literals are like C's. Each becomes a space.
std::string without_comments_and_literals(std::string_view text);

} // namespace bullpen::languages
