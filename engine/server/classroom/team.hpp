// A team is a group, or a student who works alone. It has the submissions, the deadline and the
// row on the leaderboard. The pages and `grade` both ask here which submission counts.
#pragma once

#include "course/rubric/assignment.hpp"
#include "server/storage/assignment_store.hpp"

namespace bullpen::server {

struct Team {
    std::vector<StoredStudent> members{};        ///< at least one, in the order of their numbers
    std::vector<StoredSubmission> submissions{}; ///< all that a member owns; the oldest is first
    std::string group{};                         ///< empty for a student who works alone

    StudentNumber number() const { return members.front().number; }
    const std::string& alias() const {
        return group.empty() ? members.front().alias : members.front().group_alias;
    }
    const StoredStudent& member(StudentNumber student) const;
    /// Returns null if the team has no such submission.
    const StoredSubmission* submission(SubmissionId id) const;
    bool is_enrolled() const;
    /// The longest that any member has.
    std::optional<Instant> extension() const;
    std::optional<SubmissionId> chosen() const;
    /// The times of its submissions in the 24 hours before `now`. The oldest is first.
    std::vector<Instant> arrivals_in_last_day(Instant now) const;
};

/// Returns nothing if there is no such student.
std::optional<Team> read_team(StudentNumber student, const AssignmentStore& store,
                              const course::Assignment& assignment);
/// In the order of their numbers.
std::vector<Team> read_teams(const AssignmentStore& store, const course::Assignment& assignment);

/// Copies the roster's groups to the assignment. After the deadline or the release it does so only
/// if it never has, so a later roster can't change who shares a grade.
void take_up_groups(const AssignmentStore& store, const course::Assignment& assignment);
/// Whether take_up_groups() would change nothing any more.
bool has_fixed_groups(const AssignmentStore& store, const course::Assignment& assignment);

/// An extension can only make a deadline later.
std::optional<Instant> deadline_for(const Team& team, const course::LatePolicy& policy);

/// A contest has no late penalty, so its deadline closes it.
bool is_too_late(Instant time, const Team& team, const course::Assignment& assignment);

/// The latest that was on time, or else the latest. The group's own work goes before what a member
/// brought from another group. Neither a cancelled submission nor, in a contest, a late one ever
/// counts. Returns null if none counts.
const StoredSubmission* usual_submission(const Team& team, const course::Assignment& assignment);
/// The one that was chosen, or else the usual one.
const StoredSubmission* counted_submission(const Team& team, const course::Assignment& assignment);

} // namespace bullpen::server
