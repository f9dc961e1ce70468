// The files that the teacher gave with `grade --only` in place of a student's own. The database has
// them, so they count wherever the grades are written.
#pragma once

#include "course/submissions/submission.hpp"
#include "server/storage/class_store.hpp"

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

/// The last one that the teacher gave, even if the student's work has changed since.
std::optional<Replacement> replacement_of(StudentNumber student, ClassStore& store);
/// Whether the teacher ever gave one, or went back to the student's own work.
bool has_decided_on_replacement(StudentNumber student, ClassStore& store);
void set_replacement(StudentNumber student, const std::optional<Replacement>& replacement,
                     ClassStore& store);

} // namespace bullpen::server
