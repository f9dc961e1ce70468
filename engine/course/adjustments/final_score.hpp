// From the rubric's points to the score that the student gets.
#pragma once

#include "course/adjustments/adjustments.hpp"

namespace bullpen::course {

/// All that counts for a student, apart from how their strategy plays.
struct Circumstances {
    std::optional<Instant> handed_in{};
    bool is_marked_late = false; ///< by Canvas, which gives no time
    Adjustment adjustment{};
    std::optional<Instant> own_deadline{}; ///< from Moodle; it replaces the assignment's
    bool is_time_unknown = false;          ///< so the work may be late
    bool has_doubtful_files = false;       ///< it fails, and the download may be the cause
};

/// Why a student has no score yet. The teacher must settle it.
enum class Pending : std::uint8_t { no, marked_late, unknown_time, doubtful_files };

/// `score` is always `rubric_points` - `late_penalty` + `adjustment`.
struct FinalScore {
    double rubric_points = 0;
    int days_late = 0;
    double late_penalty = 0;
    double adjustment = 0;
    double score = 0;              ///< never below 0
    bool is_marked_late = false;   ///< and nobody has said by how many days
    Pending pending = Pending::no; ///< unless this is `no`, the score is not a grade
    bool is_extended = false;      ///< by the adjustments' deadline; it is not kept between runs

    bool is_final() const { return pending == Pending::no; }
    bool is_late() const { return days_late > 0 || is_marked_late; }
};

/// The student's own deadline, after any extension.
std::optional<Instant> deadline_of(const Circumstances& circumstances, const LatePolicy& policy);

FinalScore calculate_final_score(double rubric_points, const LatePolicy& policy,
                                 const Circumstances& circumstances);

/// Sentences for the student that explain each step. There are none if nothing applies.
std::vector<std::string> explain_final_score(const FinalScore& score, const LatePolicy& policy,
                                             const Circumstances& circumstances);

} // namespace bullpen::course
