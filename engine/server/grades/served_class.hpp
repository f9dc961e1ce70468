// Gives `grade` the submissions in a server's folder. The server may be running meanwhile.
#pragma once

#include "course/term/class_list.hpp"
#include "server/grades/students_work.hpp"
#include "server/storage/class_folder.hpp"

namespace bullpen::server {

/// Copies the files that count to `out`, which is the folder for the grades.
course::ServedClass served_class(const ClassWork& work, ClassStore& store, const fs::path& out);

/// For the command. `request.submissions` is the server's folder, whose adjustments are imported
/// first. Throws UsageError if the folder is another assignment's.
void add_served_class(course::GradeRequest& request, const course::Assignment& assignment,
                      const fs::path& out);

} // namespace bullpen::server
