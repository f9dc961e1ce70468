#include "server/classroom/links.hpp"

#include "report/text/csv_writer.hpp"
#include "server/classroom/enrolment.hpp"
#include "server/classroom/sections.hpp"
#include "support/hash.hpp"
#include "support/json.hpp"
#include "support/text.hpp"

#include <nlohmann/json.hpp>

#include <fstream>

namespace bullpen::server {
namespace {

constexpr std::string_view teachers_token_setting = "teacher token";

std::string key_of_cookie(std::string_view cookie) {
    return hex(hash_fields({"key", cookie}));
}

void add_link_row(report::CsvWriter& csv, const Person& person, const std::string& name,
                  const std::string& link, const std::vector<std::size_t>& columns) {
    const std::vector<std::string> cells = Json::parse(person.cells);
    csv.text(name).text(person.token).text(link);
    for (const std::size_t column : columns) {
        csv.text(column < cells.size() ? cells[column] : "");
    }
    csv.end_row();
}

} // namespace

std::string cookie_for(std::string_view token) {
    return hex(hash_fields({"cookie", token}));
}

Links::Links(ClassStore& store, ClassFolder folder, std::string address)
    : store_(store), folder_(std::move(folder)), address_(std::move(address)) {
    if (!fs::exists(folder_.teacher_link()) || store_.setting(teachers_token_setting).empty()) {
        store_.set(teachers_token_setting, new_token());
    }
    teachers_link_ = link_with(store_.setting(teachers_token_setting));
    folder_.write_privately(folder_.teacher_link(), teachers_link_ + '\n');
}

std::optional<Caller> Links::owner_of_cookie(std::string_view cookie) const {
    const std::string key = key_of_cookie(cookie);
    const std::scoped_lock lock(mutex_);
    const auto found = owners_.find(key);
    return found == owners_.end() ? std::nullopt : std::optional(found->second);
}

std::string Links::link_with(const std::string& token) const {
    // A browser never sends the part after the #, so no server or proxy can log it.
    return address_ + "#token=" + token;
}

void Links::replace(StudentNumber person, const std::string& author) {
    store_.transaction([&] {
        Person changed = store_.person(person).value();
        changed.token = new_token();
        store_.save(std::vector{changed});
        store_.record({whole_course, person, author, "Replaced the link"});
    });
    take_up_tokens();
}

void Links::take_up_tokens() {
    const std::scoped_lock lock(mutex_);
    report::CsvWriter csv;
    csv.text("student").text("token").text("link");
    const std::string stored = store_.setting(roster_headings_setting);
    const std::vector<std::string> headings = Json::parse(stored.empty() ? "[]" : stored);
    std::set<std::string> taken{"", "student", "token", "link"};
    columns_.clear();
    for (std::size_t column = 0; column < headings.size(); ++column) {
        if (taken.insert(lower_case(headings[column])).second) {
            columns_.push_back(column);
            csv.text(headings[column]);
        }
    }
    csv.end_row();

    const std::vector<Person> people = store_.people();
    const std::vector<std::string> names = distinct_names(people);
    const Sections sections(people);
    owners_ = {{key_of_cookie(cookie_for(store_.setting(teachers_token_setting))),
                {the_teacher, Role::teacher, "the teacher"}}};
    for (std::size_t index = 0; index < people.size(); ++index) {
        if (const Person& person = people[index]; person.is_enrolled) {
            const bool is_limited = person.role == Role::assistant && !person.section.empty();
            owners_[key_of_cookie(cookie_for(person.token))] = {
                person.number, person.role, names[index],
                is_limited ? std::optional(sections.cells_within(person.section)) : std::nullopt};
            add_link_row(csv, person, names[index], link_with(person.token), columns_);
        }
    }
    folder_.write_privately(folder_.links(), csv.content());
}

void Links::add(const Person& player) {
    const std::scoped_lock lock(mutex_);
    const Caller caller{player.number, player.role, printable(player.name)};
    if (owners_.emplace(key_of_cookie(cookie_for(player.token)), caller).second &&
        fs::exists(folder_.links())) { // A new file would not be private.
        report::CsvWriter csv;
        add_link_row(csv, player, caller.name, link_with(player.token), columns_);
        // If this fails nothing is lost, because the next start writes the whole file.
        std::ofstream(folder_.links(), std::ios::app | std::ios::binary) << csv.content();
    }
}

} // namespace bullpen::server
