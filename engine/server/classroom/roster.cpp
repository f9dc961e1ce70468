#include "server/classroom/roster.hpp"

#include "config/tables/sheet.hpp"
#include "server/classroom/enrolment.hpp"
#include "server/classroom/links.hpp"
#include "server/classroom/sections.hpp"
#include "support/hash.hpp"
#include "support/json.hpp"
#include "support/text.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>
#include <re2/re2.h>

#include <algorithm>

namespace bullpen::server {
namespace {

constexpr std::string_view roster_text_setting = "roster";
constexpr std::string_view roster_hash_setting = "roster hash";
constexpr std::string_view roster_origin_setting = "roster origin";

std::string role_words(Role role) {
    return fmt::format("{} {}", role == Role::assistant ? "an" : "a",
                       course::role_names.at(std::size_t(role)));
}

/// Each phrase follows the person's name. `before` is null for someone who is new.
std::vector<std::string> changes_of(const Person* before, const Person& after) {
    const Person old = before != nullptr ? *before : Person{.is_enrolled = false};
    std::vector<std::string> phrases;
    if (!after.is_enrolled) {
        phrases.resize(old.is_enrolled ? 1 : 0, "leaves the class, and their link is switched off");
        return phrases;
    }
    if (!old.is_enrolled) {
        phrases.push_back((before != nullptr ? "returns as " : "is new, as ") +
                          role_words(after.role));
    } else if (old.role != after.role) {
        phrases.push_back("becomes " + role_words(after.role));
    }
    if (before != nullptr && old.name != after.name) {
        phrases.push_back("has the link and the work of " + old.name);
    }
    if (before != nullptr && old.roster_id != after.roster_id) {
        phrases.push_back(after.roster_id.empty() ? "has no id" : "gets the id " + after.roster_id);
    }
    if (old.listed_group != after.listed_group) {
        phrases.push_back(after.listed_group.empty() ? "leaves the group " + old.listed_group
                                                     : "joins the group " + after.listed_group);
    }
    if (old.section != after.section) {
        phrases.push_back(after.section.empty() ? "leaves the section " + old.section
                                                : "is in the section " + after.section);
    }
    return phrases;
}

void warn_about_sections(RosterPlan& plan) {
    const Sections sections(plan.people);
    std::map<std::string, std::set<std::string>> by_group;
    for (const Person& person : plan.people) {
        if (!person.is_enrolled || person.section.empty()) {
            continue;
        }
        if (person.role == Role::assistant && sections.cells_within(person.section).empty()) {
            plan.warnings.push_back(fmt::format(
                "the assistant {} sees nobody, because no student is in the section {}; separate "
                "several sections with semicolons",
                person.name, person.section));
        } else if (person.role == Role::student && !person.listed_group.empty()) {
            by_group[person.listed_group].insert(lower_case(person.section));
        }
    }
    for (const auto& [group, own] : by_group) {
        if (own.size() > 1) {
            plan.warnings.push_back(fmt::format(
                "the group {} has members in {}; if you mean separate groups, give them "
                "different names",
                group, counted(own.size(), "section")));
        }
    }
}

bool sees_more_students(const Person& old, const Person& now, const Sections& sections) {
    return old.role == Role::assistant && now.role == Role::assistant && !old.section.empty() &&
           (now.section.empty() || !std::ranges::includes(sections.cells_within(old.section),
                                                          sections.cells_within(now.section)));
}

/// Ends a sentence about the powers that a person gets. It is empty if they get none.
std::string grant_of(const Person* old, const Person& now, const Sections& sections) {
    if (!now.is_enrolled || now.role == Role::student) {
        return "";
    }
    if (old == nullptr || !old->is_enrolled || now.role > old->role) {
        return "will be " + role_words(now.role);
    }
    return old->section != now.section && sees_more_students(*old, now, sections)
               ? "will see more students"
               : "";
}

/// The people are in the order of their numbers, and new ones come last.
const Person* earlier_self(const std::vector<Person>& before, std::size_t place) {
    return place < before.size() ? &before[place] : nullptr;
}

} // namespace

RosterFile read_roster_file(const fs::path& file) {
    return {config::read_sheet_text(file), hex(hash_file(file)), course::read_student_list(file)};
}

std::string RosterPlan::id() const {
    return hex(hash_fields({roster.hash, json_line(changes)}));
}

RosterPlan plan_roster(RosterFile roster, ClassStore& store) {
    const std::vector<Person> before = store.people();
    RosterPlan plan{.roster = std::move(roster), .people = before};
    plan.warnings = enrol(plan.people, plan.roster.list);
    const std::vector<std::string> names = distinct_names(plan.people);
    const Sections sections(plan.people);
    for (std::size_t place = 0; place < plan.people.size(); ++place) {
        const Person* old = earlier_self(before, place);
        for (const std::string& phrase : changes_of(old, plan.people[place])) {
            plan.changes.push_back(printable(fmt::format("{} {}.", names[place], phrase)));
        }
        if (const std::string grant = grant_of(old, plan.people[place], sections); !grant.empty()) {
            plan.grants.push_back(fmt::format("{} {}.", names[place], grant));
            if (old != nullptr) {
                plan.promotions[old->number] = *old;
            }
        }
        plan.changes_groups |=
            plan.people[place].listed_group != (old != nullptr ? old->listed_group : "");
    }
    warn_about_sections(plan);
    std::ranges::transform(plan.warnings, plan.warnings.begin(), printable);
    return plan;
}

void apply_roster(const RosterPlan& plan, const std::string& author, ClassStore& store) {
    const std::vector<Person> before = store.people();
    for (std::size_t place = 0; !before.empty() && place < plan.people.size(); ++place) {
        const Person& person = plan.people[place];
        for (const std::string& phrase : changes_of(earlier_self(before, place), person)) {
            store.record({whole_course, person.number, author,
                          fmt::format("Changed the roster: {} {}", person.name, phrase)});
        }
    }
    store.save(plan.people);
    store.set(roster_text_setting, plan.roster.text);
    store.set(roster_hash_setting, plan.roster.hash);
    store.set(roster_origin_setting, std::to_string(int(plan.roster.list.origin)));
    store.set(roster_headings_setting, json_line(plan.roster.list.headings));
}

StoredRoster stored_roster(ClassStore& store) {
    return {store.setting(roster_hash_setting),
            course::NameOrigin(std::stoi("0" + store.setting(roster_origin_setting)))};
}

fs::path write_stored_roster(ClassStore& store, const fs::path& folder) {
    const fs::path file = folder / "roster.csv";
    write_atomically(file, store.setting(roster_text_setting));
    return file;
}

std::string about_roster(std::string message) {
    static const RE2 with_line(R"(^/.*?/server-scratch/[^:]*/roster\.csv:(\d+))");
    static const RE2 without_line(R"(^/.*?/server-scratch/[^:]*/roster\.csv)");
    RE2::Replace(&message, with_line, R"(line \1 of the roster)");
    RE2::Replace(&message, without_line, "the roster");
    return message;
}

} // namespace bullpen::server
