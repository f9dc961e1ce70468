// Finds the work that counted at a student's deadline, for a class that has no server.
#pragma once

#include "course/term/class_list.hpp"

namespace bullpen::course {

/// `downloaded` is the student's own submission, even if --only has replaced its files. A download
/// has only the latest work, so if that is late, this returns what an earlier run found.
WorkAtDeadline find_work_at_deadline(const Student& student, const Submission& downloaded,
                                     const LatePolicy& policy);

/// Throws UsageError if the files of such work have been deleted.
void require_work_at_deadline(const std::vector<Student>& students);

} // namespace bullpen::course
