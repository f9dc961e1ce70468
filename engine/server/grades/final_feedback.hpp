// The full feedback, with the hidden criteria. The database has two versions for each student: the
// one from the last grading, and the one that the teacher released. Each is stored with its basis,
// which is a hash of all that decided it, and is shown only while that is still the basis.
#pragma once

#include "server/grades/students_work.hpp"

namespace bullpen::server {

/// Safe to use from several threads.
class FinalFeedback {
public:
    /// `grades` is the folder that the class is graded into.
    FinalFeedback(const course::Assignment& assignment, const AssignmentStore& store,
                  fs::path grades);

    std::string basis_of(const StudentsWork& work) const;

    /// Stores the feedback that a grading of this work has just written. No student sees it yet.
    void collect(const ClassWork& work);
    /// For a class whose last grading is only in the folder. It stores the feedback of those whose
    /// grade is still right, and keeps a release. `names` are those in that grading, by number.
    void collect_earlier(const std::map<StudentNumber, std::string>& names);

    /// Returns empty text if the student has no such feedback, or if it no longer holds.
    std::string text_for(const StudentsWork& work, FeedbackStage stage);

    /// Whether the teacher has released any grading, and hasn't taken that back.
    bool is_released();
    /// Releases the last grading.
    void release();
    void take_back();

    /// The number of students whose released feedback no longer holds.
    std::size_t count_withdrawn(const ClassWork& work);
    /// The number of students for whom a release of the last grading would change something.
    std::size_t count_unreleased();

private:
    void add_file(std::vector<StoredFeedback>& all, const StudentsWork& work,
                  const std::string& name) const;

    const course::Assignment& assignment_;
    AssignmentStore store_;
    fs::path grades_;
    std::string rubric_hash_;
};

} // namespace bullpen::server
