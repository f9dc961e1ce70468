// A student's submissions, as both the student and the teacher see them. No name is in these.
#pragma once

#include "server/class_server.hpp"

namespace bullpen::server {

/// Has its time, its status and, once it is done, its score.
Json submission_json(ClassServer& server, const StoredStudent& student,
                     const StoredSubmission& submission);

/// Lists the submissions, and says which one counts and when the work is due.
Json work_json(ClassServer& server, const StoredStudent& student);

/// Whether the release includes the student, who then can't change their work any more. A student
/// whose extension is still running is left out.
bool is_released_to(ClassServer& server, const StoredStudent& student);

/// Tells the student why they can't change their work at this time, if they can't.
std::optional<std::string> why_closed(ClassServer& server, const StoredStudent& student,
                                      Instant time);

/// A time for scripts, such as "2027-03-01T22:59:00Z", or null.
Json time_json(std::optional<Instant> time);

} // namespace bullpen::server
