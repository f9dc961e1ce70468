// Finds out when each student handed in their work, and when it was due.
#pragma once

#include "course/term/class_members.hpp"

namespace bullpen::course {

/// Gives the members the times, deadlines and notes from Moodle's worksheet.
void apply_moodle_records(ClassMembers& members, const std::vector<EnrolledStudent>& enrolled,
                          const tournament::Log& log);

/// Throws UsageError if a student's files are newer than a gradebook that was kept from the last
/// run.
void require_current_times(const std::vector<Student>& students, const LatePolicy& policy);

/// Marks the work that may be late, but has no time. If no work has a time, it throws UsageError,
/// unless the teacher lists the late work in the adjustments.
void mark_unknown_times(std::vector<Student>& students, const LatePolicy& policy,
                        bool lists_late_work);

} // namespace bullpen::course
