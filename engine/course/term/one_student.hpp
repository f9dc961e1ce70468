// For `grade --only`: finds the student and their new files, and checks that nobody else's grade
// would change.
#pragma once

#include "course/term/class_members.hpp"

namespace bullpen::course {

struct NewFiles {
    std::size_t index = 0; ///< of the submissions, or their number for a new one
    Submission submission{};
};

/// `place` may be the whole class again, or the student's own file, folder or zip. If it is empty,
/// the student keeps their files. Throws UsageError unless `request.only` names exactly one
/// student.
NewFiles find_new_files(const Assignment& assignment, const GradeRequest& request,
                        const fs::path& place, const std::vector<Submission>& submissions,
                        const ClassMembers& members, const fs::path& staging);

/// Throws UsageError if a student who keeps their row would get another grade in a whole run.
void require_current_rows(const Assignment& assignment, const ClassList& list,
                          const GradingState& earlier);

} // namespace bullpen::course
