// Reads Canvas's gradebook. The format is that of lib/gradebook_exporter.rb and
// lib/gradebook_importer.rb in Canvas's source.
#include "course/gradebook/roster.hpp"
#include "course/submissions/person_name.hpp"
#include "support/text.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace bullpen::course {
namespace {

/// Removes the assignment's number from a heading such as "Lab 3 (1234)".
std::string_view title_in(std::string_view heading) {
    return without_number_in_brackets(heading, " (");
}

/// Canvas uses these headings for its own columns, and imports no grades from them.
bool is_reserved(std::string_view heading) {
    constexpr std::array<std::string_view, 9> about_students{
        "Student",      "LastName",       "FirstName",    "ID",     "SIS User ID",
        "SIS Login ID", "Integration ID", "Root Account", "Section"};
    constexpr std::array<std::string_view, 8> totals{
        "Current Score", "Current Points", "Current Grade",  "Final Score",
        "Final Points",  "Final Grade",    "Override Score", "Override Grade"};
    return std::ranges::count(about_students, heading) > 0 ||
           std::ranges::any_of(
               totals, [&](auto total) { return heading.find(total) != std::string_view::npos; });
}

/// The rows that describe the columns.
struct Headings {
    const Row& header;
    const Row* points; ///< "Points Possible"; may be null

    std::string_view points_of(std::size_t column) const {
        return points != nullptr ? (*points)[column] : "";
    }

    /// Canvas writes "(read only)" in place of the points, in the teacher's language.
    bool is_read_only(std::size_t column) const {
        return is_reserved(header[column]) || points_of(column).starts_with('(') ||
               points_of(column).starts_with("（");
    }

    template <class Test> std::vector<std::size_t> columns_where(Test test) const {
        std::vector<std::size_t> columns;
        for (std::size_t column = 0; column < header.cells.size(); ++column) {
            if (!header[column].empty() && test(column)) {
                columns.push_back(column);
            }
        }
        return columns;
    }

    std::vector<std::size_t> assignments() const {
        return columns_where([&](std::size_t column) {
            return !is_read_only(column) &&
                   (title_in(header[column]) != header[column] || number_in(points_of(column)));
        });
    }

    std::vector<std::size_t> named(std::string_view name) const {
        const std::vector<std::string> words = plain_words(name);
        const auto exact = columns_where([&](std::size_t at) { return header[at] == name; });
        return !exact.empty() || words.empty() ? exact : columns_where([&](std::size_t at) {
            return plain_words(title_in(header[at])) == words;
        });
    }

    std::string list(const std::vector<std::size_t>& columns) const {
        std::string text;
        for (const std::size_t column : columns) {
            text += fmt::format("{}\"{}\"", text.empty() ? "" : ", ", header[column]);
        }
        return text.empty() ? "none" : text;
    }
};

/// Returns nothing if the assignment needs a new column.
std::optional<std::size_t> choose_column(const Sheet& sheet, const Headings& headings,
                                         const std::optional<std::string>& asked,
                                         const Assignment& assignment, Roster& roster) {
    const std::string& title = assignment.title();
    const std::size_t line = headings.header.line;
    const std::string name = asked.value_or(title);
    const std::vector<std::size_t> named = headings.named(name);
    const std::vector<std::size_t> assignments = headings.assignments();
    if (named.size() > 1) {
        sheet.refuse(line, fmt::format("several columns are named \"{}\"; give --column one of {}",
                                       name, headings.list(named)));
    }
    if (named.size() == 1 && !headings.is_read_only(named[0])) {
        return named[0];
    }
    if (asked || !named.empty()) {
        sheet.refuse(line, fmt::format("the column \"{}\" {}; those that --column can name are: {}",
                                       name, named.empty() ? "isn't there" : "is read-only",
                                       headings.list(assignments)));
    }
    if (assignments.size() != 1 || assignment.is_in_course) {
        return std::nullopt;
    }
    if (std::ranges::any_of(roster.students, [&](const RosterRow& student) {
            return number_in((*student.row)[assignments[0]]).has_value();
        })) {
        sheet.refuse(line,
                     fmt::format("no column is named \"{}\", and {} already has grades, which "
                                 "may be another assignment's; to replace them, name it with "
                                 "--column, or give the assignment that title",
                                 title, headings.list(assignments)));
    }
    roster.warnings.push_back(
        fmt::format("no column is named \"{}\", so the grades are in the only assignment's, {}",
                    title, headings.list(assignments)));
    return assignments[0];
}

void add_column(Sheet& sheet, std::span<const Row> rows, const Headings& headings,
                const Assignment& assignment, Roster& roster) {
    const std::string title = printable(assignment.title());
    // Canvas would read a number in brackets as another assignment's id, and a spreadsheet would
    // read a leading sign as the start of a formula.
    const bool is_ascii = std::ranges::all_of(title, [](unsigned char c) { return c < 0x80; });
    if (is_reserved(title) || title_in(title) != title ||
        title.find_first_not_of(' ') == title.find_first_of("=+-@") ||
        (!is_ascii && !sheet.is_utf8())) {
        sheet.refuse(headings.header.line,
                     fmt::format("no column is named \"{}\", and that can't head a new one{}; name "
                                 "a column with --column",
                                 title, sheet.is_utf8() ? "" : " in a file that isn't UTF-8"));
    }
    roster.column = headings.header.cells.size();
    const std::string points = fmt::format("{}", assignment.max_score());
    for (const Row& row : rows) {
        sheet.set(row, roster.column,
                  &row == &headings.header  ? title
                  : &row == headings.points ? points
                                            : "");
    }
    if (headings.points == nullptr) {
        std::vector<std::string> texts(roster.column + 1);
        texts.front() = "Points Possible";
        texts.back() = points;
        sheet.add_row_below(headings.header, texts);
    }
    roster.warnings.push_back(
        fmt::format("no column is named \"{}\", so one is added, which Canvas will offer as a new "
                    "assignment; --column names an existing one",
                    title));
}

std::string id_in(const Sheet& sheet, const Row& row, std::size_t column) {
    std::string_view id = row[column];
    if (id.ends_with(".0")) { // Canvas accepts this too.
        id.remove_suffix(2);
    }
    if (id.find_first_not_of("0123456789") != std::string_view::npos) {
        sheet.refuse(row.line,
                     fmt::format("the ID \"{}\" isn't plain digits; a spreadsheet may have "
                                 "reformatted or rounded it, so export the gradebook again",
                                 id));
    }
    return std::string(id.substr(std::min(id.find_first_not_of('0'), id.size())));
}

/// The test student's name is in the teacher's language, but its login is always a hash.
bool has_test_students_login(const Row& header, const Row& row) {
    constexpr std::size_t hash_digits = 40;
    const std::optional<std::size_t> login = header.find("sis login id");
    const std::optional<std::size_t> sis_id = header.find("sis user id");
    return login && sis_id && row[*sis_id].empty() && row[*login].size() == hash_digits &&
           row[*login].find_first_not_of("0123456789abcdef") == std::string_view::npos;
}

} // namespace

