#include "server/grades/served_class.hpp"

#include "course/submissions/submission_files.hpp"
#include "server/classroom/adjustments_file.hpp"
#include "server/classroom/own_config.hpp"
#include "support/errors.hpp"
#include "support/text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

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
    std::vector<std::size_t> order(work.students.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::sort(order, {}, [&](std::size_t place) { return work.names[place]; });
    make_folder(out / "submissions");
    const fs::path staging = fs::canonical(out / "submissions");

    course::ServedClass served{.warnings = warnings_of_import(store)};
    for (const std::size_t place : order) {
        const StudentsWork& own = work.students[place];
        const StoredStudent& student = own.student;
        if (!student.is_enrolled && !own.counted) {
            continue;
        }
        course::EnrolledStudent enrolled{.name = student.name,
                                         .id = student.roster_id,
                                         .key = student.roster_id.empty() ? student.name
                                                                          : student.roster_id,
                                         .other_ids = student.other_ids};
        if (own.counted) {
            course::Submission submission{.student = work.names[place],
                                          .id = student.roster_id,
                                          .name = student.name,
                                          .received_at = own.counted->received_at,
                                          .extension = student.extension,
                                          .alias = student.alias};
            course::stage_files(store.files(own.counted->files_hash), staging, submission);
            submission.notes = notes_on_choice(own);
            enrolled.submission = served.submissions.size();
            served.submissions.push_back(std::move(submission));
        }
        served.adjustments[served.enrolled.size()] = own.circumstances.adjustment;
        served.labels.push_back(work.names[place]);
        served.enrolled.push_back(std::move(enrolled));
    }
    if (served.submissions.empty()) {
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
