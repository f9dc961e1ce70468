// Writes the parts of feedback that one reader may see.
#pragma once

#include "author/check/feedback.hpp"
#include "support/json.hpp"

namespace bullpen::course {

using author::Feedback;
using author::FeedbackPart;
using author::Reader;

std::string feedback_text(const Feedback& feedback, Reader reader);

/// A whole page. Its title comes from the heading.
std::string feedback_html(const Feedback& feedback, Reader reader);

/// docs/hosting.md describes the fields.
Json feedback_json(const Feedback& feedback, Reader reader);

/// The score, the points of each criterion, and the explanations, on one line.
std::string feedback_summary(const Feedback& feedback, Reader reader);

} // namespace bullpen::course
