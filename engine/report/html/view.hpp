// Fills in the page's template. page/embed.cmake builds the files of page/ into the program.
#pragma once

#include "report/html/replays.hpp"

namespace bullpen::report {

namespace page_assets {
extern const std::string_view layout; ///< This Mustache template doesn't close <body>.
extern const std::string_view style;
extern const std::string_view scripts;
extern const std::string_view chart_library; ///< This is Chart.js, with its licence.
} // namespace page_assets

/// Returns the part of the page that can be read without scripts, with `data` for the scripts.
std::string render_view(const standings::Results& results, const std::vector<Replays>& rounds,
                        const std::string& data, std::string_view first_section);

} // namespace bullpen::report
