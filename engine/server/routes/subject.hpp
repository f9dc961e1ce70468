// Finds the assignment, the student or the submission that a request is about. What the caller may
// not see gets the same answer as what doesn't exist.
#pragma once

#include "server/routes/route.hpp"

namespace bullpen::server {

/// Only the staff know of an assignment before it opens.
bool may_see(const Caller& caller, const ServedAssignment& assignment);

/// Fills in the call's assignment and student. Throws HttpError.
void find_subject(Call& call, About about);

/// Reads {"id": 7}, which must be one of the team's, or {"id": null}. Throws HttpError.
std::optional<SubmissionId> submission_in_body(const Call& call, const Team& team);

} // namespace bullpen::server
