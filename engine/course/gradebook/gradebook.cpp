#include "course/gradebook/gradebook.hpp"

#include "course/gradebook/moodle_times.hpp"
#include "course/gradebook/roster.hpp"
#include "course/gradebook/sheet_file.hpp"
#include "course/gradebook/student_list.hpp"
#include "report/html/template.hpp"
#include "support/text.hpp"
#include <algorithm>
#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace bullpen::course {
namespace {

const TableKind gradebook_table{
    [](const Row& row, const Row* below) {
        return is_canvas_header(row) || (below != nullptr && is_moodle_header(row, *below));
    },
    R"(is neither a Canvas gradebook, whose header begins "Student,ID", nor a Moodle grading )"
    R"(worksheet, whose rows begin like "Participant 17")"};

/// A gradebook that is also a class server's roster may list the staff.
bool is_of_staff(const Row& header, const Row& row) {
    const std::optional<std::size_t> column = header.find("role");
    const std::string role = column ? lower_case(std::string(row[*column])) : "";
    return role == role_names[std::size_t(Role::assistant)] ||
           role == role_names[std::size_t(Role::teacher)];
}

Roster roster_in(SheetFile& file, const std::optional<std::string>& column,
                 const Assignment& assignment) {
    Sheet& sheet = file.sheet();
    Roster roster = read_roster(sheet, file.rows());
    if (roster.system != NameOrigin::moodle) {
        prepare_canvas(sheet, file.rows(), column, assignment, roster);
    } else if (column) {
        sheet.refuse(file.rows().front().line,
                     "a Moodle worksheet has only one grade column; leave out --column");
    } else {
        prepare_moodle(sheet, file.rows(), assignment, roster);
    }
    return roster;
}

void enter_grade(Sheet& sheet, Roster& roster, const RosterRow& student, double score) {
    const std::string old((*student.row)[roster.column]);
    if (lower_case(old) == "ex" || lower_case(old) == "n/a") {
        roster.warnings.push_back(fmt::format("{} scored {}, but is marked {}, which stays",
                                              student.identity.name, score, old));
        return;
    }
    if (number_in(old) == in_hundredths(score)) {
        return;
    }
    std::string text = fmt::format("{:.2f}", score);
    std::ranges::replace(text, '.', roster.decimal_mark);
    sheet.set(*student.row, roster.column, text);
    if (!old.empty()) {
        roster.warnings.push_back(
            fmt::format("{} had {}, and now has {}{}{}", student.identity.name, old, text,
                        roster.overwrite_advice.empty() ? "" : "; ", roster.overwrite_advice));
    }
}

/// Our text goes in brackets after the teacher's own, so that the next run can replace it.
void enter_comment(Sheet& sheet, Roster& roster, const RosterRow& student, std::size_t column,
                   std::string comment) {
    constexpr std::string_view opening = "[Automatic grading: ";
    if (!sheet.is_utf8() &&
        std::ranges::any_of(comment, [](unsigned char c) { return c >= 0x80; })) {
        roster.warnings.push_back(fmt::format(
            "the comment for {} is left out, as the worksheet isn't UTF-8", student.identity.name));
        return;
    }
    std::ranges::replace(comment, '[', '(');
    std::ranges::replace(comment, ']', ')');
    // Moodle shows a comment as HTML.
    const std::string ours = std::string(opening) + report::fill_template("{{.}}", comment) + ']';
    std::string text((*student.row)[column]);
    if (const std::size_t begin = text.find(opening); begin != text.npos) {
        const std::size_t end = text.find(']', begin);
        text.replace(begin, end == text.npos ? opening.size() : end + 1 - begin, ours);
    } else {
        text += (text.empty() ? "" : " ") + ours;
    }
    sheet.set(*student.row, column, text);
}

} // namespace

void check_maximum(const Sheet& sheet, const Row& row, double maximum,
                   const Assignment& assignment) {
    if (in_hundredths(maximum) != assignment.max_score() &&
        in_hundredths(maximum) != assignment.gradebook_points) {
        sheet.refuse(
            row.line,
            fmt::format("the gradebook's maximum is {0}, but the rubric has {1} points, and "
                        "grades aren't scaled; make the two equal, or if you mean them to "
                        "differ, put gradebook_points = {0} in [assignment]",
                        maximum, assignment.max_score()));
    }
}

std::vector<EnrolledStudent> read_gradebook(const fs::path& file,
                                            const std::optional<std::string>& column,
                                            const Assignment& assignment,
                                            const std::vector<Submission>& submissions) {
    SheetFile table(file, gradebook_table);
    Roster roster = roster_in(table, column, assignment);
    std::vector<GradeRow> rows;
    std::ranges::transform(submissions, std::back_inserter(rows),
                           [](const Submission& submission) { return GradeRow{submission}; });
    std::vector<EnrolledStudent> students;
    for (const auto& [grade, true_name] : match_grades(roster, rows, roster.warnings)) {
        students.push_back({.identity = roster.students[students.size()].identity,
                            .submission = grade != nullptr
                                              ? std::optional<std::size_t>(grade - rows.data())
                                              : std::nullopt,
                            .true_name = true_name});
    }
    read_moodle_records(table.sheet(), roster, assignment.late_policy, students);
    return students;
}

FilledGradebook fill_gradebook(const fs::path& file, const std::optional<std::string>& column,
                               const Assignment& assignment, const std::vector<GradeRow>& grades) {
    SheetFile table(file, gradebook_table);
    Roster roster = roster_in(table, column, assignment);
    Sheet& sheet = table.sheet();
    const Row& header = table.rows().front();
    if (header.line > 1) {
        sheet.drop_all_above(header);
        roster.warnings.emplace_back(
            "the lines above the gradebook's header are left out, as an upload must begin with it");
    }

    const std::vector<MatchedGrade> matched = match_grades(roster, grades, roster.warnings);
    if (!grades.empty() && std::ranges::none_of(matched, &MatchedGrade::grade)) {
        roster.warnings.emplace_back(
            "no submission matches any row; is this the class's own gradebook?");
    }
    const std::optional<TimeZone>& zone = assignment.late_policy.zone;
    bool has_times = false;
    for (std::size_t at = 0; at < matched.size(); ++at) {
        const RosterRow& student = roster.students[at];
        const GradeRow* grade = matched[at].grade;
        if (grade != nullptr && grade->final_score.is_final()) {
            enter_grade(sheet, roster, student, grade->final_score.score);
            if (roster.comment_column) {
                enter_comment(sheet, roster, student, *roster.comment_column, grade->summary);
            }
            has_times |= write_time_of_grade(sheet, roster, *student.row, zone);
        } else if (grade != nullptr || !is_of_staff(header, *student.row)) {
            const std::string old((*student.row)[roster.column]);
            roster.warnings.push_back(
                fmt::format("{} (line {} of the gradebook) has no {}, and is left as is{}",
                            student.identity.name, student.row->line,
                            grade != nullptr ? "final score yet" : "submission matched to it",
                            old.empty() ? "" : ", with the grade " + old));
        }
    }
    if (has_times && !zone) {
        roster.warnings.emplace_back(
            R"(Moodle may skip rows if your account's time zone isn't the site's; name yours in )"
            R"([assignment], as in timezone = "Europe/Paris")");
    }
    std::ranges::transform(roster.warnings, roster.warnings.begin(), printable);
    return {sheet.content(), std::move(roster.warnings)};
}

} // namespace bullpen::course
