#include "server/play/play_submission.hpp"

#include "author/check/bundled_records.hpp"
#include "author/check/feedback.hpp"
#include "course/feedback/check_feedback.hpp"
#include "course/grading/grading.hpp"
#include "course/submissions/submission_files.hpp"
#include "server/play/result_json.hpp"
#include "support/text.hpp"

#include <boost/algorithm/string/erase.hpp>
#include <nlohmann/json.hpp>

namespace bullpen::server {
namespace {

course::Grade grade_in(const fs::path& folder, const config::Entry& entry,
                       const StudentsAssignment& students, languages::Builder& builder) {
    return course::grade_alone(students.assignment, entry,
                               {.paths = builder.paths(), .out = folder, .builder = &builder},
                               tournament::Log(folder / "log", [](const std::string&) {}));
}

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
                             languages::Builder& builder, const fs::path& scratch) {
    const TemporaryFolder work(scratch);
    config::Config config = students.assignment.config;
    config.file = students_config_name;
    config.entries = {entry_in(work.path(), files, students)};

    // The check plays first, because a stored match has no advice. The grading finds its matches.
    const tournament::MatchStore store(work.path());
    const author::CheckResult check =
        author::check_strategy(config, builder, [](double) {}, [](const std::string&) {}, &store);
    const course::Grade grade = grade_in(work.path(), config.entries.front(), students, builder);
    std::string feedback = author::feedback(check) +
                           course::check_against_rubric(students.assignment, grade, check).text;
    boost::erase_all(feedback, (config::source_of(config.entries.front()).folder / "").string());
    return {.assignment_hash = students.hash,
            .summary = json_line(summary_json(students.assignment, grade, check)),
            .figures = json_line(figures_json(grade)),
            .details = json_line(details_json(students.assignment, grade, check, feedback))};
}

course::Grade play_baseline(const config::Entry& baseline, const StudentsAssignment& students,
                            languages::Builder& builder, const fs::path& scratch) {
    const TemporaryFolder work(scratch);
    return grade_in(work.path(), baseline, students, builder);
}

void prepare_cache(const StudentsAssignment& students, languages::Builder& builder,
                   const fs::path& scratch) {
    const config::Settings& settings = students.assignment.config.settings;
    author::play_bundled_strategies({}, settings, builder, all_codes(settings.rules));
    for (const auto& [language, starter] : students.languages) {
        if (language.plugin == languages::PluginKind::cpp) {
            const TemporaryFolder work(scratch);
            builder.build(
                config::source_of(entry_in(work.path(), {{"mine.cpp", starter}}, students)));
        }
    }
}

} // namespace bullpen::server
