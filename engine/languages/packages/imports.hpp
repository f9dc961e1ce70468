// The modules that a Python file imports, as far as its text shows. No interpreter is started.
#pragma once

#include <set>
#include <string>
#include <string_view>

namespace bullpen::languages {

// Each name is the first part of a dotted one, so "import scipy.stats" gives "scipy".

/// Those in the import statements that aren't indented, and so always run.
std::set<std::string> certain_imports(std::string_view text);

/// Those in all import statements. If the file calls a function that imports by name, also each
/// name in quotes.
std::set<std::string> possible_imports(std::string_view text);

} // namespace bullpen::languages
