#include "server/grades/students_work.hpp"

#include "server/classroom/counted_submission.hpp"
#include "server/classroom/enrolment.hpp"

namespace bullpen::server {
namespace {

std::string find_files_at_deadline(const StudentsWork& work, const course::LatePolicy& policy) {
    if (!course::calculate_final_score(0, policy, work.circumstances).is_late()) {
        return work.own_files_hash();
    }
    const Instant deadline = deadline_for(work.student, policy).value_or(Instant::max());
    if (work.counted && work.counted->received_at <= deadline) {
        // The teacher says that the graded files are late, and those may not be the student's own.
        return work.counted_replacement() != nullptr ? work.own_files_hash() : "";
    }
    std::string last_on_time;
    for (const StoredSubmission& each : work.submissions) {
        last_on_time = each.received_at <= deadline ? each.files_hash : last_on_time;
    }
    return last_on_time;
}

} // namespace

const Replacement* StudentsWork::counted_replacement() const {
    return replacement && replacement->replaced_hash == own_files_hash() ? &*replacement : nullptr;
}

std::string StudentsWork::graded_files_hash() const {
    const Replacement* given = counted_replacement();
    return given != nullptr ? given->files_hash : own_files_hash();
}

StudentsWork read_work(const StoredStudent& student, ClassStore& store,
                       const course::Assignment& assignment) {
    StudentsWork work{.student = student,
                      .submissions = store.submissions_of(student.number),
                      .circumstances = {.adjustment = student.imported},
                      .replacement = replacement_of(student.number, store)};
    work.circumstances.adjustment.deadline = student.extension;
    if (const auto* counted = counted_submission(student, work.submissions, assignment)) {
        work.counted = *counted;
        work.circumstances.handed_in = counted->received_at;
    }
    if (assignment.has_rank_criterion()) {
        work.files_hash_at_deadline = find_files_at_deadline(work, assignment.late_policy);
    }
    return work;
}

ClassWork read_class_work(ClassStore& store, const course::Assignment& assignment) {
    const std::vector<StoredStudent> students = store.students();
    ClassWork work{.names = distinct_names(students)};
    for (const StoredStudent& student : students) {
        work.students.push_back(read_work(student, store, assignment));
    }
    return work;
}

} // namespace bullpen::server
