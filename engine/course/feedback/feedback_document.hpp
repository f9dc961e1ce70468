// A student's whole feedback from `grade`.
#pragma once

#include "course/adjustments/final_score.hpp"
#include "course/feedback/student_feedback.hpp"

namespace bullpen::course {

/// How the second line of the text begins.
constexpr std::string_view feedback_heading = "Feedback for ";

/// It is for the readers before and after the release.
Feedback feedback_document(const Assignment& assignment, const Grade& grade,
                           const Circumstances& circumstances);

} // namespace bullpen::course
