#include "server/grades/students_work.hpp"

#include "server/classroom/counted_submission.hpp"
#include "server/classroom/enrolment.hpp"

namespace bullpen::server {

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
