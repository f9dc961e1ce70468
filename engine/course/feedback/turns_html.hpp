// Shows the games that stand in a feedback's text.
#pragma once

#include "author/check/feedback.hpp"

#include <string>

namespace bullpen::course {

/// Escapes the part's body for HTML. In each of its turns, a guess with marks becomes a row of
/// tiles, and any other word keeps its own direction of writing.
std::string html_with_turns(const author::FeedbackPart& part);

} // namespace bullpen::course
