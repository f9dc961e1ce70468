// A team's submissions, as both its members and the staff see them.
#pragma once

#include "server/play/submission_queue.hpp"

namespace bullpen::server {

/// Has its time, its status and, once it is done, its score. The lateness is that of `member`.
Json submission_json(const SubmissionQueue& queue, const ServedAssignment& served, const Team& team,
                     StudentNumber member, const StoredSubmission& submission);

/// Lists the submissions, and says which one counts and when the work is due. It has no name but
/// those of the group's members.
Json work_json(const SubmissionQueue& queue, ServedAssignment& served, const StudentsWork& work);

/// A time for scripts, such as "2027-03-01T22:59:00Z", or null.
Json time_json(std::optional<Instant> time);

} // namespace bullpen::server
