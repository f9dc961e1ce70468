#include "server/grades/students_work.hpp"

#include "server/classroom/enrolment.hpp"

#include <algorithm>

namespace bullpen::server {
namespace {

std::shared_ptr<const Team> with_choice_at(Instant deadline, Team team) {
    for (StoredStudent& member : team.members) {
        if (member.chosen_at > deadline) {
            member.chosen = member.chosen_earlier;
            member.chosen_at = deadline;
        }
    }
    return std::make_shared<const Team>(std::move(team));
}

std::string find_files_at_deadline(const StudentsWork& work, const course::Assignment& assignment) {
    const course::LatePolicy& policy = assignment.late_policy;
    const Instant deadline = deadline_for(*work.team, policy).value_or(Instant::max());
    if (std::ranges::max(work.team->members, {}, &StoredStudent::chosen_at).chosen_at > deadline) {
        return work_of(work.student.number, with_choice_at(deadline, *work.team), assignment)
            .files_hash_at_deadline;
    }
    if (!work.student.is_enrolled && work.counted && work.counted->group != work.team->group) {
        return ""; // The group that they have left has this run.
    }
    if (!course::calculate_final_score(0, policy, work.circumstances).is_late()) {
        return work.own_files_hash();
    }
    if (work.counted && work.counted->received_at <= deadline) {
        // The teacher says that the graded files are late, and those may not be the student's own.
        return work.counted_replacement() != nullptr ? work.own_files_hash() : "";
    }
    const StoredSubmission* usual = usual_submission(*work.team, assignment);
    return usual != nullptr && usual->received_at <= deadline ? usual->files_hash : "";
}

} // namespace

const Replacement* StudentsWork::counted_replacement() const {
    return replacement && replacement->replaced_hash == own_files_hash() ? &*replacement : nullptr;
}

std::string StudentsWork::graded_files_hash() const {
    const Replacement* given = counted_replacement();
    return given != nullptr ? given->files_hash : own_files_hash();
}

StudentsWork work_of(StudentNumber member, std::shared_ptr<const Team> team,
                     const course::Assignment& assignment) {
    const StoredStudent& student = team->member(member);
    StudentsWork work{.student = student, .circumstances = {.adjustment = student.adjustment}};
    work.circumstances.adjustment.deadline = team->extension();
    if (const auto* counted = counted_submission(*team, assignment)) {
        work.counted = *counted;
        work.circumstances.handed_in = counted->received_at;
    }
    // Every member must get the same one.
    for (const StoredStudent& each : team->members) {
        if (auto given = replacement_of(each); given && work.counted_replacement() == nullptr) {
            work.replacement = std::move(given);
        }
    }
    work.team = std::move(team);
    if (assignment.has_rank_criterion()) {
        work.files_hash_at_deadline = find_files_at_deadline(work, assignment);
    }
    return work;
}

ClassWork read_class_work(const AssignmentStore& store, const course::Assignment& assignment) {
    ClassWork work;
    for (Team& each : read_teams(store, assignment)) {
        const auto team = std::make_shared<const Team>(std::move(each));
        for (const StoredStudent& member : team->members) {
            work.students.push_back(work_of(member.number, team, assignment));
        }
    }
    std::ranges::sort(work.students, {},
                      [](const StudentsWork& each) { return each.student.number; });
    std::vector<Person> people;
    std::ranges::transform(work.students, std::back_inserter(people), &StudentsWork::student);
    work.names = distinct_names(people);
    return work;
}

} // namespace bullpen::server
