#include "server/classroom/enrolment.hpp"

#include "course/leaderboard/aliases.hpp"
#include "course/students/student_matcher.hpp"
#include "course/submissions/person_name.hpp"
#include "support/errors.hpp"
#include "support/hash.hpp"
#include "support/json.hpp"
#include "support/text.hpp"

#include <fmt/ranges.h>
#include <nlohmann/json.hpp>
#include <sodium/randombytes.h>

#include <algorithm>
#include <map>
#include <set>

namespace bullpen::server {
namespace {

using course::Identity;
using course::StudentMatch;

constexpr std::string_view alias_key_setting = "alias key";

/// Pairs the rows of a roster with the stored students.
class Pairing {
public:
    Pairing(const std::vector<Person>& stored, const std::vector<Identity>& listed)
        : stored_(stored), listed_(listed), is_taken_(stored.size()), partners_(listed.size()) {
        std::vector<Identity> identities;
        std::ranges::transform(stored, std::back_inserter(identities), identity_of);
        matches_ = course::StudentMatcher(identities).match_all(listed);
        for (std::size_t row = 0; row < listed.size(); ++row) {
            if (matches_[row].is_found()) {
                pair(row, matches_[row].student);
            }
        }
        settle_new_names();
        refuse_doubts();
        settle_corrections();
    }

    /// The index of the stored student who is on this row.
    std::optional<std::size_t> partner_of(std::size_t row) const { return partners_[row]; }

    std::vector<std::string> warnings;

private:
    void pair(std::size_t row, std::size_t student) {
        partners_[row] = student;
        is_taken_[student] = true;
    }

    /// An id carries a student through a new name, unless the old name is still on the roster.
    void settle_new_names() {
        const course::StudentMatcher roster(listed_);
        for (std::size_t row = 0; row < listed_.size(); ++row) {
            const auto [kind, student] = matches_[row];
            if (kind != StudentMatch::Kind::id && kind != StudentMatch::Kind::disputed_id) {
                continue;
            }
            const std::string& old_name = stored_[student].name;
            if (!roster.find(old_name).empty() || (!partners_[row] && is_taken_[student])) {
                throw UsageError(printable(fmt::format(
                    "the roster gives the id {} to {}, but that was the id of {}, who is still on "
                    "it; give each student the id that they had, so that they keep their own work",
                    listed_[row].id, listed_[row].name, old_name)));
            }
            pair(row, student);
            warnings.push_back(fmt::format(
                "{} now has the link and the work of {}, because the roster gives them the same id",
                listed_[row].name, old_name));
        }
    }

    void refuse_doubts() const {
        std::vector<std::string> renumbered;
        std::set<std::string> leaving;
        for (const std::size_t student : leavers()) {
            leaving.merge(course::spellings_of(stored_[student].name));
        }
        for (std::size_t row = 0; row < listed_.size(); ++row) {
            const std::string& name = listed_[row].name;
            const auto is_leaving = [&](const std::string& each) { return leaving.contains(each); };
            if (partners_[row] || std::ranges::none_of(course::spellings_of(name), is_leaving)) {
                continue;
            }
            if (matches_[row].kind != StudentMatch::Kind::namesake) {
                throw UsageError(printable(fmt::format("several students are named {}, and the "
                                                       "roster doesn't tell whose link and work "
                                                       "are whose; give them the ids that they "
                                                       "had. If they had none, first use a roster "
                                                       "with ids and without the new student",
                                                       name)));
            }
            renumbered.push_back(name);
        }
        if (renumbered.size() > 1) {
            throw UsageError(printable(fmt::format(
                "the roster gives new ids to {} and {} more, who would lose their links and their "
                "work; give them the ids that they had, or first use a roster that has no "
                "ids",
                renumbered.front(), renumbered.size() - 1)));
        }
    }

    std::vector<std::size_t> leavers() const {
        std::vector<std::size_t> found;
        for (std::size_t student = 0; student < stored_.size(); ++student) {
            if (stored_[student].is_enrolled && !is_taken_[student]) {
                found.push_back(student);
            }
        }
        return found;
    }

    /// Without an id, a corrected name looks like one student who leaves and another who joins.
    void settle_corrections() {
        std::vector<std::pair<std::size_t, std::vector<std::string>>> newcomers;
        for (std::size_t row = 0; row < listed_.size(); ++row) {
            if (!partners_[row]) {
                newcomers.emplace_back(row, course::words_with_family_name_last(listed_[row].name));
            }
        }
        for (const std::size_t student : leavers()) {
            const Person& old = stored_[student];
            const std::vector<std::string> old_words =
                course::words_with_family_name_last(old.name);
            std::map<course::NameLikeness, std::vector<std::size_t>> rows;
            for (const auto& [row, words] : newcomers) {
                if (old.roster_id.empty() || listed_[row].id.empty()) {
                    rows[course::likeness_of(old_words, words)].push_back(row);
                }
            }
            rows.erase(course::NameLikeness::different);
            if (rows.empty()) {
                continue;
            }
            const auto& [likeness, closest] = *rows.begin();
            const std::string& name = listed_[closest.front()].name;
            if (likeness != course::NameLikeness::corrected || closest.size() > 1 ||
                partners_[closest.front()]) {
                throw UsageError(printable(fmt::format(
                    R"("{0}" has left the roster, and "{1}" is new. If they are one student, first )"
                    R"(use a roster with "{0}" and any id in a column "id", and then change the name )"
                    R"(beside that id. If "{1}" is a new student, first use a roster with neither of )"
                    "them, and then add the new one",
                    old.name, name)));
            }
            pair(closest.front(), student);
            warnings.push_back(fmt::format(
                R"("{}" is taken as a correction of "{}", and keeps the link and the work)", name,
                old.name));
        }
    }

