// Reads the file that `serve` is given. It lists the assignments of a course, or is itself one.
#pragma once

#include "course/rubric/assignment.hpp"

namespace bullpen::server {

struct ListedAssignment {
    std::string name{}; ///< empty if it is served alone
    fs::path config_file{};
};

struct CourseFile {
    std::optional<std::string> title{}; ///< none for an assignment that is served alone
    std::vector<ListedAssignment> assignments{};
};

/// Both throw UsageError, as "FILE:LINE: cause".
CourseFile read_course_file(const fs::path& file);
/// Its students' code is always played in the sandbox.
course::Assignment read_served_assignment(const ListedAssignment& listed,
                                          const InstallPaths& paths);

} // namespace bullpen::server
