// Reads who is in a class, from a Canvas gradebook, a Moodle worksheet or a plain list.
#pragma once

#include "course/students/identity.hpp"
#include "support/files.hpp"

#include <array>

namespace bullpen::course {

/// A class's database has these numbers.
enum class Role : std::uint8_t { student = 0, assistant = 1, teacher = 2 };
constexpr std::array<std::string_view, 3> role_names{"student", "assistant", "teacher"};

/// What a roster says about a person besides who they are.
struct RosterDetails {
    Role role = Role::student;
    std::string group{};
    std::string section{};
    std::vector<std::string> cells{}; ///< one for each of the list's headings
};

struct StudentList {
    NameOrigin origin = NameOrigin::plain; ///< plain, unless the file is a gradebook
    /// Each has a name. Ids are distinct, and so are the names of those who have no id.
    std::vector<Identity> students{};
    std::vector<RosterDetails> details{}; ///< in the same order
    std::vector<std::string> headings{};
};

/// A plain list has a column `student`, and may have a column `id`. Throws UsageError.
StudentList read_student_list(const fs::path& file);

} // namespace bullpen::course
