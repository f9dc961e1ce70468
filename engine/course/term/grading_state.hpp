// grading.json, in which each run of `grade` leaves what the next one needs.
#pragma once

#include "course/copying/near_twins.hpp"
#include "course/grading/grade_row.hpp"
#include "course/leaderboard/leaderboard.hpp"

namespace bullpen::course {

struct GradingState {
    std::vector<GradeRow> rows{}; ///< sorted by student
    std::vector<std::string> criteria{};
    double max_score = 0;
    std::vector<std::string> trials{}; ///< their descriptions
    std::string trials_hash{};
    std::string alias_key_hash{}; ///< empty unless the key is the assignment's
    std::string class_hash{};     ///< of the work at the deadlines, which decides the ranks
    std::vector<NearTwins> near_twins{};
    RankHistory public_ranks{};
    RankHistory final_ranks{};

    // What the last run was given. The paths are absolute, or empty.
    std::string config{};
    std::optional<std::string> title{};
    std::string submissions{};
    std::string adjustments{};
    bool has_gradebook = false;
    std::optional<std::string> column{};

    /// Whether it was made from grades.csv alone, because the folder is from an older release. Then
    /// it has only each student's name, score and alias.
    bool is_partial = false;

    /// Returns the row of each submission's student, or null.
    std::vector<const GradeRow*> rows_of(const std::vector<Submission>& now) const;
};

/// Returns an empty state if the folder has no grades. Throws if the file is damaged.
GradingState read_grading_state(const fs::path& out);
void write_grading_state(GradingState state, const fs::path& out);

/// Hashes all that decides which games are played, and how.
std::string hash_of_trials(const Assignment& assignment);
/// Hashes all that decides the points for a submission.
std::string hash_of_rubric(const Assignment& assignment);
/// The same, as if the assignment had other trials.
std::string hash_of_rubric(const Assignment& assignment, const std::string& trials_hash);
std::string hash_of_class(const std::vector<WorkAtDeadline>& works);
std::string hash_of_adjustment(const Adjustment& adjustment);

} // namespace bullpen::course
