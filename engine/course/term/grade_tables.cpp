#include "course/term/grade_tables.hpp"

#include "course/leaderboard/class_ranking.hpp"
#include "report/text/csv_writer.hpp"
#include "support/text.hpp"
#include <algorithm>
#include <fmt/ranges.h>
#include <set>

namespace bullpen::course {
namespace {

/// A criterion that has the name of one of these columns keeps it.
std::string column_beside(const std::vector<std::string>& criteria, std::string name) {
    while (std::ranges::count(criteria, name, lower_case) > 0) {
        name.insert(0, "bullpen_");
    }
    return name;
}

std::string score_text(const GradeRow* row) {
    return row != nullptr && row->final_score.is_final() ? fmt::format("{}", row->final_score.score)
                                                         : "none";
}

std::string why_points_changed(const GradeRow& old, const GradeRow& row,
                               const GradingState& earlier, const GradingState& now) {
    std::vector<std::string> causes;
    if (old.submission.files_hash != row.submission.files_hash) {
        causes.emplace_back("new files");
    }
    if (old.rubric_hash != row.rubric_hash) {
        causes.emplace_back("the rubric changed");
    }
    if (old.rubric_hash == row.rubric_hash && earlier.class_hash != now.class_hash) {
        causes.emplace_back("the work in the class changed");
    }
    std::vector<std::string> criteria;
    for (std::size_t index = 0; index < now.criteria.size(); ++index) {
        const auto same = std::ranges::find(earlier.criteria, now.criteria[index]);
        const double before =
            same == earlier.criteria.end() ? 0 : old.points[same - earlier.criteria.begin()];
        if (before != row.points[index]) {
            criteria.push_back(
                fmt::format("{} {} -> {}", now.criteria[index], before, row.points[index]));
        }
    }
    return fmt::format("{}{}",
                       causes.empty() ? "the same files played differently"
                                      : fmt::format("{}", fmt::join(causes, " and ")),
                       criteria.empty() ? "" : fmt::format(" ({})", fmt::join(criteria, ", ")));
}

std::string why_changed(const GradeRow& old, const GradeRow& row, const GradingState& earlier,
                        const GradingState& now) {
    if (earlier.is_partial) {
        return "the last run kept no details";
    }
    const FinalScore& before = old.final_score;
    const FinalScore& after = row.final_score;
    if (!after.is_final()) {
        return "it waits for your decision";
    }
    std::vector<std::string> causes;
    if (!before.is_final()) {
        causes.emplace_back("it is now settled");
    }
    if (before.rubric_points != after.rubric_points) {
        causes.push_back(why_points_changed(old, row, earlier, now));
    }
    if (before.late_penalty != after.late_penalty) {
        causes.push_back(fmt::format("late penalty {} -> {} ({} late{})", before.late_penalty,
                                     after.late_penalty, counted(after.days_late, "day"),
                                     after.is_extended && after.days_late < before.days_late &&
                                             old.adjustment_hash != row.adjustment_hash
                                         ? ", after an extension"
                                         : ""));
    }
    if (before.adjustment != after.adjustment) {
        causes.push_back(fmt::format("adjustment {} -> {}", before.adjustment, after.adjustment));
    }
    return fmt::format("{}", fmt::join(causes, "; "));
}

const char* why_new(const GradeRow& row) {
    // The class server gives each member of a group a row, even without an adjustment.
    const bool is_served_member = !row.submission.alias.empty() && !row.submission.is_missing();
    return row.gradebook_key.empty() || is_served_member ? "a new submission" : "a new adjustment";
}

} // namespace

std::string grades_table(std::span<const GradeRow> rows, double max_score) {
    std::string text = fmt::format("{:>7}  Student, out of {}\n", "Score", max_score);
    for (const GradeRow& row : rows) {
        text += fmt::format(
            "{:>7}  {}{}{}{}\n",
            row.final_score.is_final() ? fmt::format("{:.2f}", row.final_score.score) : "none",
            printable(row.submission.student), row.final_score.is_late() ? " (late)" : "",
            row.final_score.adjustment != 0 ? " (adjusted)" : "",
            row.reason.empty() ? "" : "  - " + printable(row.reason));
    }
    return text;
}

std::string ranking_table(const Assignment& assignment, const std::vector<Grade>& grades) {
    std::map<std::string, const Grade*> unranked;
    for (const Grade& grade : grades) {
        unranked[grade.alias] = &grade;
    }
    std::string text = "   Rank  Student\n";
    for (const ClassStanding& standing : rank_class(assignment, grades, {0})) {
        const Grade* grade = unranked.extract(standing.alias).mapped();
        const std::string name = printable(grade->submission.student);
        text += fmt::format("{:7}  {}{}, with a {} of {:.4f}\n", standing.rank, name,
                            standing.alias == name ? "" : " (" + standing.alias + ")",
                            standing.game_score ? "game score" : "mean",
                            standing.game_score.value_or(standing.mean));
    }
    for (const auto& [alias, grade] : unranked) {
        text += fmt::format("   none  {}  - {}\n", printable(grade->submission.student),
                            printable(grade->first_problem()));
    }
    return text;
}

std::string grades_csv(const GradingState& state) {
    report::CsvWriter csv;
    csv.text("student").text("score").text("max_score").text("status").text("late");
    for (const std::string& criterion : state.criteria) {
        csv.text(criterion);
    }
    csv.text("reason").text("notes").text("id").text("alias");
    for (const char* name :
         {"rubric_points", "late_penalty", "adjustment", "days_late", "comment"}) {
        csv.text(column_beside(state.criteria, name));
    }
    csv.end_row();
    for (const GradeRow& row : state.rows) {
        const FinalScore& parts = row.final_score;
        const auto number_if = [&](bool is_known, double number) {
            is_known ? csv.number(number) : csv.blank();
        };
        csv.text(row.submission.student);
        number_if(parts.is_final(), parts.score);
        csv.number(state.max_score).text(row.status).number(parts.is_late());
        for (const double points : row.points) {
            csv.number(points);
        }
        csv.text(row.reason).text(row.notes).text(row.submission.identity.id).text(row.alias);
        csv.number(parts.rubric_points);
        number_if(parts.is_final(), parts.late_penalty);
        csv.number(parts.adjustment);
        number_if(parts.is_final() && !parts.is_marked_late, parts.days_late);
        csv.text(row.comment).end_row();
    }
    return csv.content();
}

std::string changed_grades(const GradingState& earlier, const GradingState& now) {
    if (earlier.rows.empty()) {
        return "";
    }
    std::vector<std::string> lines;
    std::vector<Submission> submissions;
    std::ranges::transform(now.rows, std::back_inserter(submissions), &GradeRow::submission);
    const std::vector<const GradeRow*> old_rows = earlier.rows_of(submissions);
    const std::set<const GradeRow*> continued(old_rows.begin(), old_rows.end());
    for (std::size_t index = 0; index < now.rows.size(); ++index) {
        const GradeRow& row = now.rows[index];
        const GradeRow* old = old_rows[index];
        if (score_text(old) != score_text(&row)) {
            lines.push_back(fmt::format(
                "{}: {} -> {}: {}", row.submission.student, score_text(old), score_text(&row),
                old != nullptr ? why_changed(*old, row, earlier, now) : why_new(row)));
        }
    }
    for (const GradeRow& old : earlier.rows) {
        if (!continued.contains(&old)) {
            lines.push_back(fmt::format("{}: {} -> none: no longer among the {}",
                                        old.submission.student, score_text(&old),
                                        old.gradebook_key.empty() ? "submissions" : "adjustments"));
        }
    }
    std::ranges::transform(lines, lines.begin(), printable);
    return lines.empty() ? "\nNo grade changed since the last run.\n"
                         : fmt::format("\n{} changed since the last run:\n  {}\n",
                                       counted(lines.size(), "grade"), fmt::join(lines, "\n  "));
}

} // namespace bullpen::course
