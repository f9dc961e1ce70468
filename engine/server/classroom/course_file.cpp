#include "server/classroom/course_file.hpp"

#include "config/syntax.hpp"
#include "entries/load_config.hpp"
#include "server/storage/class_folder.hpp"
#include "support/text.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace bullpen::server {
namespace {

constexpr std::size_t max_assignments = 100;
constexpr std::size_t max_assignment_name_bytes = 64;
constexpr std::size_t max_course_text_bytes = 4096;

ListedAssignment read_listed(const config::ConfigValue& value, const CourseFile& earlier) {
    const std::string& name = value.key();
    if (name.empty() || name.size() > max_assignment_name_bytes || printable(name) != name) {
        value.fail(fmt::format("an assignment needs a name of 1 to {} bytes, such as week3",
                               max_assignment_name_bytes));
    }
    if (earlier.assignments.size() == max_assignments) {
        value.fail(fmt::format("a course may have at most {} assignments", max_assignments));
    }
    std::string path = value.text(max_course_text_bytes);
    std::ranges::replace(path, '\\', '/');
    const fs::path file = value.file().parent_path() / path;
    if (!fs::is_regular_file(file)) {
        value.fail(fmt::format("there is no file {}; name the assignment's config, as in "
                               "\"week3/assignment.toml\"",
                               config::excerpt(file.string())));
    }
    for (const ListedAssignment& other : earlier.assignments) {
        if (fs::equivalent(other.config_file, file)) {
            value.fail(fmt::format("{} has this file too; give each assignment its own",
                                   config::excerpt(other.name)));
        }
    }
    return {name, file};
}

} // namespace

CourseFile read_course_file(const fs::path& file) {
    require_out_of_reach(file);
    config::Schema either = config::config_schema();
    either[""].emplace_back("assignments");
    const config::ConfigValue top = config::ConfigValue::parse(file, either);
    const std::optional<config::ConfigValue> table = top.find("assignments");
    if (!table) {
        return {.assignments = {{.config_file = file}}};
    }
    for (const config::ConfigValue& member : top.members()) {
        if (member.key() != "title" && member.key() != "assignments") {
            member.fail(fmt::format("a course has only \"title\" and [assignments]; put {} in the "
                                    "config of each assignment",
                                    config::excerpt(member.key())));
        }
    }
    const std::optional<config::ConfigValue> title = top.find("title");
    CourseFile course{title ? title->text(max_course_text_bytes) : file.stem().string()};
    for (const config::ConfigValue& value : table->members()) {
        course.assignments.push_back(read_listed(value, course));
    }
    if (course.assignments.empty()) {
        table->fail(R"(the course has no assignment; add a line such as week3 = "week3.toml")");
    }
    return course;
}

course::Assignment read_served_assignment(const ListedAssignment& listed,
                                          const InstallPaths& paths) {
    require_out_of_reach(listed.config_file);
    config::Config config = entries::load_config(listed.config_file, paths);
    if (config.settings.sandbox == sandbox::SandboxMode::off) {
        config.text->find("sandbox")->fail("a server always uses the sandbox; remove this line");
    }
    config.settings.sandbox = sandbox::SandboxMode::required;
    course::Assignment assignment = course::read_assignment_or_contest(std::move(config));
    assignment.is_in_course = !listed.name.empty();
    return assignment;
}

} // namespace bullpen::server
