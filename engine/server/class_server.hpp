// The parts of a running server. The routes use them, and they know nothing of the routes.
#pragma once

#include "server/classroom/course_file.hpp"
#include "server/classroom/open_contest.hpp"
#include "server/classroom/roster.hpp"
#include "server/play/submission_queue.hpp"
#include "tournament/log.hpp"

namespace bullpen::server {

struct ServerSetup {
    fs::path course_file; ///< a course, or one assignment
    fs::path roster_file; ///< may be empty
    int places = 0;       ///< for players who join by a link
    ClassFolder folder;
    std::string address; ///< at which people reach the server; it ends with a slash
    InstallPaths paths;
    int jobs = 1;
    tournament::Log::Tell tell; ///< gets the messages that the teacher should see at once
};

/// A course's file, with the config of each of its assignments.
struct LoadedCourse {
    CourseFile file{};
    std::vector<course::Assignment> assignments{};
};

/// Throws UsageError.
LoadedCourse load_course(const fs::path& file, const InstallPaths& paths);

/// Its functions and its parts are safe to use from several threads.
class ClassServer {
public:
    /// Takes up the roster and the course, and begins to play what has no result yet. From then on
    /// it also takes up each edit of the course's files.
    ClassServer(ServerSetup given, const LoadedCourse& loaded, std::optional<RosterFile> roster);

    /// The course as it is now. An edit makes a new one, and leaves this one as it is.
    std::shared_ptr<const ServedCourse> served() const;
    /// Why the last edit is not in use, or else empty text.
    std::string edit_refusal() const;

    /// Call this when another of the student's submissions may count.
    void recount(AssignmentNumber assignment, StudentNumber student);
    /// Call this when people, their names or their groups have changed.
    void take_up_people();
    /// Takes up any edit first. Does nothing if the grading is running already.
    void start_grading(AssignmentNumber assignment);

    // A new roster takes effect only when the teacher confirms it. These throw UsageError for a
    // wrong roster.
    void propose_roster(RosterFile roster);
    /// The uploaded roster, or else the roster's file if that was edited.
    std::optional<RosterPlan> proposed_roster();
    bool has_proposed_roster();
    /// Returns false, and changes nothing, unless the proposal still has this id.
    bool confirm_roster(const std::string& id, const std::string& author);
    void discard_proposed_roster();

    /// These two never throw, because a full disk must not stop the server.
    void note(std::string_view message) const;
    void warn(std::string_view message) const;

    const ServerSetup setup;
    const sandbox::Descriptor folder_lock;
    const tournament::Log log;
    ClassStore store;
    Links links;
    OpenContest contest;
    /// Held while a submission is unpacked and stored. That bounds the memory that zips take, and
    /// keeps two requests from passing the daily limit together.
    std::mutex submitting;

private:
    // class_server.cpp has the course, and roster_changes.cpp has the roster.
    std::shared_ptr<ServedCourse> prepare(const LoadedCourse& loaded);
    void publish(const std::shared_ptr<const ServedCourse>& prepared);
    bool take_up_edits();
    void watch_files(const std::stop_token& stop);
    std::string stamps() const;
    void recount_all(ServedAssignment& assignment);
    void warn_about(const ServedAssignment& assignment, const std::string& message) const;

    void take_up_roster_file(RosterFile roster);
    void give_aliases_and_groups(const ServedCourse& current);
    bool has_roster_file_changed();

    std::recursive_mutex changing_; ///< held while the course or the roster is changed
    std::optional<RosterFile> uploaded_roster_;
    mutable std::mutex served_mutex_; ///< for the two below
    std::shared_ptr<const ServedCourse> served_ = std::make_shared<ServedCourse>();
    std::string edit_refusal_;

public:
    // These are last, so that their threads end before the others are destroyed.
    SubmissionQueue queue;

private:
    std::jthread watcher_;
};

} // namespace bullpen::server
