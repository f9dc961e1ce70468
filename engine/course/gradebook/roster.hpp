// Reads the students from a gradebook, and matches the submissions to them.
#pragma once

#include "course/gradebook/sheet_file.hpp"
#include "course/grading/grade_row.hpp"

#include <cstdint>
#include <span>

namespace bullpen::course {

/// A student's row. The sheet that it was read from must outlive it.
struct RosterRow {
    const Row* row = nullptr;
    Identity identity{};
    std::string anonymous_name{}; ///< Moodle's word for "Participant"
};

/// Whether a worksheet is a group assignment's. Only English headings make that certain.
enum class HasGroups : std::uint8_t { no, perhaps, yes };

/// What is needed to fill in a sheet, in the same form for Canvas and Moodle.
struct Roster {
    NameOrigin system = NameOrigin::canvas;     ///< the system that gave the students their ids
    std::vector<RosterRow> students{};          ///< ids are distinct
    std::size_t column = 0;                     ///< for the grades
    std::size_t maximum_column = 0;             ///< only Moodle has one
    const Row* points_row = nullptr;            ///< Canvas's "Points Possible"; may be null
    std::optional<std::size_t> time_column{};   ///< when each student handed in
    std::optional<std::size_t> graded_column{}; ///< when each grade last changed
    std::optional<std::size_t> comment_column{};
    std::optional<std::size_t> status_column{};
    std::vector<std::size_t> due_columns{}; ///< those that may have each student's due date
    bool is_english = false;
    HasGroups has_groups = HasGroups::no;
    std::vector<std::size_t> group_columns{}; ///< those that may name each student's group
    char decimal_mark = '.';
    std::string overwrite_advice{}; ///< added to the warning when a grade is replaced
    std::vector<std::string> warnings{};
};

bool is_canvas_header(const Row& row);
/// Moodle's headings may be in any language, so the row below them is needed too.
bool is_moodle_header(const Row& row, const Row& below);

bool is_points_possible(std::string_view cell);
/// Whether Canvas exported this table. A plain list may have the columns `student` and `id` too.
bool is_from_canvas(std::span<const Row> rows);

/// Decides which system a table is from, and reads who the students are. `rows` are the header and
/// the rows below it. Throws UsageError if two students have one id.
Roster read_roster(const Sheet& sheet, std::span<const Row> rows);
Roster canvas_students(const Sheet& sheet, std::span<const Row> rows);
Roster moodle_students(const Sheet& sheet, std::span<const Row> rows);

/// These two find the place for the grades, and throw UsageError if those can't be filled in.
/// For Canvas, a column is added to the sheet if the assignment has none.
void prepare_canvas(Sheet& sheet, std::span<const Row> rows,
                    const std::optional<std::string>& column, const Assignment& assignment,
                    Roster& roster);
void prepare_moodle(const Sheet& sheet, std::span<const Row> rows, const Assignment& assignment,
                    Roster& roster);
/// Throws UsageError if the gradebook's maximum would make the grades mean something else.
void check_maximum(const Sheet& sheet, const Row& row, double maximum,
                   const Assignment& assignment);

struct MatchedGrade {
    const GradeRow* grade = nullptr;
    std::string true_name{}; ///< see EnrolledStudent
};

/// Returns the grade of each student, if any. Adds a warning for each submission that matches no
/// student, and for each match that the teacher should check.
std::vector<MatchedGrade> match_grades(const Roster& roster, const std::vector<GradeRow>& grades,
                                       std::vector<std::string>& warnings);

} // namespace bullpen::course
