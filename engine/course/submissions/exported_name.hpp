// Reads the names that Canvas and Moodle give to the files that they export.
#pragma once

#include "course/students/identity.hpp"

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace bullpen::course {

struct ExportedName {
    NameOrigin origin = NameOrigin::canvas;
    std::string student{};
    std::string id{}; ///< empty if the export hides it
    bool late = false;
    std::string upload{};     ///< Canvas's number for the file; a later upload has a higher one
    std::string file{};       ///< the rest of the name; empty for one of Moodle's folders
    bool id_in_doubt = false; ///< the name may only look like Canvas's
};

/// Reads one part of a path. It looks only at the form of the name, and not at other files.
std::optional<ExportedName> read_exported_name(std::string_view name);

/// Whether it is the name of the account with which a teacher sees Canvas as a student does.
bool is_test_student(const std::string& name);

/// Removes the suffix that Canvas adds when a student uses a name again: a-2.py becomes a.py.
std::string original_name(const std::string& file);

/// The key is the whole name of a file or folder at the top of the export.
using ExportedNames = std::map<std::string, ExportedName>;

/// Removes the names that only look like Canvas's, such as hw_1_1001_main.py, by comparing them
/// with each other. It also sets `id_in_doubt`, and adds warnings for the teacher.
void drop_canvas_lookalikes(ExportedNames& names, std::vector<std::string>& warnings);

} // namespace bullpen::course
