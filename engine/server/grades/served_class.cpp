#include "server/grades/served_class.hpp"

#include "course/submissions/submission_files.hpp"
#include "course/term/one_student.hpp"
#include "server/classroom/adjustments_file.hpp"
#include "server/classroom/enrolment.hpp"
#include "server/classroom/own_config.hpp"
#include "support/errors.hpp"
#include "support/text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace bullpen::server {
namespace {

std::vector<std::string> notes_on_choice(const StudentsWork& work) {
    const SubmissionId id = work.counted->id;
    std::vector<std::string> notes = work.counted->notes;
    if (id != work.submissions.back().id) {
        const auto place = std::ranges::find(work.submissions, id, &StoredSubmission::id);
        notes.push_back(
            fmt::format("submission {} of {} counts, because {}",
                        place - work.submissions.begin() + 1, work.submissions.size(),
                        id == work.student.chosen ? "the student chose it" : "the rest were late"));
    }
    if (!work.student.is_enrolled) {
        notes.emplace_back("the student is no longer on the roster");
    }
    return notes;
}

/// The server would know nothing of another file, and would release feedback that contradicts it.
void refuse_other_adjustments(const fs::path& given, const ClassFolder& folder, ClassStore& store,
                              const fs::path& out) {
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

/// Changes the work of the student whom --only names.
ReplacementDecision replace_work(ClassWork& work, course::GradeRequest request,
                                 const fs::path& new_files, const course::Assignment& assignment,
                                 ClassStore& store, const fs::path& out) {
    ClassWork own_work = work;
    for (StudentsWork& each : own_work.students) {
        each.replacement.reset();
    }
    request.served = served_class(own_work, store, out);
    std::vector<course::Submission> submissions;
    std::ranges::transform(request.served->students, std::back_inserter(submissions),
                           &course::ServedStudent::submission);
    const fs::path staging = out / "submissions";
    const auto [index, given] =
        course::find_new_files(assignment, request, new_files, submissions,
                               course::ClassMembers(submissions, {}), staging);
    const course::Submission& own = submissions.at(index);
    StudentsWork& student =
        work.students.at(std::ranges::find(work.names, own.student) - work.names.begin());
    student.replacement.reset();
    if (given.files_hash != own.files_hash) {
        student.replacement = store_files(given, staging, student.own_files_hash(), store);
    }
    return {student.student.number, student.replacement};
}

} // namespace

course::ServedClass served_class(const ClassWork& work, ClassStore& store, const fs::path& out) {
    make_folder(out / "submissions");
    const fs::path staging = fs::canonical(out / "submissions");

    course::ServedClass served{.warnings = warnings_of_import(store)};
    for (std::size_t place = 0; place < work.students.size(); ++place) {
        const StudentsWork& own = work.students[place];
        if (!own.counted && !own.student.is_enrolled) {
            continue;
        }
        course::Submission submission = named_submission(work, place);
        if (const std::string hash = own.graded_files_hash(); !hash.empty()) {
            course::stage_files(store.files(hash), staging, submission);
        }
        if (own.counted) {
            submission.received_at = own.counted->received_at;
            submission.notes = notes_on_choice(own);
        }
        if (const Replacement* replacement = own.counted_replacement()) {
            submission.flaw = replacement->flaw;
            submission.doubt = replacement->doubt;
            submission.notes = replacement->notes;
            submission.notes.emplace_back("the files that you gave with --only count");
        } else if (own.replacement && own.replacement->files_hash != own.own_files_hash()) {
            served.warnings.push_back(fmt::format("the submission of {} has changed, so the files "
                                                  "that you gave with --only no longer count",
                                                  submission.student));
        }
        served.students.push_back({std::move(submission), own.circumstances.adjustment,
                                   stage_work_at_deadline(own, store, staging)});
    }
    if (std::ranges::all_of(served.students, &course::Submission::is_missing,
                            &course::ServedStudent::submission)) {
        throw UsageError("no student has submitted anything that counts, so there is nothing to "
                         "grade");
    }
    return served;
}

void take_up_earlier_replacements(const fs::path& out, ClassStore& store,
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
            has_decided_on_replacement(own.student.number, store)) {
            continue;
        }
        const std::string& digits = *row->replaced_hash; // It has only the first ones.
        if (digits.empty() ? !own.counted : own.own_files_hash().starts_with(digits)) {
            set_replacement(
                own.student.number,
                store_files(row->submission, out / "submissions", own.own_files_hash(), store),
                store);
        }
    }
}

std::optional<ReplacementDecision> add_served_class(course::GradeRequest& request,
                                                    const fs::path& new_files,
                                                    const course::Assignment& assignment,
                                                    const fs::path& out) {
    const ClassFolder folder{request.submissions};
    ClassStore store(folder.sound_database());
    require_own_config(assignment.config.file, folder, store,
                       "name that config, or the folder of this assignment's class");
    import_adjustments(folder.adjustments(), assignment, store);
    refuse_other_adjustments(std::exchange(request.adjustments, {}), folder, store, out);
    for (const fs::path& grades : {folder.grades(), out}) {
        take_up_earlier_replacements(grades, store, assignment);
    }
    ClassWork work = read_class_work(store, assignment);
    std::optional<ReplacementDecision> decision;
    if (request.only) {
        decision = replace_work(work, request, new_files, assignment, store, out);
    }
    request.served = served_class(work, store, out);
    return decision;
}

void record_decision(const ReplacementDecision& decision, const ClassFolder& folder) {
    ClassStore store(folder.sound_database());
    set_replacement(decision.student, decision.replacement, store);
}

} // namespace bullpen::server
