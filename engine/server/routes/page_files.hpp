// The files of server/page, which page/embed.cmake builds into the program.
#pragma once

#include <string_view>

namespace bullpen::server::page_files {

extern const std::string_view html;
extern const std::string_view icon;
extern const std::string_view style;
extern const std::string_view scripts;
extern const std::string_view libraries; ///< CodeMirror, its modes and the QR code generator

} // namespace bullpen::server::page_files
