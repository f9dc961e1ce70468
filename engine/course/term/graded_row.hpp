// Turns what a student earned into their row of the grades.
#pragma once

#include "course/term/class_list.hpp"

namespace bullpen::course {

struct PendingReason {
    std::string_view cause;
    std::string_view remedy;
};

/// Tells the teacher why a student has no score yet.
PendingReason why_pending(Pending pending, FilesDoubt doubt);

/// The row has all but the summary of the feedback.
GradeRow graded_row(const Assignment& assignment, const Student& student, const Grade& grade,
                    const std::vector<NearTwins>& near_twins);

} // namespace bullpen::course
