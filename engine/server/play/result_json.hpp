// The three parts of a stored result. docs/routes.md lists the fields that scripts can rely on.
#pragma once

#include "course/feedback/check_feedback.hpp"
#include "support/json.hpp"

namespace bullpen::server {

/// The score, the mean, and one line about any fault.
Json summary_json(const course::Assignment& assignment, const course::AssignmentCheck& checked);

/// The feedback, the criteria, the lengths of the games, games to step through, and mistakes.
Json details_json(const course::AssignmentCheck& checked);

/// As much of a grade as ranking needs.
Json figures_json(const course::Grade& grade);
course::Grade grade_from_figures(const Json& figures);

} // namespace bullpen::server
