// Checks a strategy against an assignment. `bullpen check` and the class server both do only this.
#pragma once

#include "author/check/check.hpp"
#include "course/feedback/student_feedback.hpp"

namespace bullpen::course {

struct AssignmentCheck {
    author::CheckResult check{}; ///< of the first trial
    Grade grade{};
    Feedback feedback{}; ///< for the command line and the editor
    bool failed = false; ///< it has a fault, or a public criterion has unsolved games
};

/// It shows the games of every trial, so its reader must be allowed to have the config. Each trial
/// is played once, and its matches are stored in `folder`.
AssignmentCheck check_against(const Assignment& assignment, const config::Entry& entry,
                              languages::Builder& builder, const fs::path& folder,
                              const author::Progress& progress, const author::Warn& warn);

} // namespace bullpen::course
