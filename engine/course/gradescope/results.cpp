#include "course/gradescope/gradescope.hpp"

#include "course/feedback/student_feedback.hpp"
#include "course/grading/grading.hpp"
#include "course/submissions/file_name.hpp"
#include "course/submissions/submission_files.hpp"
#include "entries/resolved_entry.hpp"
#include "languages/cache.hpp"
#include "support/json.hpp"
#include "support/text.hpp"

#include <nlohmann/json.hpp>

#include <algorithm>

namespace bullpen::course {
namespace {

Json test_of(const Assignment& assignment, const Grade& grade, std::size_t index) {
    const Criterion& criterion = assignment.rubric[index];
    const CriterionScore& earned = grade.criterion_scores[index];
    const TrialResult& result = grade.trial_results[criterion.trial];
    Feedback feedback;
    feedback.add(criterion_part(assignment, grade, index));
    // Gradescope shows a test either at once or after the release, and always with the same text.
    const Reader reader = feedback.seen_by(Reader::before_release).empty() ? Reader::after_release
                                                                           : Reader::before_release;
    if (!result.is_public) {
        feedback.add(trial_feedback(assignment, assignment.trials[criterion.trial], result),
                     {Reader::after_release});
    }
    return {{"name", printable(criterion.name)},
            {"name_format", "text"},
            {"score", earned.points},
            {"max_score", criterion.points},
            {"status", earned.value && criterion.is_met_by(*earned.value) && !earned.is_forfeited
                           ? "passed"
                           : "failed"},
            {"output", feedback_text(feedback, reader)},
            {"output_format", "text"},
            {"visibility", reader == Reader::after_release ? "after_published" : "visible"}};
}

/// Giving up is quick, so a time counts only if every game was solved.
bool is_on_leaderboard(const Criterion& criterion, const CriterionScore& earned,
                       const EntryRecord& record) {
    return !criterion.hidden && earned.value &&
           (criterion.metric != Metric::cpu_seconds || total_score(record).unsolved() == 0);
}

/// If the folder has no code, looks for it inside the zips, as `bullpen grade` does.
void unpack_zips(config::Entry& entry, const fs::path& staging) {
    CodePage code_page;
    SubmissionFiles files(code_page, entry.programs.choice);
    const std::set<fs::path> items(fs::directory_iterator(entry.path), {});
    const auto is_source = [&](const fs::path& item) {
        return languages::is_source(item) ||
               entry.programs.choice.program_language_of(item) != nullptr;
    };
    if (std::ranges::none_of(items, is_source) && std::ranges::any_of(items, is_zip)) {
        for (const fs::path& item : items) {
            files.add(
                {item.filename(), fs::symlink_status(item).type(), languages::reader_of(item)});
        }
        // Strategies may run as another user, and a built library is loaded from this folder.
        fs::permissions(staging, fs::perms::others_exec, fs::perm_options::add);
        Submission unpacked;
        files.stage(staging, unpacked);
        entry.path = unpacked.path;
        entry.flaw = unpacked.flaw;
        entry.nearby_files = {languages::NearbyFiles::same_stem};
    }
}

} // namespace

std::string gradescope_results(const Assignment& assignment, const fs::path& submission,
                               const InstallPaths& paths) {
    const TemporaryFolder staging(languages::cache_folder());
    // The folder is "/", because a process that started inside our private folders could read them.
    config::Entry entry{.name = "submission",
                        .use = submission,
                        .path = fs::absolute(submission),
                        .folder = "/",
                        .submission_rules = assignment.config.submission_rules,
                        .programs = assignment.config.programs};
    if (fs::is_empty(submission)) {
        entry.flaw = "no file was handed in";
    } else if (entries::source_of({.path = entry.path, .programs = entry.programs}).flaw) {
        unpack_zips(entry, staging.path());
    }
    const Grade grade = grade_with_examples(assignment, entry, paths);

    Feedback feedback;
    feedback.add({.kind = FeedbackPart::Kind::heading, .title = printable(assignment.title())});
    feedback.add(games_feedback(assignment, grade));

    Json tests = Json::array();
    Json leaderboard = Json::array();
    for (std::size_t index = 0; index < assignment.rubric.size(); ++index) {
        const Criterion& criterion = assignment.rubric[index];
        const CriterionScore& earned = grade.criterion_scores[index];
        tests.push_back(test_of(assignment, grade, index));
        if (is_on_leaderboard(criterion, earned, grade.trial_results[criterion.trial].record)) {
            leaderboard.push_back({{"name", printable(criterion.name)},
                                   {"value", earned.value.value_or(0)},
                                   {"order", is_higher_better(criterion.metric) ? "desc" : "asc"}});
        }
    }
    const Json results{
        {"score", grade.score},    {"output", feedback_text(feedback, Reader::before_release)},
        {"output_format", "text"}, {"stdout_visibility", "hidden"},
        {"tests", tests},          {"leaderboard", leaderboard}};
    return results.dump(2) + '\n';
}

} // namespace bullpen::course
