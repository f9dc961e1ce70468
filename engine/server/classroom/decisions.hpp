// A decision about a student is stored together with who made it and when.
#pragma once

#include "server/classroom/team.hpp"

namespace bullpen::server {

/// Adds a line to the history for each difference in the extension or the adjustment.
void record_changes(const StoredStudent& before, const StoredStudent& after,
                    const std::string& author, const course::Assignment& assignment,
                    const AssignmentStore& store);

/// Changes a student's extension or adjustment, and records that.
void decide(StudentNumber student, const std::string& author, const course::Assignment& assignment,
            const AssignmentStore& store, const std::function<void(StoredStudent&)>& edit);

/// Makes one of the team's submissions count, even a cancelled one. Without one, the usual counts.
void choose_submission(const Team& team, std::optional<SubmissionId> id, const std::string& author,
                       const course::Assignment& assignment, const AssignmentStore& store);

/// These two are about the students for whom `is_shown` holds. The first is what counts now, as a
/// file that could be imported. The second is the history.
using PersonFilter = std::function<bool(const Person&)>;
std::string adjustments_csv(const AssignmentStore& store, const course::TimeZone& zone,
                            const PersonFilter& is_shown);
std::string decisions_csv(const AssignmentStore& store, const course::TimeZone& zone,
                          const PersonFilter& is_shown);

} // namespace bullpen::server
