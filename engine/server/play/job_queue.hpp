// Runs the students' jobs on a few threads, and takes the students in turn.
#pragma once

#include <chrono>
#include <condition_variable>
#include <cstdint>
#include <deque>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <thread>
#include <vector>

namespace bullpen::server {

struct JobName {
    std::int64_t owner = 0;
    std::int64_t number = 0;

    friend auto operator<=>(const JobName&, const JobName&) = default;
};

struct JobState {
    JobName name{};
    bool is_running = false;
    std::string failure{}; ///< why its last try failed, if it did
};

/// An owner has at most one job running, and then waits behind every other owner. Of one owner's
/// jobs, the one with the highest number goes first, because that is the one that they wait for.
/// Safe to use from several threads.
class JobQueue {
public:
    using Work = std::function<void()>;
    using Report = std::function<void(const std::string& failure)>;

    /// A job that throws is reported, and is tried again after a pause, which doubles each time.
    JobQueue(int threads, Report report,
             std::chrono::milliseconds first_pause = std::chrono::seconds(2));

    /// Does nothing if the queue has a job of this name.
    void add(JobName name, Work work);
    /// Returns false, and leaves the job, if it is running.
    bool remove(JobName name);

    std::optional<JobState> state_of(JobName name) const;
    /// How many other owners are served before this one.
    std::size_t owners_before(std::int64_t owner) const;
    std::vector<JobState> states() const;

private:
    using Clock = std::chrono::steady_clock;

    struct Job {
        JobState state{};
        Work work{};
        std::chrono::milliseconds pause{};
        Clock::time_point not_before{};
    };

    /// Returns the next job that may start, after taking its owner out of the line, or else null.
    Job* take_next();
    void finish(Job& job, const std::optional<std::string>& failure);
    bool has_job_of(std::int64_t owner) const;
    void serve(const std::stop_token& stop);

    Report report_;
    std::chrono::milliseconds first_pause_;
    mutable std::mutex mutex_;
    std::condition_variable_any changed_;
    std::map<JobName, Job, std::greater<>> jobs_;
    std::deque<std::int64_t> line_; ///< the owners who have jobs, but none that is running
    std::vector<std::jthread> threads_;
};

} // namespace bullpen::server
