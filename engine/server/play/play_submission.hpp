// Plays one submission under the students' assignment, and says what `bullpen check` would say.
#pragma once

#include "course/grading/grade.hpp"
#include "languages/builder.hpp"
#include "server/classroom/students_assignment.hpp"
#include "server/storage/assignment_store.hpp"

namespace bullpen::server {

/// The result names no student, so it holds for everyone who hands in the same files. This throws
/// if the machine is at fault. It leaves nothing behind in `scratch`.
StoredResult play_submission(const languages::FileMap& files, const StudentsAssignment& students,
                             languages::Builder& builder, const fs::path& scratch,
                             const std::function<void(double)>& progress);

course::Grade play_baseline(const config::Entry& baseline, const StudentsAssignment& students,
                            languages::Builder& builder, const fs::path& scratch);

/// Fills the cache with what the first submission would otherwise have to wait for.
void prepare_cache(const StudentsAssignment& students, languages::Builder& builder,
                   const fs::path& scratch);

} // namespace bullpen::server
