#include "server/grades/served_class.hpp"

#include "course/submissions/submission_files.hpp"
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

} // namespace

course::ServedClass served_class(const ClassWork& work, ClassStore& store, const fs::path& out) {
    make_folder(out / "submissions");
    const fs::path staging = fs::canonical(out / "submissions");

    course::ServedClass served{.warnings = warnings_of_import(store)};
    for (std::size_t place = 0; place < work.students.size(); ++place) {
        const StudentsWork& own = work.students[place];
        course::Submission submission{.student = work.names[place],
                                      .identity = identity_of(own.student),
                                      .alias = own.student.alias};
        if (own.counted) {
            course::stage_files(store.files(own.counted->files_hash), staging, submission);
            submission.received_at = own.counted->received_at;
            submission.notes = notes_on_choice(own);
        }
        if (own.counted || own.student.is_enrolled) {
            served.students.push_back({std::move(submission), own.circumstances.adjustment});
        }
    }
    if (std::ranges::none_of(work.students,
                             [](const StudentsWork& own) { return own.counted.has_value(); })) {
        throw UsageError("no student has submitted anything that counts, so there is nothing to "
                         "grade");
    }
    return served;
}

void add_served_class(course::GradeRequest& request, const course::Assignment& assignment,
                      const fs::path& out) {
    const ClassFolder folder{request.submissions};
    ClassStore store(folder.sound_database());
    require_own_config(assignment.config.file, folder, store,
                       "name that config, or the folder of this assignment's class");
    import_adjustments(folder.adjustments(), assignment, store);
    refuse_other_adjustments(std::exchange(request.adjustments, {}), folder, store, out);
    request.served = served_class(read_class_work(store, assignment), store, out);
}

} // namespace bullpen::server
