// Gives `grade` the submissions in a server's folder. The server may be running meanwhile.
#pragma once

#include "course/term/class_list.hpp"
#include "server/grades/students_work.hpp"
#include "server/storage/class_folder.hpp"

namespace bullpen::server {

/// Copies the files that count to `out`, which is the folder for the grades.
course::ServedClass served_class(const ClassWork& work, const AssignmentStore& store,
                                 const fs::path& out);

/// An earlier release kept the files given with --only in the folder of grades alone. This copies
/// them to the database, unless that has a later decision.
void take_up_earlier_replacements(const fs::path& out, const AssignmentStore& store,
                                  const course::Assignment& assignment);

/// One assignment of a served class, as the command `grade` uses it.
class ServedWork {
public:
    /// Throws UsageError if the folder is another assignment's.
    ServedWork(const fs::path& class_folder, const course::Assignment& assignment);

    /// It is empty unless the assignment is in a course.
    const std::string& name() const { return stored_.name; }

    /// Imports the adjustments, and gives the request the work and the assignment its seed. With
    /// --only, `new_files` may replace the student's own.
    void prepare(course::GradeRequest& request, const fs::path& new_files,
                 course::Assignment& assignment, const fs::path& out);
    /// Call this when the grading has succeeded, so that a refused command changes nothing.
    void record_decision() const;

private:
    void replace_work(ClassWork& work, course::GradeRequest request, const fs::path& new_files,
                      const course::Assignment& assignment, const fs::path& out);

    ClassFolder class_folder_;
    ClassStore class_store_;
    StoredAssignment stored_;
    AssignmentStore store_;
    std::optional<StudentsWork> decided_; ///< the work of the student whom --only names
};

} // namespace bullpen::server
