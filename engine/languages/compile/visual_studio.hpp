// Lets GCC compile a console program that was written in Visual Studio.
#pragma once

#include "languages/files/source.hpp"

namespace bullpen::languages {

/// The source as GCC needs it, if it is a program that shows any of Visual Studio's habits. It is
/// to be compiled with visual_studio_flags(). `sdk_headers` has our stand-ins under windows/.
std::optional<Source> adapted_from_visual_studio(const Source& source, const FileMap& sdk_headers);

std::vector<std::string> visual_studio_flags(PluginKind language, const fs::path& sdk);

} // namespace bullpen::languages
