// The parts of a running server that each assignment has for itself. When its files are edited, a
// new ServedAssignment takes the place of the old, which lives on until nothing uses it.
#pragma once

#include "server/grades/background_grading.hpp"
#include "server/play/live_leaderboard.hpp"

namespace bullpen::server {

/// Hashes the contents of all the files that the server reads for an assignment.
std::string version_of(const config::Config& config);

/// Its functions and its parts are safe to use from several threads.
class ServedAssignment {
public:
    /// Throws UsageError for a wrong handout or starter.
    ServedAssignment(const StoredAssignment& stored, const course::Assignment& given,
                     ClassStore& whole, const GradingSetup& setup,
                     AdjustmentsFile::Listener after_import);

    /// Whether students may know of it.
    bool is_open() const;
    /// Throws std::bad_optional_access if there is no such student.
    Team team_of(StudentNumber student) const;
    ClassWork work() const { return read_class_work(store, assignment); }

    /// Whether the release keeps students from submitting, although the deadline is still to come.
    bool is_closed_before_deadline();
    /// Whether the release includes the team, which then can't change its work any more. It is left
    /// out while the extension of any member is running.
    bool is_released_to(const Team& team);
    /// Tells the team why it can't change its work at this time, if it can't.
    std::optional<std::string> why_closed(const Team& team, Instant time);

    /// What the teacher should be told when the server takes it up.
    std::vector<std::string> warnings();
    /// Returns a warning if its scores can't be filled into the roster.
    std::optional<std::string> gradebook_warning() const;

    const std::string name; ///< for the routes
    const std::string version;
    const AssignmentStore store;
    const AssignmentFolder folder;
    const TemporaryFolder scratch;
    const course::Assignment assignment; ///< the teacher's, with the seed of the class
    const StudentsAssignment students;
    const StudentsAssignment ranked;           ///< Each stored result has the hash of this one.
    const std::vector<fs::path> watched_files; ///< An edit changes the stamp of one of these.
    LiveLeaderboard leaderboard;
    AdjustmentsFile adjustments;
    FinalFeedback feedback;
    BackgroundGrading grading;
};

struct ServedCourse {
    std::optional<std::string> title{}; ///< none for an assignment that is served alone
    std::vector<std::shared_ptr<ServedAssignment>> assignments{};

    std::string shown_title() const {
        return title.value_or(assignments.front()->assignment.title());
    }
    /// Returns null if the course doesn't have it any more.
    std::shared_ptr<ServedAssignment> find(AssignmentNumber number) const;
};

} // namespace bullpen::server
