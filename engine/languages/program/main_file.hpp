// Which of a program's files is the one that starts.
#pragma once

#include "languages/files/source.hpp"

namespace bullpen::languages {

/// Chooses among the files that could start it. If the teacher gave a driver, only that will do.
/// Otherwise the file that was named comes first, then the author's own, then one that is called
/// main, and then the only one that no other mentions and that isn't a test. Throws SourceFlaw,
/// naming the files, if that leaves a doubt.
fs::path main_file(const Source& source, const std::vector<fs::path>& names);

/// Those of the source's files that are in this language.
std::vector<fs::path> files_in(const Language& language, const Source& source);

/// The class to run, among those that javac has written to a folder. Throws SourceFlaw.
std::string main_class(const Source& source, const fs::path& classes);

/// The source file that declares this Java class, which is given with its package.
fs::path file_of_class(const Source& source, const std::string& name);

/// Whether the text of a file looks like the start of a program, and not like a helper. It can't
/// tell for Python or for a language that a config adds, and then says yes.
bool may_start_program(const Language& language, std::string text);

/// For a language whose tools find the main function by themselves: the file that has it.
fs::path file_with_main(const Language& language, const Source& source);

/// Whether it is a test, an example, a backup or a tool's settings, to judge by its path.
bool is_beside_the_program(const fs::path& file);

} // namespace bullpen::languages
