#include "course/term/graded_row.hpp"

#include "course/grading/fault_causes.hpp"
#include <fmt/ranges.h>
#include <set>

namespace bullpen::course {
namespace {

/// " in trial 2" or " in trials 1 and 3", or nothing if those are all the trials.
std::string in_trials(const std::vector<std::size_t>& trials, const Assignment& assignment) {
    if (trials.size() == assignment.trials.size()) {
        return "";
    }
    std::string text = trials.size() == 1 ? " in trial " : " in trials ";
    for (const std::size_t trial : trials) {
        if (trial != trials.front()) {
            text += trial == trials.back() ? " and " : ", ";
        }
        text += std::to_string(trial + 1);
    }
    return text;
}

/// Looks only at trials that a criterion measures, because no other can change the grade.
std::vector<std::size_t> trials_with_timeouts(const Assignment& assignment, const Grade& grade) {
    std::set<std::size_t> trials;
    for (const Criterion& criterion : assignment.rubric) {
        if (grade.trial_results[criterion.trial].met_timeout()) {
            trials.insert(criterion.trial);
        }
    }
    return {trials.begin(), trials.end()};
}

std::vector<std::string> notes_on_play(const Assignment& assignment, const Grade& grade) {
    std::vector<std::string> notes;
    if (const EntryRecord& record = grade.record();
        assignment.config.text && assignment.config.text->find("console") &&
        record.status == PlayerStatus::played && record.method < players::PlayMethod::copies) {
        notes.emplace_back("it is not a console program");
    }
    for (std::size_t trial = 0; trial < grade.trial_results.size(); ++trial) {
        if (grade.trial_results[trial].record.status == PlayerStatus::disqualified) {
            notes.push_back("disqualified for a total below the optimum" +
                            in_trials({trial}, assignment));
        }
    }
    if (std::ranges::any_of(grade.trial_results,
                            [](const auto& result) { return result.record.has_doubtful_guess; })) {
        notes.emplace_back("a guess in its output was unclear, so its grade may be wrong");
    }
    if (!grade.repeats) {
        notes.emplace_back("its play doesn't repeat");
    }
    if (const auto trials = trials_with_timeouts(assignment, grade); !trials.empty()) {
        notes.push_back("its grade depends on a timeout" + in_trials(trials, assignment));
    }
    for (const auto& [trials, names, count] : grade.twins) {
        const std::size_t more = count - names.size();
        const std::string where = in_trials(trials, assignment);
        notes.push_back(fmt::format("twin of {}{}{}", fmt::join(names, ", "),
                                    more > 0 ? fmt::format(" and {} more", more) : "",
                                    where.empty() ? "" : where + " only"));
    }
    return notes;
}

std::string notes_on(const Assignment& assignment, const Student& student, const Grade& grade,
                     const std::vector<NearTwins>& near_twins) {
    std::vector<std::string> notes = grade.submission.notes;
    const Circumstances& circumstances = student.circumstances;
    if (student.row.replaced_hash) {
        notes.emplace_back("its files were given with --only");
    }
    std::ranges::copy(student.notes, std::back_inserter(notes));
    const LatePolicy& policy = assignment.late_policy;
    if (const auto deadline = deadline_of(circumstances, policy); deadline != policy.deadline) {
        const bool clears_mark = circumstances.is_marked_late && !circumstances.handed_in &&
                                 !circumstances.adjustment.days_late;
        notes.push_back(fmt::format(
            "{} {}{}", deadline == circumstances.own_deadline ? "due in Moodle at" : "extension to",
            policy.shown_zone.text_of(*deadline),
            clears_mark ? ", which clears Canvas's mark of lateness, as Canvas gives no time"
                        : ""));
    }
    if (const FinalScore score = calculate_final_score(0, policy, circumstances);
        !score.is_final()) {
        notes.push_back("no score yet, as " +
                        std::string(why_pending(score.pending, grade.submission.doubt).cause));
    }
    std::ranges::copy(notes_on_play(assignment, grade), std::back_inserter(notes));
    std::vector<std::string> others;
    for (const NearTwins& pair : near_twins) {
        if (const std::string& own = grade.record().name; pair.first == own || pair.second == own) {
            others.push_back(pair.first == own ? pair.second : pair.first);
        }
    }
    if (!others.empty()) {
        notes.push_back(
            fmt::format("near-twin of {} (see near-twins.csv)", fmt::join(others, ", ")));
    }
    return fmt::format("{}", fmt::join(notes, "; "));
}

} // namespace

PendingReason why_pending(Pending pending, FilesDoubt doubt) {
    constexpr std::string_view ask_for_days = R"(give each a "days_late" or a "deadline")";
    if (pending == Pending::marked_late) {
        return {"Canvas marks the work as late, but doesn't say how late", ask_for_days};
    }
    if (pending == Pending::unknown_time) {
        return {"it isn't known when the work was handed in", ask_for_days};
    }
    if (doubt == FilesDoubt::lost_folders) {
        return {"it fails, perhaps because Moodle's zip without folders loses subfolders",
                R"(download the submissions in folders, or give each a "score")"};
    }
    if (doubt == FilesDoubt::dropped_files) {
        return {"it fails, perhaps because two files were taken for uploads of one",
                R"(give the files under their own names with --only, or give each a "score")"};
    }
    return {"it fails, perhaps because the names in its zip were misread",
            R"(name the code page with --zip-encoding, or give each a "score")"};
}

GradeRow graded_row(const Assignment& assignment, const Student& student, const Grade& grade,
                    const std::vector<NearTwins>& near_twins) {
    GradeRow row = student.row;
    row.final_score =
        calculate_final_score(grade.score, assignment.late_policy, student.circumstances);
    row.comment = student.circumstances.adjustment.comment;
    row.rubric_hash = hash_of_rubric(assignment);
    row.adjustment_hash = hash_of_adjustment(student.circumstances.adjustment);
    if (row.submission.is_missing()) {
        row.points.resize(assignment.rubric.size());
        row.status = "missing";
        row.reason = "nothing was handed in";
        return row;
    }
    std::ranges::transform(grade.criterion_scores, std::back_inserter(row.points),
                           &CriterionScore::points);
    row.status = name_of(grade.record().status);
    row.reason = grade.first_problem();
    if (student.circumstances.has_doubtful_files) {
        row.reason = fmt::format(
            "{}: {}", why_pending(Pending::doubtful_files, row.submission.doubt).cause, row.reason);
    }
    row.notes = notes_on(assignment, student, grade, near_twins);
    row.alias = grade.alias;
    row.faults = fault_causes(grade);
    return row;
}

} // namespace bullpen::course
