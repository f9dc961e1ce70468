#include "server/grades/served_class.hpp"

#include "course/submissions/submission_files.hpp"
#include "course/term/one_student.hpp"
#include "server/classroom/adjustments_file.hpp"
#include "server/classroom/enrolment.hpp"
#include "server/classroom/known_assignments.hpp"
#include "server/grades/class_seed.hpp"
#include "support/errors.hpp"
#include "support/text.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <utility>

namespace bullpen::server {
namespace {

constexpr const char* the_command = "bullpen grade --only";

std::vector<std::string> notes_on_choice(const StudentsWork& work) {
    const Team& team = *work.team;
    const SubmissionId id = work.counted->id;
    std::vector<std::string> notes = work.counted->notes;
    if (id != team.submissions.back().id) {
        notes.push_back(
            fmt::format("submission {} of {} counts, because {}",
                        team.submission(id) - team.submissions.data() + 1, team.submissions.size(),
                        id == team.chosen() ? "it was chosen"
                                            : "the rest were late, cancelled or another group's"));
    }
    if (!work.student.is_enrolled) {
        notes.emplace_back("the student is no longer on the roster");
    }
    return notes;
}

/// The server would know nothing of another file, and would release feedback that contradicts it.
void refuse_other_adjustments(const fs::path& given, const AssignmentFolder& folder,
                              const AssignmentStore& store, const fs::path& out) {
    const auto refuse = [&](const std::string& cause) {
        throw UsageError(printable(fmt::format(
            "{}, but a served class takes its adjustments only from {}; copy the file there. To "
            "have no adjustments, put only the header in it",
            cause, folder.adjustments().string())));
    };
    std::error_code is_missing;
    if (!given.empty() && !fs::equivalent(given, folder.adjustments(), is_missing)) {
        refuse("--adjustments names " + given.string());
    }
    if (!has_imported_adjustments(store)) {
        if (const std::string used = course::read_grading_state(out).adjustments; !used.empty()) {
            refuse("the last run had the adjustments in " + used);
        }
    }
}

/// It has no files yet.
course::Submission named_submission(const ClassWork& work, std::size_t place) {
    const StoredStudent& student = work.students[place].student;
    return {.student = work.names[place], .identity = identity_of(student), .alias = student.alias};
}

course::WorkAtDeadline stage_work_at_deadline(const StudentsWork& work, ClassStore& store,
                                              const fs::path& staging) {
    course::Submission staged;
    if (!work.files_hash_at_deadline.empty()) {
        course::stage_files(store.files(work.files_hash_at_deadline), staging, staged);
    }
    return {staged.path, staged.files_hash};
}

/// Removed players are out of the contest, but the work of a student who has left is still graded.
bool is_graded(const StudentsWork& work) {
    return work.student.is_enrolled || (work.counted && !work.student.has_joined);
}

/// `groups` has those whose first member has been added already.
void add_group(course::ServedStudent& student, std::size_t index, const Team& team,
               std::map<std::string, course::ServedGroup>& groups) {
    std::vector<std::string> names;
    std::ranges::transform(team.members, std::back_inserter(names), &Person::name);
    const std::string name = printable(fmt::format("{} ({})", team.group, fmt::join(names, "; ")));
    student.group =
        groups.emplace(team.group, course::ServedGroup{index, name, team.alias()}).first->second;
    student.submission.notes.push_back("in the group " + team.group);
}

} // namespace

course::ServedClass served_class(const ClassWork& work, const AssignmentStore& store,
                                 const fs::path& out) {
    make_folder(out / "submissions");
    const fs::path staging = fs::canonical(out / "submissions");

    course::ServedClass served{.warnings = warnings_of_import(store)};
    std::map<std::string, course::ServedGroup> groups;
    for (std::size_t place = 0; place < work.students.size(); ++place) {
        const StudentsWork& own = work.students[place];
        if (!is_graded(own)) {
            continue;
        }
        course::Submission submission = named_submission(work, place);
        if (const std::string hash = own.graded_files_hash(); !hash.empty()) {
            course::stage_files(store.whole().files(hash), staging, submission);
        }
        if (own.counted) {
            submission.received_at = own.counted->received_at;
            submission.notes = notes_on_choice(own);
        }
        if (const Replacement* replacement = own.counted_replacement()) {
            submission.flaw = replacement->flaw;
            submission.doubt = replacement->doubt;
            submission.notes = replacement->notes;
            submission.notes.emplace_back("its corrected files count");
        } else if (own.replacement && own.replacement->files_hash != own.own_files_hash()) {
            served.warnings.push_back(fmt::format(
                "the submission of {} has changed, so the corrected files from their page or from "
                "--only no longer count",
                submission.student));
        }
        served.students.push_back({std::move(submission), own.circumstances.adjustment,
                                   stage_work_at_deadline(own, store.whole(), staging)});
        if (!own.team->group.empty() && !own.graded_files_hash().empty()) {
            add_group(served.students.back(), served.students.size() - 1, *own.team, groups);
        }
    }
    if (std::ranges::all_of(served.students, &course::Submission::is_missing,
                            &course::ServedStudent::submission)) {
        throw UsageError("no student has submitted anything that counts, so there is nothing to "
                         "grade");
    }
    return served;
}

void take_up_earlier_replacements(const fs::path& out, const AssignmentStore& store,
                                  const course::Assignment& assignment) {
    const course::GradingState state = course::read_grading_state(out);
    if (std::ranges::none_of(state.rows, [](const course::GradeRow& row) {
            return row.replaced_hash.has_value();
        })) {
        return;
    }
    const ClassWork work = read_class_work(store, assignment);
    std::vector<course::Submission> submissions;
    submissions.reserve(work.students.size());
    for (std::size_t place = 0; place < work.students.size(); ++place) {
        submissions.push_back(named_submission(work, place));
    }
    for (std::size_t place = 0; const course::GradeRow* row : state.rows_of(submissions)) {
        const StudentsWork& own = work.students[place++];
        if (row == nullptr || !row->replaced_hash || !fs::exists(row->submission.path) ||
            !own.student.replacement.empty()) {
            continue;
        }
        const std::string& digits = *row->replaced_hash; // It has only the first ones.
        if (digits.empty() ? !own.counted : own.own_files_hash().starts_with(digits)) {
            set_replacement(*own.team,
                            store_files(row->submission, out / "submissions", own.own_files_hash(),
                                        store.whole()),
                            the_command, store);
        }
    }
}

ServedWork::ServedWork(const fs::path& class_folder, const course::Assignment& assignment)
    : class_folder_{class_folder}, class_store_(class_folder_.sound_database()),
      stored_(find_stored_assignment(assignment, class_folder_, class_store_,
                                     "name that config, or the folder of this assignment's class")),
      store_(class_store_, stored_.number) {}

void ServedWork::prepare(course::GradeRequest& request, const fs::path& new_files,
                         course::Assignment& assignment, const fs::path& out) {
    const AssignmentFolder folder = folder_of(stored_, class_folder_);
    import_adjustments(folder.adjustments(), assignment, store_);
    refuse_other_adjustments(std::exchange(request.adjustments, {}), folder, store_, out);
    take_up_groups(store_, assignment);
    for (const fs::path& grades : {folder.grades(), out}) {
        take_up_earlier_replacements(grades, store_, assignment);
    }
    ClassWork work = read_class_work(store_, assignment);
    if (request.only) {
        replace_work(work, request, new_files, assignment, out);
    }
    request.served = served_class(work, store_, out);
    use_class_seed(assignment, folder, store_, out);
}

/// Changes the work of the team of the student whom --only names.
void ServedWork::replace_work(ClassWork& work, course::GradeRequest request,
                              const fs::path& new_files, const course::Assignment& assignment,
                              const fs::path& out) {
    ClassWork own_work = work;
    for (StudentsWork& each : own_work.students) {
        each.replacement.reset();
    }
    request.served = served_class(own_work, store_, out);
    std::vector<course::Submission> submissions;
    std::ranges::transform(request.served->students, std::back_inserter(submissions),
                           &course::ServedStudent::submission);
    const fs::path staging = out / "submissions";
    const auto [index, given] =
        course::find_new_files(assignment, request, new_files, submissions,
                               course::ClassMembers(submissions, {}), staging);
    const course::Submission& own = submissions.at(index);
    decided_ =
        own_work.students.at(std::ranges::find(work.names, own.student) - work.names.begin());
    if (given.files_hash != own.files_hash) {
        decided_->replacement =
            store_files(given, staging, decided_->own_files_hash(), class_store_);
    }
    for (StudentsWork& each : work.students) {
        if (each.team == decided_->team) {
            each.replacement = decided_->replacement;
        }
    }
}

void ServedWork::record_decision() const {
    if (decided_) {
        set_replacement(*decided_->team, decided_->replacement, the_command, store_);
    }
}

} // namespace bullpen::server
