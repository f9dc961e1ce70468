// The CSV file in which a teacher keeps extensions, changed scores and comments.
#pragma once

#include "course/rubric/assignment.hpp"
#include "course/students/student_matcher.hpp"

namespace bullpen::course {

/// What the teacher decided for one student.
struct Adjustment {
    std::optional<double> score{}; ///< replaces the rubric's points and the late penalty
    double add = 0;
    std::optional<Instant> deadline{};
    std::string comment{};
    std::optional<int> days_late{}; ///< replaces what the times would give

    /// The part that says nothing about the quality of the work, so a student may always see it.
    Adjustment on_lateness() const { return {.deadline = deadline, .days_late = days_late}; }
};

struct Adjustments {
    std::map<std::size_t, Adjustment> by_student{}; ///< by their numbers in the StudentMatcher
    std::vector<std::string> warnings{};
    bool has_days_late_column = false;
};

/// Several rows for one student are combined. Throws UsageError, as "FILE:LINE: cause".
Adjustments read_adjustments(const fs::path& file, const Assignment& assignment,
                             const StudentMatcher& students);

} // namespace bullpen::course