    const std::vector<Person>& stored_;
    const std::vector<Identity>& listed_;
    std::vector<StudentMatch> matches_; ///< by row
    std::vector<bool> is_taken_;
    std::vector<std::optional<std::size_t>> partners_;
};

} // namespace

std::string new_token() {
    constexpr std::size_t digits = 48;
    Digest bytes{};
    randombytes_buf(bytes.data(), bytes.size());
    return hex(bytes).substr(0, digits);
}

Identity identity_of(const Person& student) {
    return {student.name, student.roster_id, student.other_ids,
            student.has_joined ? course::NameOrigin::joined : course::NameOrigin::plain};
}

std::vector<std::string> enrol(std::vector<Person>& people, const course::StudentList& roster) {
    StudentNumber last = people.empty() ? 0 : people.back().number;
    std::vector<Person> students = people;
    std::erase_if(students, [](const Person& person) { return person.has_joined; });
    const std::vector<Person> before = students;
    const Pairing pairing(before, roster.students);
    std::vector<std::string> warnings = pairing.warnings;
    for (Person& student : students) {
        student.is_enrolled = false;
    }
    std::map<std::string, std::string> spellings; // of each group
    for (std::size_t row = 0; row < roster.students.size(); ++row) {
        const Identity& listed = roster.students[row];
        const course::RosterDetails& details = roster.details[row];
        const std::size_t index = pairing.partner_of(row).value_or(students.size());
        if (index == students.size()) {
            students.push_back({.number = ++last, .name = listed.name, .token = new_token()});
        }
        Person& student = students[index];
        student.name = listed.name;
        student.roster_id = listed.id;
        student.other_ids = listed.other_ids;
        student.is_enrolled = true;
        student.role = details.role;
        student.listed_group =
            spellings.emplace(lower_case(details.group), details.group).first->second;
        student.section = details.section;
        student.cells = json_line(details.cells);
    }
    for (std::size_t index = 0; index < before.size(); ++index) {
        if (before[index].is_enrolled && !students[index].is_enrolled) {
            const Person& left = before[index];
            warnings.push_back(fmt::format(
                "{} is no longer on the roster{}, so their link is switched off; their work is "
                "kept, and both return if you put them back",
                left.name, left.roster_id.empty() ? "" : " with the id " + left.roster_id));
        }
    }
    std::erase_if(people, [](const Person& person) { return !person.has_joined; });
    people.insert(people.end(), students.begin(), students.end());
    std::ranges::sort(people, {}, &Person::number);
    return warnings;
}

bool has_alias_key(ClassStore& store) {
    return !store.setting(alias_key_setting).empty();
}

void give_aliases(ClassStore& store, course::NameOrigin origin,
                  const std::optional<std::string>& wanted_key) {
    const std::string old_key = store.setting(alias_key_setting);
    const std::string key = wanted_key.value_or(old_key.empty() ? new_token() : old_key);
    std::vector<Person> students = store.people();
    const std::vector<std::string> names = distinct_names(students);
    std::vector<course::Grade> grades;
    std::map<std::string, std::string> earlier;
    for (const Person& student : students) {
        const std::string& name = names[grades.size()];
        grades.push_back(
            {{.student = name, .identity = {.id = student.roster_id, .origin = origin}}});
        if (!student.alias.empty() && (key == old_key || student.has_joined)) {
            earlier[name] = student.alias;
        }
    }
    course::give_aliases(grades, key, earlier);
    for (std::size_t index = 0; index < students.size(); ++index) {
        students[index].alias = grades[index].alias;
    }
    store.save(students);
    store.set(alias_key_setting, key);
}

std::map<std::string, std::string> aliases_for_groups(const std::set<std::string>& groups,
                                                      ClassStore& store) {
    std::vector<course::Grade> grades;
    grades.reserve(groups.size());
    for (const std::string& group : groups) {
        grades.push_back({{.student = "group " + group, .identity = {.id = "group " + group}}});
    }
    std::map<std::string, std::string> taken;
    for (const Person& person : store.people()) {
        grades.push_back({{.student = std::to_string(person.number)}});
        taken[grades.back().submission.student] = person.alias;
    }
    course::give_aliases(grades, store.setting(alias_key_setting), taken);
    std::map<std::string, std::string> aliases;
    for (std::size_t index = 0; const std::string& group : groups) {
        aliases[group] = grades[index++].alias;
    }
    aliases.erase("");
    return aliases;
}

std::vector<std::string> distinct_names(const std::vector<Person>& students) {
    std::map<std::string, int> uses;
    for (const Person& student : students) {
        ++uses[course::as_it_looks(student.name)];
    }
    std::set<std::string> taken;
    std::vector<std::string> names;
    for (const Person& student : students) {
        std::string name = printable(student.name);
        if (uses[course::as_it_looks(student.name)] > 1 && !student.roster_id.empty()) {
            name += fmt::format(" ({})", printable(student.roster_id));
        }
        while (!taken.insert(course::as_it_looks(name)).second) {
            name += fmt::format(" (number {})", student.number);
        }
        names.push_back(name);
    }
    return names;
}

} // namespace bullpen::server
