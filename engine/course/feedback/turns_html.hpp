// Shows the games that stand in a feedback's text.
#pragma once

#include <string>
#include <string_view>

namespace bullpen::course {

/// Escapes the text for HTML. In each line that `report::turn_line` wrote, a guess with marks
/// becomes a row of tiles, and any other word keeps its own direction of writing.
std::string html_with_turns(std::string_view text);

} // namespace bullpen::course
