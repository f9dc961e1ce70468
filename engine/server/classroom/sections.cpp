#include "server/classroom/sections.hpp"

#include "course/submissions/person_name.hpp"
#include "support/text.hpp"

#include <re2/re2.h>

#include <algorithm>
#include <sstream>

namespace bullpen::server {
namespace {

std::set<std::string> between_semicolons(const std::string& cell) {
    std::set<std::string> parts;
    std::istringstream text(lower_case(cell));
    for (std::string part; std::getline(text, part, ';');) {
        parts.insert(course::as_it_looks(part));
    }
    parts.erase("");
    return parts;
}

} // namespace

Sections::Sections(const std::vector<Person>& people) {
    for (const Person& person : people) {
        if (person.role == Role::student && cells_.insert(person.section).second) {
            known_.merge(between_semicolons(person.section));
        }
    }
}

std::set<std::string> Sections::named_in(const std::string& cell) const {
    static const RE2 separator(",| and ");
    std::set<std::string> names = between_semicolons(cell);
    for (std::string name : std::set(names)) {
        RE2::GlobalReplace(&name, separator, ";");
        std::set<std::string> parts = between_semicolons(name);
        if (std::ranges::includes(known_, parts)) {
            names.merge(parts);
        }
    }
    return names;
}

std::set<std::string> Sections::cells_within(const std::string& assistants_cell) const {
    const std::set<std::string> own = named_in(assistants_cell);
    std::set<std::string> cells = cells_;
    std::erase_if(cells, [&](const std::string& cell) {
        return std::ranges::none_of(named_in(cell),
                                    [&](const std::string& name) { return own.contains(name); });
    });
    return cells;
}

} // namespace bullpen::server
