// Plays the submissions and grades them.
#pragma once

#include "course/copying/twins.hpp"
#include "standings/results.hpp"
#include "tournament/tournament.hpp"

namespace bullpen::course {

/// The first trial is stored in the output folder itself, and each other in a folder below it.
fs::path trial_folder(std::size_t trial, const fs::path& out);

struct PlayedClass {
    std::vector<Grade> grades{}; ///< one for each submission, in order; they have no aliases yet
    RecordsByTrial records{};
    standings::Results first_results{}; ///< of the first trial, for the caller to publish
};

/// Gives the points to a grade that has a result for each trial. A trial in which its total is
/// impossible gives none. The criteria of rank wait for `add_rank_points`.
void apply_rubric(Grade& grade, const Assignment& assignment);

/// Gives the points of one criterion for the value of its metric, and adds them to the score.
void give_points(Grade& grade, const Assignment& assignment, std::size_t index, double value);

/// Plays the submissions and the baselines in each trial, and publishes the reports of all
/// trials but the first. A shard plays only its share, and returns nothing.
PlayedClass grade_class(const Assignment& assignment, const std::vector<Submission>& submissions,
                        const tournament::RunOptions& run_options, const tournament::Log& log);

/// Grades one entry, without a review or examples. The matches are stored in `options.out`.
Grade grade_alone(const Assignment& assignment, const config::Entry& entry,
                  const tournament::RunOptions& options, const tournament::Log& log);

/// The entry that plays a submission under the assignment's rules for submissions.
config::Entry entry_for(const Submission& submission, const config::Config& config);

/// Grades one entry as `grade_class` would, with its review and its public examples. It leaves no
/// file behind.
Grade grade_with_examples(const Assignment& assignment, const config::Entry& entry,
                          const InstallPaths& paths);

} // namespace bullpen::course
