#include "course/gradebook/student_list.hpp"

#include "course/gradebook/roster.hpp"
#include "course/gradebook/sheet_file.hpp"
#include "course/submissions/file_name.hpp"
#include "course/submissions/person_name.hpp"
#include "support/text.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace bullpen::course {
namespace {

constexpr std::size_t max_listed_students = 10'000;
constexpr std::size_t max_listed_name_bytes = 256;

bool is_plain_list_header(const Row& row, const Row* below) {
    // A title above the header may be the word "student" too.
    return row.find("student") && (below == nullptr || !below->find("student"));
}

const TableKind student_list_table{
    [](const Row& row, const Row* below) {
        return is_plain_list_header(row, below) || is_canvas_header(row) ||
               (below != nullptr && is_moodle_header(row, *below));
    },
    R"(is not a Canvas gradebook or a Moodle worksheet, and has no column named "student")"};

Roster plain_students(std::span<const Row> rows) {
    const std::size_t name = *rows.front().find("student");
    const std::optional<std::size_t> id = rows.front().find("id");
    Roster roster{.system = NameOrigin::plain};
    for (const Row& row : rows.subspan(1)) {
        roster.students.push_back(
            {&row, {std::string(row[name]), std::string(id ? row[*id] : "")}});
    }
    return roster;
}

/// A kind of id that the table lacks is empty, so that each kind keeps its place.
std::vector<std::string> other_ids_in(const Row& header, const Row& row) {
    std::vector<std::string> ids;
    for (const char* heading : {"sis user id", "sis login id", "identifier", "id number",
                                "email address", "username", "email"}) {
        const std::optional<std::size_t> column = header.find(heading);
        ids.emplace_back(column ? row[*column] : "");
    }
    return ids;
}

void check_ids(const Sheet& sheet, const std::vector<RosterRow>& students) {
    std::map<std::string_view, std::size_t> lines;
    for (const auto& [row, identity, anonymous_name] : students) {
        const auto [first, is_new] = lines.emplace(identity.id, row->line);
        if (!is_new && !identity.id.empty()) {
            sheet.refuse(row->line, fmt::format("the id {} is also on line {}; keep one row",
                                                identity.id, first->second));
        }
    }
}

void check_names(const Sheet& sheet, const std::vector<RosterRow>& students) {
    std::map<std::string, const RosterRow*> first_with_name;
    for (const RosterRow& student : students) {
        if (student.identity.name.empty()) {
            sheet.refuse(student.row->line, "this row names no student; fill it in, or remove it");
        }
        if (std::max(student.identity.name.size(), student.identity.id.size()) >
            max_listed_name_bytes) {
            sheet.refuse(student.row->line,
                         fmt::format("the name or the id is over the limit of {} bytes",
                                     max_listed_name_bytes));
        }
        const RosterRow* first =
            first_with_name.emplace(as_it_looks(student.identity.name), &student).first->second;
        if (first != &student && (first->identity.id.empty() || student.identity.id.empty())) {
            sheet.refuse(student.row->line,
                         fmt::format(R"("{}" is also on line {}; if these are two students, give )"
                                     R"(each an id in a column named "id")",
                                     student.identity.name, first->row->line));
        }
    }
}

RosterDetails details_in(const Sheet& sheet, const Row& header, const Row& row) {
    const auto cell = [&](std::string_view heading) {
        const std::optional<std::size_t> column = header.find(heading);
        return as_it_looks(std::string(column ? row[*column] : ""));
    };
    RosterDetails details{.group = cell("group"), .section = cell("section")};
    if (const std::string role = cell("role"); !role.empty()) {
        const auto* found = std::ranges::find(role_names, lower_case(role));
        if (found == role_names.end()) {
            sheet.refuse(row.line, fmt::format(R"(the role "{}" is unknown; write "student", )"
                                               R"("assistant" or "teacher")",
                                               beginning_of(role, max_listed_name_bytes)));
        }
        details.role = Role(found - role_names.begin());
    }
    if (details.group.size() > max_listed_name_bytes) {
        sheet.refuse(row.line, fmt::format("the group's name is over the limit of {} bytes",
                                           max_listed_name_bytes));
    }
    for (std::size_t column = 0; column < header.cells.size(); ++column) {
        details.cells.emplace_back(row[column]);
    }
    return details;
}

} // namespace

Roster read_roster(const Sheet& sheet, std::span<const Row> rows) {
    Roster roster = is_from_canvas(rows)           ? canvas_students(sheet, rows)
                    : rows.front().find("student") ? plain_students(rows)
                                                   : moodle_students(sheet, rows);
    for (RosterRow& student : roster.students) {
        student.identity.origin = roster.system;
        student.identity.other_ids = other_ids_in(rows.front(), *student.row);
    }
    check_ids(sheet, roster.students);
    return roster;
}

StudentList read_student_list(const fs::path& file) {
    SheetFile table(file, student_list_table);
    const Sheet& sheet = table.sheet();
    const std::span<const Row> rows = table.rows();
    const Row& header = rows.front();
    if (!sheet.is_utf8()) {
        sheet.refuse(header.line,
                     R"(the file isn't UTF-8, so names would be misread; save it as "CSV UTF-8")");
    }
    const Roster roster = read_roster(sheet, rows);
    if (roster.students.empty()) {
        sheet.refuse(header.line, "there is no student below this header");
    }
    if (roster.students.size() > max_listed_students) {
        sheet.refuse(header.line, fmt::format("there are more students than the limit of {}",
                                              max_listed_students));
    }
    check_names(sheet, roster.students);
    StudentList list{.origin = roster.system};
    for (const RosterRow& student : roster.students) {
        list.students.emplace_back(student.identity).name = composed(student.identity.name);
        list.details.push_back(details_in(sheet, header, *student.row));
    }
    std::ranges::transform(header.cells, std::back_inserter(list.headings), &Cell::text);
    return list;
}

} // namespace bullpen::course
