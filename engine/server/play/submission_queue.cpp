#include "server/play/submission_queue.hpp"

#include "server/play/leaderboard_games.hpp"
#include "server/play/play_submission.hpp"
#include "support/cancellation.hpp"

namespace bullpen::server {

SubmissionQueue::SubmissionQueue(int threads, const InstallPaths& paths, fs::path scratch,
                                 FindAssignment find, JobQueue::Report report)
    : threads_(threads), scratch_(std::move(scratch)), find_(std::move(find)),
      builder_(paths, sandbox::protection_for(sandbox::SandboxMode::required)),
      queue_(threads, std::move(report)) {}

void SubmissionQueue::play_if_needed(const ServedAssignment& served, const Team& team,
                                     const StoredSubmission& submission, bool is_waiting) {
    if (submission.is_cancelled || submission.assignment_hash == served.ranked.hash) {
        return;
    }
    const bool is_background = !is_waiting && !submission.summary.empty();
    const std::scoped_lock lock(mutex_);
    std::shared_ptr<Run>& run = runs_[submission.id];
    if (run && (is_background || run->job.owner > 0 || !queue_.remove(run->job))) {
        return;
    }
    run = std::make_shared<Run>();
    const std::int64_t owner = team.number() + (team.group.empty() ? 0 : first_group_owner);
    // The background has an owner for each thread, so that it can use an idle machine in full.
    run->job = {is_background ? -1 - (submission.id % threads_) : owner, ++jobs_added_};
    queue_.add(run->job, [this, assignment = served.store.number(), id = submission.id, run] {
        play(assignment, id, run);
    });
}

void SubmissionQueue::play(AssignmentNumber assignment, SubmissionId id,
                           const std::shared_ptr<Run>& run) {
    std::unique_lock lock(mutex_);
    run->started = current_time();
    last_started_[run->job.owner] = id;
    lock.unlock();
    try {
        const CancellableWork cancellable(run->stop.get_token());
        // The assignment may be edited meanwhile, or the same files played for another submission.
        while (const std::shared_ptr<ServedAssignment> served = find_(assignment)) {
            throw_if_cancelled();
            const StoredSubmission submission = served->store.submission(id).value();
            if (submission.assignment_hash == served->ranked.hash) {
                served->leaderboard.update_all_with(submission.files_hash);
                break;
            }
            const StoredResult result = play_for_feedback_and_rank(
                served->store.whole().files(submission.files_hash), served->students,
                served->ranked, builder_, scratch_, [&](double share) { run->progress = share; });
            if (const auto now = find_(assignment);
                now && now->ranked.hash == result.assignment_hash) {
                served->store.save(submission.files_hash, result);
            }
        }
    } catch (const Cancelled&) {
        return;
    }
    lock.lock();
    if (const auto own = runs_.find(id); own != runs_.end() && own->second == run) {
        runs_.erase(own);
    }
}

void SubmissionQueue::play_baselines(const std::shared_ptr<ServedAssignment>& served) {
    const std::scoped_lock lock(mutex_);
    // They share one owner, so they too wait their turn. A replaced assignment needs none of them.
    const auto add = [&](std::int64_t number, const std::function<void(ServedAssignment&)>& work) {
        queue_.add({0, number}, [work, wanted = std::weak_ptr(served)] {
            if (const std::shared_ptr<ServedAssignment> still = wanted.lock()) {
                work(*still);
            }
        });
    };
    for (const config::Entry& entry : served->assignment.config.entries) {
        add(++jobs_added_, [this, &entry](ServedAssignment& own) {
            own.leaderboard.add_baseline(entry.name,
                                         play_baseline(entry, own.ranked, builder_, scratch_));
        });
    }
    add(-++jobs_added_,
        [this](ServedAssignment& own) { prepare_cache(own.students, builder_, scratch_); });
}

void SubmissionQueue::cancel(SubmissionId id) {
    const std::scoped_lock lock(mutex_);
    if (const auto found = runs_.extract(id)) {
        found.mapped()->stop.request_stop();
        queue_.remove(found.mapped()->job);
    }
}

std::optional<RunState> SubmissionQueue::state_of(SubmissionId id) const {
    const std::scoped_lock lock(mutex_);
    const auto job_of = [&](SubmissionId submission) {
        const auto found = runs_.find(submission);
        return found == runs_.end() ? std::nullopt : queue_.state_of(found->second->job);
    };
    const std::optional<JobState> job = job_of(id);
    if (!job) {
        return std::nullopt;
    }
    RunState state{.is_running = job->is_running, .is_delayed = !job->failure.empty()};
    if (job->is_running) {
        const Run& run = *runs_.at(id);
        state.progress = run.progress;
        state.playing_for =
            run.started == Instant() ? std::chrono::seconds() : current_time() - run.started;
        return state;
    }
    state.students_ahead = queue_.owners_before(job->name.owner);
    if (const auto last = last_started_.find(job->name.owner);
        job->name.owner > 0 && last != last_started_.end() &&
        job_of(last->second).value_or(JobState()).is_running) {
        state.held_up_by = last->second;
    }
    return state;
}

} // namespace bullpen::server
