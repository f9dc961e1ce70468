// Showing the teacher's Markdown in the students' page.
#pragma once

#include <string>
#include <string_view>

namespace bullpen::server {

/// Reads CommonMark, with tables and struck-out text. The result is safe to put in a page: HTML in
/// the text is shown as text, and a link that would run a script leads nowhere.
std::string markdown_to_html(std::string_view markdown);

} // namespace bullpen::server
