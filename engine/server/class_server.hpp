// The parts of a running server. The routes use them, and they know nothing of the routes.
#pragma once

#include "course/gradebook/student_list.hpp"
#include "languages/builder.hpp"
#include "server/classroom/links.hpp"
#include "server/grades/background_grading.hpp"
#include "server/play/job_queue.hpp"
#include "server/play/live_leaderboard.hpp"
#include "tournament/log.hpp"

namespace bullpen::server {

struct ServerSetup {
    course::Assignment assignment; ///< the teacher's, with its hidden criteria
    course::StudentList roster;
    fs::path roster_file;
    ClassFolder folder;
    std::string address; ///< at which people reach the server; it ends with a slash
    InstallPaths paths;
    int jobs = 1;
    tournament::Log::Tell tell; ///< gets the messages that the teacher should see at once
};

/// Its functions and its parts are safe to use from several threads.
class ClassServer {
public:
    /// Takes up the roster and the assignment, and begins to play what has no result yet.
    explicit ClassServer(ServerSetup given);

    /// Queues the submission, unless it has a result under today's assignment.
    void play_if_needed(const StoredSubmission& submission);
    /// Call this when another of the student's submissions may count.
    void recount(StudentNumber student);

    /// Whether the release keeps students from submitting, although the deadline is still to come.
    bool is_closed_before_deadline();

    /// These two never throw, because a full disk must not stop the server.
    void note(std::string_view message) const;
    void warn(std::string_view message) const;

    const ServerSetup setup;
    const sandbox::Descriptor folder_lock;
    const tournament::Log log;
    ClassStore store;
    const course::Assignment graded_assignment; ///< the teacher's, with the seed of the class
    const StudentsAssignment students_assignment;
    const StudentsAssignment ranked_assignment; ///< Each stored result has the hash of this one.
    Links links;
    LiveLeaderboard leaderboard;
    AdjustmentsFile adjustments;
    FinalFeedback feedback;
    BackgroundGrading grading;
    languages::Builder builder;
    /// Held while a submission is unpacked and stored. That bounds the memory that zips take, and
    /// keeps two requests from passing the daily limit together.
    std::mutex submitting;
    JobQueue queue; ///< It is last, so that its threads end before the others are destroyed.

private:
    void take_up_roster();
    void after_import(const std::string& refusal);
    void warn_about_release();
    void queue_unplayed();
    void queue_baselines();
};

} // namespace bullpen::server
