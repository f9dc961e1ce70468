#include "server/classroom/decisions.hpp"

#include "report/text/csv_writer.hpp"
#include "server/classroom/enrolment.hpp"

#include <fmt/format.h>

#include <sstream>

namespace bullpen::server {

void record_changes(const StoredStudent& before, const StoredStudent& after,
                    const std::string& author, const course::Assignment& assignment,
                    const AssignmentStore& store) {
    const auto record = [&](const std::string& text) { store.record(after.number, author, text); };
    const course::Adjustment& old = before.adjustment;
    const course::Adjustment& now = after.adjustment;
    if (after.extension != before.extension) {
        record(after.extension ? "Extended the deadline to " +
                                     assignment.late_policy.shown_zone.text_of(*after.extension)
                               : "Removed the extension");
    }
    if (now.score != old.score) {
        record(now.score ? fmt::format("Set the score to {}", *now.score) : "Removed the score");
    }
    if (now.add != old.add) {
        record(now.add != 0 ? fmt::format("Set the added points to {}", now.add)
                            : "Removed the added points");
    }
    if (now.days_late != old.days_late) {
        record(now.days_late ? fmt::format("Set the days late to {}", *now.days_late)
                             : "Removed the days late");
    }
    if (now.comment != old.comment) {
        record(now.comment.empty() ? "Removed the comment" : "Commented: " + now.comment);
    }
}

void decide(StudentNumber student, const std::string& author, const course::Assignment& assignment,
            const AssignmentStore& store, const std::function<void(StoredStudent&)>& edit) {
    store.change(student, [&](StoredStudent& stored) {
        const StoredStudent before = stored;
        edit(stored);
        record_changes(before, stored, author, assignment, store);
    });
}

void choose_submission(const Team& team, std::optional<SubmissionId> id, const std::string& author,
                       const course::Assignment& assignment, const AssignmentStore& store) {
    const Instant deadline = deadline_for(team, assignment.late_policy).value_or(Instant::max());
    const std::string text =
        id ? fmt::format("Chose run {}", team.submission(*id) - team.submissions.data() + 1)
           : "Let the usual run count";
    store.whole().transaction([&] {
        if (id) {
            store.set_cancelled(*id, false);
        }
        for (const StoredStudent& member : team.members) {
            store.change(member.number, [&](StoredStudent& stored) {
                if (std::exchange(stored.chosen_at, current_time()) <= deadline) {
                    stored.chosen_earlier = stored.chosen;
                }
                stored.chosen = id;
            });
            if (id != team.chosen()) {
                store.record(member.number, author, text);
            }
        }
    });
}

std::string adjustments_csv(const AssignmentStore& store, const course::TimeZone& zone,
                            const PersonFilter& is_shown) {
    report::CsvWriter csv;
    csv.text("student")
        .text("score")
        .text("add")
        .text("deadline")
        .text("days_late")
        .text("comment");
    csv.end_row();
    const std::vector<StoredStudent> students = store.students();
    const std::vector<std::string> names = distinct_names(students);
    for (std::size_t place = 0; place < students.size(); ++place) {
        course::Adjustment own = students[place].adjustment;
        own.deadline = students[place].extension;
        if (!is_shown(students[place]) || stored_form_of(own) == "{}") {
            continue;
        }
        std::istringstream comment(own.comment);
        std::string line;
        std::getline(comment, line);
        csv.text(names[place]);
        own.score ? csv.number(*own.score) : csv.blank();
        own.add != 0 ? csv.number(own.add) : csv.blank();
        csv.text(own.deadline ? zone.iso_text_of(*own.deadline) : "");
        own.days_late ? csv.number(*own.days_late) : csv.blank();
        csv.text(line).end_row();
        while (std::getline(comment, line)) { // The rows of one student are read as one.
            csv.text(names[place]).blank().blank().blank().blank().text(line).end_row();
        }
    }
    return csv.content();
}

std::string decisions_csv(const AssignmentStore& store, const course::TimeZone& zone,
                          const PersonFilter& is_shown) {
    const std::vector<Person> people = store.whole().people();
    const std::vector<std::string> names = distinct_names(people);
    std::map<StudentNumber, std::string> shown{{whole_class, ""}};
    for (std::size_t place = 0; place < people.size(); ++place) {
        if (is_shown(people[place])) {
            shown[people[place].number] = names[place];
        }
    }
    report::CsvWriter csv;
    csv.text("time").text("by").text("student").text("decision").end_row();
    for (const HistoryEntry& entry : store.whole().history(store.number())) {
        if (const auto student = shown.find(entry.student); student != shown.end()) {
            csv.text(zone.iso_text_of(entry.made_at)).text(entry.author).text(student->second);
            csv.text(entry.text).end_row();
        }
    }
    return csv.content();
}

} // namespace bullpen::server
