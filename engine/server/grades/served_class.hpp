// Gives `grade` the submissions in a server's folder. The server may be running meanwhile.
#pragma once

#include "course/term/class_list.hpp"
#include "server/grades/students_work.hpp"
#include "server/storage/class_folder.hpp"

namespace bullpen::server {

/// Copies the files that count to `out`, which is the folder for the grades.
course::ServedClass served_class(const ClassWork& work, ClassStore& store, const fs::path& out);

/// An earlier release kept the files given with --only in the folder of grades alone. This copies
/// them to the database, unless that has a later decision.
void take_up_earlier_replacements(const fs::path& out, ClassStore& store,
                                  const course::Assignment& assignment);

/// What --only decides for a student. Without a replacement, their own work counts again.
struct ReplacementDecision {
    StudentNumber student = 0;
    std::optional<Replacement> replacement{};
};

/// For the command. `request.submissions` is the server's folder, whose adjustments are imported
/// first. With --only, `new_files` may replace the student's own. Throws UsageError if the folder
/// is another assignment's.
std::optional<ReplacementDecision> add_served_class(course::GradeRequest& request,
                                                    const fs::path& new_files,
                                                    const course::Assignment& assignment,
                                                    const fs::path& out);

/// Call this when the grading has succeeded, so that a refused command changes nothing.
void record_decision(const ReplacementDecision& decision, const ClassFolder& folder);

} // namespace bullpen::server
