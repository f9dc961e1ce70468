#include "course/term/lateness.hpp"

#include "support/errors.hpp"
#include "support/text.hpp"
#include <algorithm>
#include <fmt/format.h>

namespace bullpen::course {
namespace {

using MoodleState = MoodleRecord::State;

/// In other languages than English, the work that is out of the ordinary has a rarer status.
std::string usual_status(const std::vector<EnrolledStudent>& enrolled) {
    std::map<std::string, int> uses{{"", 0}};
    for (const EnrolledStudent& student : enrolled) {
        uses[student.record.status] += student.submission ? 1 : 0;
    }
    return std::ranges::max_element(uses, {}, [](const auto& use) { return use.second; })->first;
}

std::string note_on_status(const MoodleRecord& record, const std::string& usual) {
    switch (record.state) {
    case MoodleState::draft:
        return "it is only a draft in Moodle";
    case MoodleState::reopened:
        return "it was reopened in Moodle";
    case MoodleState::unknown:
        return record.status == usual || !record.has_time
                   ? ""
                   : fmt::format("its status in Moodle is \"{}\"", record.status);
    default:
        return "";
    }
}

bool has_same_download(const Student& student) {
    const auto downloaded = [](const GradeRow& row) {
        return row.replaced_hash.value_or(row.submission.files_hash);
    };
    return student.earlier != nullptr && downloaded(*student.earlier) == downloaded(student.row);
}

void take_record(Student& student, const MoodleRecord& record) {
    std::optional<Instant>& time = student.row.submission.received_at;
    if (record.state == MoodleState::reopened) { // Moodle then has the time of the reopening.
        time = has_same_download(student) ? student.earlier->submission.received_at : std::nullopt;
    } else if (!student.keeps_row || !time) {
        time = record.handed_in;
    }
    student.circumstances.handed_in = time;
    student.circumstances.own_deadline = record.own_deadline;
    if (record.is_never_due) {
        student.circumstances.handed_in.reset();
        student.is_never_due = true;
    }
}

} // namespace

void apply_moodle_records(ClassMembers& members, const std::vector<EnrolledStudent>& enrolled,
                          const tournament::Log& log) {
    const std::string usual = usual_status(enrolled);
    std::map<std::size_t, std::vector<MoodleRecord>> records; // by submission
    for (std::size_t index = 0; index < enrolled.size(); ++index) {
        const EnrolledStudent& listed = enrolled[index];
        if (listed.submission) {
            records[*listed.submission].push_back(listed.record);
            take_record(members.students[members.numbers[index]], listed.record);
        } else if (listed.record.has_time) {
            const std::string note = note_on_status(listed.record, usual);
            log.warn(fmt::format("{} (id {}) has work in Moodle that isn't in the download{}; to "
                                 "grade it, give its files with --only",
                                 listed.identity.name, listed.identity.id,
                                 note.empty() ? "" : " (" + note + ")"));
        }
    }
    for (const auto& [submission, of_members] : records) {
        Student& student = members.students[submission];
        // A group's row has the earliest deadline. A member with a later one gets their own row.
        const MoodleRecord record = std::ranges::min(of_members, {}, [](const MoodleRecord& each) {
            return std::tuple(!each.has_time, each.is_never_due, each.own_deadline, each.handed_in);
        });
        take_record(student, record);
        if (const std::string note = note_on_status(record, usual); !note.empty()) {
            student.notes.push_back(note);
            log.warn(fmt::format("the work of {} is graded, but {}", student.row.submission.student,
                                 note));
        }
    }
}

void require_current_times(const std::vector<Student>& students, const LatePolicy& policy) {
    for (const Student& student : students) {
        if (policy.penalty > 0 && student.circumstances.handed_in && student.earlier != nullptr &&
            student.row.gradebook_key.empty() && !has_same_download(student)) {
            throw UsageError(printable(fmt::format(
                "{} has new files, and the last run's worksheet has the time of the old ones; "
                "download the worksheet again, and name it with --gradebook",
                student.row.submission.student)));
        }
    }
}

void mark_unknown_times(std::vector<Student>& students, const LatePolicy& policy,
                        bool lists_late_work) {
    if (policy.penalty == 0 ||
        (policy.deadline && std::chrono::system_clock::now() <= *policy.deadline)) {
        return;
    }
    std::vector<Student*> untimed;
    bool knows_any = false;
    for (Student& student : students) {
        const Submission& submission = student.row.submission;
        const bool is_known =
            student.circumstances.handed_in || student.is_never_due ||
            (submission.identity.origin == NameOrigin::canvas && student.row.replaced_hash != "");
        if (student.work && !is_known) {
            untimed.push_back(&student);
        }
        knows_any |= student.work && is_known;
    }
    if (!knows_any && lists_late_work) {
        return;
    }
    for (Student* student : untimed) {
        student->circumstances.is_time_unknown = true;
        if (!knows_any && !calculate_final_score(0, policy, student->circumstances).is_final()) {
            throw UsageError(fmt::format(
                "[assignment] has a late_penalty, but {}. Or list the late work yourself, in "
                "adjustments that have a column \"days_late\"; all other work then counts as on "
                "time",
                policy.deadline ? "nothing says when the work was handed in; give Moodle's "
                                  "worksheet as --gradebook"
                                : "no deadline; add one"));
        }
    }
}

} // namespace bullpen::course
