// Reads who is in a class, from a Canvas gradebook, a Moodle worksheet or a plain list.
#pragma once

#include "course/students/identity.hpp"
#include "support/files.hpp"

namespace bullpen::course {

struct StudentList {
    NameOrigin origin = NameOrigin::plain; ///< plain, unless the file is a gradebook
    /// Each has a name. Ids are distinct, and so are the names of those who have no id.
    std::vector<Identity> students{};
};

/// A plain list has a column `student`, and may have a column `id`. Throws UsageError.
StudentList read_student_list(const fs::path& file);

} // namespace bullpen::course
