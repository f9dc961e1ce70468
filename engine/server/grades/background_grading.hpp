// Runs `grade` on the server's own folder, when the teacher asks for it.
#pragma once

#include "server/classroom/adjustments_file.hpp"
#include "server/grades/final_feedback.hpp"
#include "server/grades/startup_files.hpp"
#include "server/storage/class_folder.hpp"
#include "support/json.hpp"

#include <atomic>
#include <thread>

namespace bullpen::server {

struct GradingSetup {
    ClassFolder folder;
    fs::path roster;
    fs::path gradebook; ///< the roster, if it is to be filled in
    InstallPaths paths;
    int jobs = 1;
};

/// Safe to use from several threads.
class BackgroundGrading {
public:
    BackgroundGrading(const course::Assignment& assignment, ClassStore& store,
                      AdjustmentsFile& adjustments, FinalFeedback& feedback, GradingSetup setup);

    /// A database of version 1 has only the names under which the folder holds the last feedback.
    /// Call this at the start, when the database is up to date with the roster and the adjustments.
    void take_up_earlier_feedback();

    /// Does nothing if it is running already.
    void start();

    /// Whether it is running, what the last run said, and whether that run is still up to date.
    Json state();
    /// Whether all the files of the last run are there, and grading again would change none.
    bool is_current();
    /// The names of the files in the folder of grades that the teacher can download.
    std::vector<std::string> downloads();

private:
    void run();
    Json grade_work(const ClassWork& work);
    std::vector<std::string> expected_downloads() const;
    std::vector<std::string> hashes_of_downloads() const;
    std::string hash_of_inputs(const ClassWork& work) const;
    Json last_run();

    const course::Assignment& assignment_;
    StartupFiles startup_files_;
    ClassStore& store_;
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
