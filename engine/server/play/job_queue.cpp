#include "server/play/job_queue.hpp"

#include <algorithm>

namespace bullpen::server {

JobQueue::JobQueue(int threads, Report report, std::chrono::milliseconds first_pause)
    : report_(std::move(report)), first_pause_(first_pause) {
    for (int thread = 0; thread < threads; ++thread) {
        threads_.emplace_back([this](const std::stop_token& stop) { serve(stop); });
    }
}

void JobQueue::add(JobName name, Work work) {
    const std::scoped_lock lock(mutex_);
    if (!has_job_of(name.owner)) {
        line_.push_back(name.owner);
    }
    jobs_.try_emplace(name, Job{{name}, std::move(work), first_pause_});
    changed_.notify_one();
}

bool JobQueue::remove(JobName name) {
    const std::scoped_lock lock(mutex_);
    const auto found = jobs_.find(name);
    if (found == jobs_.end() || found->second.state.is_running) {
        return false;
    }
    jobs_.erase(found);
    if (!has_job_of(name.owner)) {
        std::erase(line_, name.owner);
    }
    return true;
}

std::optional<JobState> JobQueue::state_of(JobName name) const {
    const std::scoped_lock lock(mutex_);
    const auto found = jobs_.find(name);
    return found == jobs_.end() ? std::nullopt : std::optional(found->second.state);
}

std::size_t JobQueue::owners_before(std::int64_t owner) const {
    const std::scoped_lock lock(mutex_);
    return std::ranges::find(line_, owner) - line_.begin();
}

std::vector<JobState> JobQueue::states() const {
    const std::scoped_lock lock(mutex_);
    std::vector<JobState> all;
    all.reserve(jobs_.size());
    for (const auto& [name, job] : jobs_) {
        all.push_back(job.state);
    }
    return all;
}

bool JobQueue::has_job_of(std::int64_t owner) const {
    const auto newest = jobs_.lower_bound(JobName{owner, INT64_MAX});
    return newest != jobs_.end() && newest->first.owner == owner;
}

JobQueue::Job* JobQueue::take_next() {
    const Clock::time_point now = Clock::now();
    for (auto owner = line_.begin(); owner != line_.end(); ++owner) {
        for (auto job = jobs_.lower_bound(JobName{*owner, INT64_MAX});
             job != jobs_.end() && job->first.owner == *owner; ++job) {
            if (job->second.not_before <= now) {
                line_.erase(owner);
                job->second.state.is_running = true;
                return &job->second;
            }
        }
    }
    return nullptr;
}

void JobQueue::finish(Job& job, const std::optional<std::string>& failure) {
    constexpr std::chrono::milliseconds longest_pause = std::chrono::minutes(1);
    const JobName name = job.state.name;
    if (failure) {
        job.state = {name, false, *failure};
        job.not_before = Clock::now() + job.pause;
        job.pause = std::min(2 * job.pause, longest_pause);
    } else {
        jobs_.erase(name);
    }
    if (has_job_of(name.owner)) {
        line_.push_back(name.owner);
        changed_.notify_one();
    }
}

void JobQueue::serve(const std::stop_token& stop) {
    std::unique_lock lock(mutex_);
    while (!stop.stop_requested()) {
        Job* job = nullptr;
        // Nobody announces the end of a pause, so this also wakes by itself.
        if (!changed_.wait_for(lock, stop, first_pause_ / 2,
                               [&] { return (job = take_next()) != nullptr; })) {
            continue;
        }
        const std::string earlier_failure = job->state.failure;
        std::optional<std::string> failure;
        lock.unlock();
        try {
            job->work();
        } catch (const std::exception& error) {
            failure = error.what();
            if (earlier_failure.empty()) {
                report_(*failure);
            }
        }
        lock.lock();
        finish(*job, failure);
    }
}

} // namespace bullpen::server
