// The corrected files that the staff gave in place of a team's own, on a student's page or with
// `grade --only`. The database has them, so they count wherever the grades are written.
#pragma once

#include "course/submissions/submission.hpp"
#include "server/classroom/team.hpp"

namespace bullpen::server {

struct Replacement {
    std::string files_hash{};
    /// It counts only while these files are the student's. It is empty if they had none.
    std::string replaced_hash{};
    std::optional<std::string> flaw{};
    std::vector<std::string> notes{};
    course::FilesDoubt doubt = course::FilesDoubt::none;
};

/// Copies the files from `staging` to the database. They don't count before set_replacement().
Replacement store_files(const course::Submission& given, const fs::path& staging,
                        std::string replaced_hash, ClassStore& store);

/// The last one that was given, even if the student's work has changed since.
std::optional<Replacement> replacement_of(const StoredStudent& student);
/// Without a replacement, the team's own work counts again.
void set_replacement(const Team& team, const std::optional<Replacement>& replacement,
                     const std::string& author, const AssignmentStore& store);

} // namespace bullpen::server
