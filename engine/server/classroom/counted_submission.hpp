// Which of a student's submissions counts. The pages and `grade` both ask here.
#pragma once

#include "course/rubric/assignment.hpp"
#include "server/storage/class_store.hpp"

namespace bullpen::server {

Instant current_time();

/// An extension can only make a deadline later.
std::optional<Instant> deadline_for(const StoredStudent& student, const course::LatePolicy& policy);

/// A contest has no late penalty, so its deadline closes it.
bool is_too_late(Instant time, const StoredStudent& student, const course::Assignment& assignment);

/// It is the one that the student chose, or else the latest that was on time, or else the latest.
/// In a contest, a late one never counts. The submissions are the student's, with the oldest first.
/// Returns null if none counts.
const StoredSubmission* counted_submission(const StoredStudent& student,
                                           const std::vector<StoredSubmission>& submissions,
                                           const course::Assignment& assignment);

} // namespace bullpen::server
