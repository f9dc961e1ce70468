// Plays the submissions and the baselines of all the assignments. Each team has one turn in the
// queue, however many assignments their submissions are for.
#pragma once

#include "languages/builder.hpp"
#include "server/play/job_queue.hpp"
#include "server/served_assignment.hpp"

namespace bullpen::server {

/// Of a submission that is in the queue.
struct RunState {
    bool is_running = false;
    bool is_delayed = false; ///< by a fault of the machine
    double progress = 0;     ///< the share of the first trial's games that have ended
    std::chrono::seconds playing_for{};
    std::size_t students_ahead = 0;
    std::optional<SubmissionId> held_up_by{}; ///< a run of the same team that is playing
};

/// Safe to use from several threads.
class SubmissionQueue {
public:
    /// Gives the version of an assignment that is served now, or null.
    using FindAssignment = std::function<std::shared_ptr<ServedAssignment>(AssignmentNumber)>;

    SubmissionQueue(int threads, const InstallPaths& paths, fs::path scratch, FindAssignment find,
                    JobQueue::Report report);

    /// Does nothing if the submission has a result under today's assignment. One that has an older
    /// result is played in the background, and so never delays a new run by more than one turn,
    /// unless someone `is_waiting` for it.
    void play_if_needed(const ServedAssignment& served, const Team& team,
                        const StoredSubmission& submission, bool is_waiting = false);
    void play_baselines(const std::shared_ptr<ServedAssignment>& served);
    /// Takes it out of the queue, or ends its games.
    void cancel(SubmissionId id);

    std::optional<RunState> state_of(SubmissionId id) const;
    /// A group has its own turn, so that it never waits for a run that only one member can cancel.
    static constexpr std::int64_t first_group_owner = std::int64_t{1} << 32;
    /// An owner above 0 is a team's number, plus `first_group_owner` for a group. The other jobs
    /// are the server's own.
    std::vector<JobState> jobs() const { return queue_.states(); }

private:
    struct Run {
        JobName job{};
        std::stop_source stop{};
        std::atomic<double> progress = 0;
        Instant started{};
    };

    void play(AssignmentNumber assignment, SubmissionId id, const std::shared_ptr<Run>& run);

    int threads_;
    fs::path scratch_;
    FindAssignment find_;
    languages::Builder builder_;
    mutable std::mutex mutex_;
    std::map<SubmissionId, std::shared_ptr<Run>> runs_;
    std::map<std::int64_t, SubmissionId> last_started_; ///< by owner
    std::int64_t jobs_added_ = 0;
    JobQueue queue_; ///< It is last, so that its threads end before the others are destroyed.
};

} // namespace bullpen::server