/// Compares only the letters, because an editor may have changed the spaces to non-breaking ones.
bool is_points_possible(std::string_view cell) {
    std::string letters = lower_case(std::string(cell));
    std::erase_if(letters, [](char letter) { return letter < 'a' || letter > 'z'; });
    return letters == "pointspossible";
}

bool is_canvas_header(const Row& row) {
    return row.find("id") &&
           (row.find("student") || (row.find("lastname") && row.find("firstname")));
}

bool is_from_canvas(std::span<const Row> rows) {
    const Row& header = rows.front();
    if (!is_canvas_header(header)) {
        return false;
    }
    const std::optional<std::size_t> name = header.find("student");
    const std::size_t id = *header.find("id");
    const auto is_assignment = [](const Cell& cell) { return title_in(cell.text) != cell.text; };
    const auto is_points_row = [&](const Row& row) { return is_points_possible(row[*name]); };
    const auto may_be_canvas_id = [&](const Row& row) {
        return !row[id].starts_with('0') && (row[id].empty() || number_in(row[id]));
    };
    return !name || header.find("sis login id") ||
           std::ranges::any_of(header.cells, is_assignment) ||
           std::ranges::any_of(rows, is_points_row) ||
           (header[*name] == "Student" && header[id] == "ID" && header.find("section") &&
            std::ranges::all_of(rows.subspan(1), may_be_canvas_id));
}

Roster canvas_students(const Sheet& sheet, std::span<const Row> rows) {
    const Row& header = rows.front();
    const std::size_t id = *header.find("id");
    const bool split_names = !header.find("student");
    const std::size_t name = *header.find(split_names ? "lastname" : "student");
    const std::size_t first_name = header.find("firstname").value_or(name);

    Roster roster;
    for (const Row& row : rows.subspan(1)) {
        if (row[id].empty() && is_points_possible(row[name])) {
            roster.points_row = &row;
        } else if (!row[id].empty() || !row[name].empty()) { // not the "Manual Posting" row
            const std::string first = split_names ? ", " + std::string(row[first_name]) : "";
            const Identity identity{std::string(row[name]) + first, id_in(sheet, row, id)};
            if (!is_test_student(identity.name) && !has_test_students_login(header, row)) {
                roster.students.push_back({&row, identity});
            }
        }
    }
    return roster;
}

void prepare_canvas(Sheet& sheet, std::span<const Row> rows,
                    const std::optional<std::string>& column, const Assignment& assignment,
                    Roster& roster) {
    const Headings headings{rows.front(), roster.points_row};
    const bool split_names = !headings.header.find("student");
    if (headings.header[0] != (split_names ? "LastName" : "Student") ||
        headings.header[split_names ? 2 : 1] != "ID" || !headings.header.find("section")) {
        roster.warnings.emplace_back("Canvas will refuse the gradebook unless its columns begin "
                                     "as it exported them, from Student and ID to Section");
    }
    if (sheet.separator() == '\t' || !sheet.is_utf8()) {
        roster.warnings.push_back(
            fmt::format("the gradebook {}; save the filled one as \"CSV UTF-8\" for Canvas",
                        sheet.is_utf8() ? "is separated by tabs" : "isn't UTF-8"));
    }

    const auto chosen = choose_column(sheet, headings, column, assignment, roster);
    if (!chosen) {
        add_column(sheet, rows, headings, assignment, roster);
        return;
    }
    roster.column = *chosen;
    const std::string_view points = headings.points_of(*chosen);
    if (!points.empty() && !number_in(points)) {
        sheet.refuse(headings.points->line,
                     fmt::format("Points Possible for \"{}\" is \"{}\", which isn't a number; "
                                 "correct that cell, or export the gradebook again",
                                 headings.header[*chosen], points));
    }
    roster.decimal_mark = decimal_mark_of(points);
    if (!points.empty()) {
        check_maximum(sheet, *headings.points, *number_in(points), assignment);
    }
}

} // namespace bullpen::course
