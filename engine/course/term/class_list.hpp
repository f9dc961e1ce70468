// Who is in the class, which files count for each student, and what the teacher decided for them.
#pragma once

#include "course/gradebook/gradebook.hpp"
#include "course/term/grading_state.hpp"
#include "tournament/tournament.hpp"

namespace bullpen::course {

/// A group plays as one entry, under this name and alias, and each member gets a row.
struct ServedGroup {
    std::size_t first_member = 0; ///< an index of the served students
    std::string name{};
    std::string alias{};
};

struct ServedStudent {
    /// The one that counts, with its files and its time. If none counts, it has only the student's
    /// name, identity and alias. A row and its feedback always get this name.
    Submission submission{};
    Adjustment adjustment{};
    WorkAtDeadline work_at_deadline{};
    std::optional<ServedGroup> group{}; ///< only if it has work, which each member then has
};

/// What a class server has collected.
struct ServedClass {
    std::vector<ServedStudent> students{};
    std::vector<std::string> warnings{};
};

/// What the teacher gives to one run of `grade`.
struct GradeRequest {
    fs::path submissions{};
    fs::path gradebook{}; ///< may be empty
    std::optional<std::string> column{};
    fs::path adjustments{}; ///< may be empty; a served class has its own instead
    std::optional<std::string> only{};
    CodePage code_page = CodePage();
    std::optional<ServedClass> served{}; ///< if `submissions` is the folder of a class server
    bool reuses_gradebook = false;       ///< it is the last run's, so it may be out of date

    /// Returns null unless this student of a served class is in a group.
    const ServedGroup* served_group(std::size_t index) const {
        return served && served->students.at(index).group ? &*served->students[index].group
                                                          : nullptr;
    }
    /// The index of the submission that is played for this student.
    std::size_t played_for(std::size_t index) const {
        const ServedGroup* group = served_group(index);
        return group != nullptr ? group->first_member : index;
    }
};

struct Student {
    GradeRow row{}; ///< has only what is known before the games: the submission and its origin
    Circumstances circumstances{};
    std::optional<std::size_t> work{}; ///< an index of the submissions; a group's members share one
    const GradeRow* earlier = nullptr; ///< their row in the last run
    std::vector<std::string> notes{};  ///< for the teacher, from the gradebook
    bool is_never_due = false;         ///< Moodle has no due date for them
    bool keeps_row = false;            ///< --only names another student
};

struct ClassList {
    std::vector<Submission> submissions{};
    /// One for each submission, in order, and then those that have a `gradebook_key`.
    std::vector<Student> students{};
};

/// Reads the submissions, the gradebook and the adjustments, and throws UsageError for a wrong one.
/// The list points into `earlier`.
ClassList read_class_list(const Assignment& assignment, const GradeRequest& request,
                          const GradingState& earlier, const tournament::RunOptions& options,
                          const tournament::Log& log);

} // namespace bullpen::course
