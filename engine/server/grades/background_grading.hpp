// Runs `grade` on the server's own folder, when the teacher asks for it.
#pragma once

#include "server/classroom/adjustments_file.hpp"
#include "server/grades/assignment_files.hpp"
#include "server/grades/final_feedback.hpp"
#include "server/storage/class_folder.hpp"
#include "support/json.hpp"

#include <atomic>
#include <thread>

namespace bullpen::server {

struct GradingSetup {
    ClassFolder class_folder;
    AssignmentFolder folder;
    InstallPaths paths;
    int jobs = 1;
};

/// Safe to use from several threads.
class BackgroundGrading {
public:
    BackgroundGrading(const course::Assignment& assignment, const AssignmentStore& store,
                      AdjustmentsFile& adjustments, FinalFeedback& feedback, GradingSetup setup);

    /// A database of version 1 has only the names under which the folder holds the last feedback.
    /// Call this at the start, when the database is up to date with the roster and the adjustments.
    void take_up_earlier_feedback();

    /// Does nothing if it is running already.
    void start();

    bool is_running();
    bool has_run();
    /// Whether it is running, what the last run said, and whether that run is still up to date.
    Json state(const ClassWork& work);
    /// Whether all the files of the last run are there, and grading again would change none.
    bool is_current(const ClassWork& work);
    /// The same for the scores alone, which a new student without work doesn't change.
    bool has_current_scores(const ClassWork& work);
    /// Whether the roster is a gradebook that this assignment's scores can go into.
    bool fills_gradebook() const;
    /// The names of the files in the folder of grades that the teacher can download.
    std::vector<std::string> downloads();

private:
    void run();
    Json grade_work(const ClassWork& work);
    std::vector<std::string> expected_downloads() const;
    std::vector<std::string> hashes_of_downloads() const;
    std::string hash_of_inputs(const ClassWork& work) const;
    std::string hash_of_scores(const ClassWork& work) const;
    bool is_intact(const Json& last);
    Json last_run();

    const course::Assignment& assignment_;
    AssignmentFiles files_;
    AssignmentStore store_;
    AdjustmentsFile& adjustments_;
    FinalFeedback& feedback_;
    GradingSetup setup_;
    std::atomic<double> progress_ = 0;
    std::mutex mutex_; ///< for the three below
    bool is_running_ = false;
    std::string failure_;
    std::jthread thread_;
};

} // namespace bullpen::server
