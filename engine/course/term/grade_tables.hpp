// The grades as the teacher reads them.
#pragma once

#include "course/term/grading_state.hpp"

namespace bullpen::course {

/// Returns a table for the terminal, with a line for each of these rows.
std::string grades_table(std::span<const GradeRow> rows, double max_score);

/// A contest has no scores, so this lists its ranking, with the names behind the aliases.
std::string ranking_table(const Assignment& assignment, const std::vector<Grade>& grades);

std::string grades_csv(const GradingState& state);

/// Lists each score that differs from the earlier one, and says why.
std::string changed_grades(const GradingState& earlier, const GradingState& now);

} // namespace bullpen::course
