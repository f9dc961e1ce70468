// The assignment as students may know it. Everything that they see comes from this, and so it can't
// give away a hidden criterion or the secrets that the teacher's seed draws.
#pragma once

#include "course/rubric/assignment.hpp"

namespace bullpen::server {

/// The name under which students download the config, and which the feedback uses for it.
constexpr std::string_view students_config_name = "assignment.toml";

struct EditorLanguage {
    languages::Language language{};
    std::string starter{}; ///< empty if there is none
};

struct StudentsAssignment {
    course::Assignment assignment{};
    std::string config_text{};
    std::string hash{};         ///< of all that can change a submission's result
    std::string handout{};      ///< Markdown; may be empty
    std::string handout_html{}; ///< a general text if the teacher has no handout
    std::vector<EditorLanguage> languages{};
    std::set<std::string> missing_languages{}; ///< these are allowed, but not installed
    std::vector<std::string> warnings{};       ///< for the teacher
};

/// The files beside the config that prepare_for_students() may read.
std::vector<fs::path> handout_and_starters(const fs::path& config_file);

/// Writes the students' copy of the config to `folder`, and reads it from there. It also reads
/// handout.md and files such as starter.py, if they lie beside the teacher's config.
StudentsAssignment prepare_for_students(const course::Assignment& assignment,
                                        const fs::path& folder, const InstallPaths& paths);

} // namespace bullpen::server
