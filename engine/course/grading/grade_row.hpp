// What is kept of a student's grade from one run to the next.
#pragma once

#include "course/adjustments/final_score.hpp"
#include "course/submissions/submission.hpp"

namespace bullpen::course {

struct GradeRow {
    Submission submission{};
    /// Set only for a student of the gradebook who has no submission of their own, but has an
    /// adjustment. They may have handed in nothing, or may be a member of a group.
    std::string gradebook_key{};
    /// Set only if the teacher gave new files with --only. It is the hash of the files that they
    /// replace, or empty if there were none.
    std::optional<std::string> replaced_hash{};
    WorkAtDeadline work_at_deadline{}; ///< It is kept only if the rubric has a criterion of rank.

    FinalScore final_score{};
    std::vector<double> points{}; ///< by criterion
    std::string status{};
    std::string reason{};
    std::string notes{};
    std::string alias{};
    std::string comment{};
    std::string summary{};             ///< one line of feedback, for a gradebook
    std::vector<std::string> faults{}; ///< the kinds of fault that it had

    // These tell a later run why the grade changed.
    std::string rubric_hash{};
    std::string adjustment_hash{};
};

} // namespace bullpen::course
