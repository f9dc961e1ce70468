// The times in Moodle's worksheet: when each student handed in, and when their work was due.
#pragma once

#include "course/gradebook/gradebook.hpp"
#include "course/gradebook/roster.hpp"

namespace bullpen::course {

/// Fills in the record of each student, who are in the roster's order. Throws UsageError if a time
/// can't be read, or if Moodle and the policy disagree about a due date or about who was late.
void read_moodle_records(const Sheet& sheet, const Roster& roster, const LatePolicy& policy,
                         std::vector<EnrolledStudent>& students);

/// Moodle skips a row whose grade has changed since the time in it, and uploading feedback files
/// makes a grade with the submission's time. So this writes that time, or the cell's own, in a form
/// that Moodle reads in every language. Returns whether it wrote one.
bool write_time_of_grade(Sheet& sheet, const Roster& roster, const Row& row,
                         const std::optional<TimeZone>& zone);

} // namespace bullpen::course
