// Reads the teacher's own Canvas gradebook or Moodle worksheet, and fills in the grades.
#pragma once

#include "course/grading/grade_row.hpp"

namespace bullpen::course {

/// What Moodle's worksheet says about a student's work.
struct MoodleRecord {
    enum class State : std::uint8_t { unknown, submitted, draft, reopened };

    bool has_time = false;
    // The times are read only if the assignment has a deadline to compare them with.
    std::optional<Instant> handed_in{};
    std::optional<Instant> own_deadline{}; ///< from an override or an extension
    bool is_never_due = false;             ///< an override has removed the due date
    State state = State::unknown;          ///< only English words tell it
    std::string status{};                  ///< the first part of that cell, in any language
};

/// A student who is listed in the gradebook.
struct EnrolledStudent {
    Identity identity{};
    std::optional<std::size_t> submission{}; ///< its index; a group's members share one
    /// The name of that submission's student or group, if Moodle's zip spells it in its own way.
    std::string true_name{};
    MoodleRecord record{};
};

/// In both functions, `column` is Canvas's column for the grades; by default it is found by the
/// assignment's title. They throw UsageError if the file can't be filled in. This one also throws
/// if Moodle disagrees with the assignment about who was late.
std::vector<EnrolledStudent> read_gradebook(const fs::path& file,
                                            const std::optional<std::string>& column,
                                            const Assignment& assignment,
                                            const std::vector<Submission>& submissions);

struct FilledGradebook {
    std::string content{};               ///< the file from its header on, with the new grades
    std::vector<std::string> warnings{}; ///< such as for each student who has no submission
};

FilledGradebook fill_gradebook(const fs::path& file, const std::optional<std::string>& column,
                               const Assignment& assignment, const std::vector<GradeRow>& grades);

} // namespace bullpen::course
