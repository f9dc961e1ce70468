#include "server/play/play_submission.hpp"

#include "author/check/bundled_records.hpp"
#include "course/feedback/check_feedback.hpp"
#include "course/grading/grading.hpp"
#include "course/submissions/submission_files.hpp"
#include "entries/resolved_entry.hpp"
#include "server/play/result_json.hpp"
#include "support/text.hpp"

#include <nlohmann/json.hpp>

namespace bullpen::server {
namespace {

/// The feedback calls it by the name that it has on the student's own computer.
config::Entry entry_in(const fs::path& folder, const languages::FileMap& files,
                       const StudentsAssignment& students) {
    course::Submission submission{
        .student = files.size() == 1 ? files.begin()->first.filename().string() : "submission"};
    course::stage_files(files, folder, submission);
    config::Entry entry = course::entry_for(submission, students.assignment.config);
    entry.use = entry.name;
    return entry;
}

} // namespace

StoredResult play_submission(const languages::FileMap& files, const StudentsAssignment& students,
                             languages::Builder& builder, const fs::path& scratch,
                             const std::function<void(double)>& progress) {
    const TemporaryFolder work(scratch);
    const config::Entry entry = entry_in(work.path(), files, students);
    const course::Assignment assignment = course::with_new_ids(students.assignment);
    course::AssignmentCheck checked = course::check_against(assignment, entry, builder, work.path(),
                                                            progress, [](const std::string&) {});
    checked.feedback.erase(
        printable(((files.size() == 1 ? entry.path.parent_path() : entry.path) / "").string()));
    return {.assignment_hash = students.hash,
            .summary = json_line(summary_json(assignment, checked)),
            .figures = json_line(figures_json(checked.grade)),
            .details = json_line(details_json(checked))};
}

course::Grade play_baseline(const config::Entry& baseline, const StudentsAssignment& students,
                            languages::Builder& builder, const fs::path& scratch) {
    const TemporaryFolder work(scratch);
    return course::grade_alone(course::with_new_ids(students.assignment), baseline,
                               {.paths = builder.paths(), .out = work.path(), .builder = &builder},
                               tournament::Log(work.path() / "log", [](const std::string&) {}));
}

void prepare_cache(const StudentsAssignment& students, languages::Builder& builder,
                   const fs::path& scratch) {
    const config::Settings& settings = students.assignment.config.settings;
    author::play_bundled_strategies({}, settings, builder);
    for (const auto& [language, starter] : students.languages) {
        if (language.plugin == languages::PluginKind::cpp) {
            const TemporaryFolder work(scratch);
            entries::resolve(entry_in(work.path(), {{"mine.cpp", starter}}, students),
                             settings.rules, builder);
        }
    }
}

} // namespace bullpen::server
