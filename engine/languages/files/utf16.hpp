// Visual Studio, Notepad and PowerShell may save a source as UTF-16, which no compiler here reads.
#pragma once

#include <string>

namespace bullpen::languages {

/// UTF-8 for a text that begins with UTF-16's byte order mark. Any other text stays as it is.
std::string without_utf16(std::string text);

} // namespace bullpen::languages
