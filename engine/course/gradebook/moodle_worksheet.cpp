// Reads Moodle's grading worksheet. The format is that of gradingtable.php and feedback/offline/
// in the folder mod/assign of Moodle's source.
#include "course/gradebook/roster.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <re2/re2.h>

namespace bullpen::course {
namespace {

/// Returns the number in "Participant 17", in any language. Other text gives an empty string.
std::string participant_in(std::string_view text) {
    const std::size_t first = text.find_first_of("0123456789");
    const bool fits = first > 0 && first == text.find_last_not_of("0123456789") + 1;
    return fits ? std::string(text.substr(first)) : "";
}

bool is_word(std::string_view text) {
    return !text.empty() && !number_in(text);
}

/// Moodle writes a scale with one step on each line.
bool is_scale(std::string_view text) {
    return text.find('\n') != std::string_view::npos;
}

/// Finds the column of the maximum grade or the scale, without reading the headings. It is the same
/// in every row. The grade comes before it, and a word comes after it (whether the grade can be
/// changed, or the state of the marking workflow). A site may add any columns before these.
std::optional<std::size_t> find_maximum(std::span<const Row> students) {
    const Row& first = students.front();
    for (std::size_t column = first.cells.size() - 1; column >= 2; --column) {
        const bool scale = is_scale(first[column]);
        const auto fits = [&](const Row& row) {
            return row[column] == first[column] && is_word(row[column + 1]) &&
                   (scale ? first[column].find(row[column - 1]) != std::string_view::npos
                          : !is_word(row[column - 1]));
        };
        if ((scale || number_in(first[column])) && std::ranges::all_of(students, fits)) {
            return column;
        }
    }
    return std::nullopt;
}

struct Columns {
    std::size_t name = 1; ///< the identifier's column, if marking is anonymous
    std::size_t grade = 0;
    std::size_t maximum = 0;
};

/// With English headings, the columns are found even if the teacher has moved them.
Columns find_columns(const Sheet& sheet, std::span<const Row> rows, std::size_t identifier) {
    const Row& header = rows.front();
    const std::optional<std::size_t> grade = header.find("grade");
    if (const auto maximum = header.find("maximum grade"); grade && maximum) {
        return {header.find("full name").value_or(identifier), *grade, *maximum};
    }
    const std::optional<std::size_t> maximum = find_maximum(rows.subspan(1));
    if (!maximum) {
        sheet.refuse(header.line, "this looks like a Moodle worksheet, but no column has the same "
                                  "maximum grade in every row; download it again");
    }
    const bool has_names = *maximum > 3; // Otherwise there is only an identifier and a status.
    return {has_names ? 1 : identifier, *maximum - 1, *maximum};
}

/// Moodle writes the status, then any group, then any marker, and then the grade.
void find_group_columns(std::span<const Row> rows, const Columns& columns, Roster& roster) {
    if (const std::optional<std::size_t> group = rows.front().find("group")) {
        roster.has_groups = HasGroups::yes;
        roster.group_columns = {*group};
        return;
    }
    for (std::size_t column = columns.name + 1; column < columns.grade; ++column) {
        roster.group_columns.push_back(column);
    }
    const auto may_be_status = [&](const Row& row) {
        const std::string_view text = row[columns.grade - 2];
        return is_word(text) && text.find('@') == std::string_view::npos;
    };
    if (roster.group_columns.size() > 1 && rows.front().find("status") != columns.grade - 1 &&
        std::ranges::all_of(rows.subspan(1), may_be_status)) {
        roster.has_groups = HasGroups::perhaps;
    }
}

/// A date has a year and a time, in any language. Moodle writes "-" where there is no date.
bool is_date_column(std::span<const Row> students, std::size_t column) {
    static const RE2 date(R"((?s:.*\p{Nd}{4}.*\p{Nd}[:.h時时시] ?\p{Nd}.*))");
    return std::ranges::all_of(students, [&](const Row& row) {
        std::string ascii(row[column]); // The file may not be UTF-8.
        std::erase_if(ascii, [](unsigned char letter) { return letter >= 0x80; });
        return row[column].empty() || row[column] == "-" ||
               RE2::FullMatch(std::string(row[column]), date) || RE2::FullMatch(ascii, date);
    });
}

/// After the maximum, Moodle writes the time of the submission, any text of the submission, the
/// time of the grade, and then the comments, if the assignment has them.
void find_time_and_comments(std::span<const Row> rows, const Columns& columns, Roster& roster) {
    const Row& header = rows.front();
    if (header.find("maximum grade")) {
        roster.time_column = header.find("last modified (submission)");
        roster.graded_column = header.find("last modified (grade)");
        roster.comment_column = header.find("feedback comments");
        return;
    }
    std::vector<std::size_t> dates;
    for (std::size_t column = columns.maximum + 1; column < header.cells.size(); ++column) {
        // An empty cell of online text or of comments is no date.
        const auto is_empty = [&](const Row& row) { return row[column].empty(); };
        if (is_date_column(rows.subspan(1), column) &&
            std::ranges::none_of(rows.subspan(1), is_empty)) {
            dates.push_back(column);
        }
    }
    if (!dates.empty()) {
        roster.graded_column = dates.back();
    }
    if (dates.size() > 1) {
        roster.time_column = dates.front();
        if (dates.back() + 1 < header.cells.size()) {
            roster.comment_column = dates.back() + 1;
        }
    }
}

/// The status comes before any dates that an override adds, and any group and marker.
void find_status_and_due_dates(std::span<const Row> rows, const Columns& columns, Roster& roster) {
    const Row& header = rows.front();
    roster.is_english = header.find("maximum grade").has_value();
    if (roster.is_english) {
        roster.status_column = header.find("status");
        if (const std::optional<std::size_t> due = header.find("due date")) {
            roster.due_columns = {*due};
        }
        return;
    }
    for (std::size_t column = columns.name + 1; column < columns.grade; ++column) {
        const auto ends_as_status = [&](const Row& row) { return row[column].ends_with(" -"); };
        if (!roster.status_column && std::ranges::any_of(rows.subspan(1), ends_as_status)) {
            roster.status_column = column;
        } else if (is_date_column(rows.subspan(1), column)) {
            roster.due_columns.push_back(column);
        }
    }
}

/// Throws UsageError unless Moodle would take any grade up to `full`.
double read_maximum(const Sheet& sheet, const Row& row, std::size_t column, double full) {
    const std::string_view text = row[column];
    const std::optional<double> points = number_in(text);
    if (points && *points >= full) {
        return *points;
    }
    std::string cause = fmt::format("the maximum grade \"{}\" isn't a number", text);
    if (points) {
        cause = fmt::format("Moodle would skip any grade above its maximum of {}", text);
    } else if (is_scale(text)) {
        cause = "this assignment has a scale";
    }
    sheet.refuse(row.line, fmt::format("{}; in Moodle, set the grade's type to Point and its "
                                       "maximum to {}, and download the worksheet again",
                                       cause, full));
}

} // namespace

bool is_moodle_header(const Row& row, const Row& below) {
    constexpr std::size_t fewest_columns = 3; // Moodle needs an identifier, a grade and a date.
    return row.filled() >= fewest_columns && below.cells.size() >= fewest_columns &&
           (row.find("identifier") ||
            (participant_in(row[0]).empty() && !participant_in(below[0]).empty()));
}

Roster moodle_students(const Sheet& sheet, std::span<const Row> rows) {
    const std::span<const Row> students = rows.subspan(1);
    const std::size_t identifier = rows.front().find("identifier").value_or(0);
    for (const Row& row : students) {
        if (participant_in(row[identifier]).empty()) {
            sheet.refuse(row.line,
                         fmt::format("\"{}\" isn't an identifier such as \"Participant 17\"; "
                                     "remove the row, or download the worksheet again",
                                     row[identifier]));
        }
    }
    const Columns columns = find_columns(sheet, rows, identifier);
    Roster roster{.system = NameOrigin::moodle,
                  .column = columns.grade,
                  .overwrite_advice =
                      "Moodle may skip it unless you allow updating records that were "
                      "modified more recently"};
    for (const Row& row : students) {
        const std::string id = participant_in(row[identifier]);
        const std::string_view word = row[identifier].substr(0, row[identifier].size() - id.size());
        roster.students.push_back({&row, {std::string(row[columns.name]), id}, std::string(word)});
    }
    find_group_columns(rows, columns, roster);
    find_time_and_comments(rows, columns, roster);
    find_status_and_due_dates(rows, columns, roster);
    roster.maximum_column = columns.maximum;
    return roster;
}

void prepare_moodle(const Sheet& sheet, std::span<const Row> rows, const Assignment& assignment,
                    Roster& roster) {
    const std::string_view text = rows[1][roster.maximum_column];
    const double full = in_hundredths(assignment.max_score());
    check_maximum(sheet, rows[1], read_maximum(sheet, rows[1], roster.maximum_column, full),
                  assignment);
    roster.decimal_mark = decimal_mark_of(text);
    if (sheet.separator() != ',') {
        roster.warnings.push_back(fmt::format("choose the {} as the separator when you upload it",
                                              sheet.separator() == ';' ? "semicolon" : "tab"));
    }
    if (!sheet.is_utf8()) {
        roster.warnings.emplace_back(
            "the worksheet isn't UTF-8; choose its encoding when you upload it");
    }
}

} // namespace bullpen::course
