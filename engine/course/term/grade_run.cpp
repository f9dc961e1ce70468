#include "course/term/grade_run.hpp"

#include "config/tables/sheet.hpp"
#include "course/copying/source_comparison.hpp"
#include "course/feedback/feedback_files.hpp"
#include "course/gradebook/gradebook.hpp"
#include "course/grading/grading.hpp"
#include "course/grading/rank_criteria.hpp"
#include "course/leaderboard/aliases.hpp"
#include "course/term/grade_tables.hpp"
#include "course/term/graded_row.hpp"
#include "course/term/teacher_section.hpp"
#include "report/publish.hpp"
#include "support/errors.hpp"
#include "support/hash.hpp"
#include "support/text.hpp"
#include <algorithm>
#include <fmt/ranges.h>
#include <numeric>

namespace bullpen::course {
namespace {

std::vector<std::string> describe_trials(const Assignment& assignment) {
    std::vector<std::string> descriptions;
    descriptions.reserve(assignment.trials.size());
    for (const config::Settings& trial : assignment.trials) {
        descriptions.push_back(describe_trial(assignment, trial));
    }
    return descriptions;
}

/// Has all that is known before the games.
GradingState begin_state(const Assignment& assignment, const GradeRequest& request,
                         const GradingState& earlier) {
    GradingState state{
        .max_score = assignment.max_score(),
        .trials = describe_trials(assignment),
        .trials_hash = hash_of_trials(assignment),
        .alias_key_hash =
            assignment.alias_key ? hex(hash_fields({"alias key", *assignment.alias_key})) : "",
        .config = fs::weakly_canonical(assignment.config.file),
        .title = assignment.title(),
        .submissions = request.only && !earlier.submissions.empty()
                           ? earlier.submissions
                           : fs::weakly_canonical(request.submissions).string(),
        .adjustments = request.adjustments.empty() ? "" : fs::absolute(request.adjustments),
        .has_gradebook = !request.gradebook.empty(),
        .column = request.column};
    std::ranges::transform(assignment.rubric, std::back_inserter(state.criteria), &Criterion::name);
    if (state.alias_key_hash == earlier.alias_key_hash) {
        state.public_ranks = earlier.public_ranks;
        state.final_ranks = earlier.final_ranks;
    }
    return state;
}

void require_same_games(const GradingState& earlier, const GradingState& state) {
    if (earlier.is_partial) {
        throw UsageError(
            "--only: the output folder has no grading.json; grade the whole class once");
    }
    if (!earlier.rows.empty() &&
        (state.criteria != earlier.criteria || state.trials_hash != earlier.trials_hash ||
         state.max_score != earlier.max_score || state.alias_key_hash != earlier.alias_key_hash)) {
        throw UsageError("--only: the assignment's games, criteria or alias_key have changed since "
                         "the last run, so the "
                         "other students' rows no longer fit it; grade the whole class");
    }
}

/// So that grading again never undoes the adjustments by mistake.
void reuse_adjustments(GradeRequest& request, const GradingState& earlier,
                       const tournament::Log& log) {
    if (request.served || !request.adjustments.empty() || earlier.adjustments.empty()) {
        return;
    }
    if (!fs::exists(earlier.adjustments)) {
        throw UsageError(
            printable(fmt::format("the last run had the adjustments in {}, which is gone; name the "
                                  "file with --adjustments. "
                                  "To drop them all, give a file that has only the header",
                                  earlier.adjustments)));
    }
    request.adjustments = earlier.adjustments;
    log.notice("Using the adjustments in " + earlier.adjustments + ", as in the last run");
}

fs::path kept_gradebook(const fs::path& out) {
    return out / "gradebook-downloaded.csv";
}

/// So that the filled gradebook never has other grades than grades.csv.
void reuse_gradebook(GradeRequest& request, const GradingState& earlier, const fs::path& out,
                     const tournament::Log& log) {
    if (!request.gradebook.empty() || !earlier.has_gradebook) {
        return;
    }
    // A folder from an earlier release has only the filled copy.
    for (const fs::path& file : {kept_gradebook(out), out / "gradebook.csv"}) {
        if (fs::exists(file)) {
            request.gradebook = file;
            request.column = earlier.column;
            request.reuses_gradebook = true;
            log.notice("Using the same gradebook as in the last run");
            return;
        }
    }
}

/// With --only, --fresh is about that student alone. The ordinary grading then finds the matches.
void play_afresh(const Assignment& assignment, const ClassList& list,
                 tournament::RunOptions options, const tournament::Log& log) {
    config::Config config = assignment.config;
    config.entries.clear();
    for (std::size_t index = 0; index < list.submissions.size(); ++index) {
        if (!list.students[index].keeps_row) {
            config.entries.push_back(entry_for(list.submissions[index], config));
        }
    }
    const fs::path out = options.out;
    for (std::size_t trial = 0; trial < assignment.trials.size(); ++trial) {
        config.settings = assignment.trials[trial];
        config.replayable = trial == 0;
        options.out = trial_folder(trial, out);
        tournament::play_tournament(config, options, log);
    }
}

/// Has an item for each submission.
std::vector<WorkAtDeadline> class_at_deadline(const ClassList& list) {
    std::vector<WorkAtDeadline> works;
    works.reserve(list.submissions.size());
    for (std::size_t index = 0; index < list.submissions.size(); ++index) {
        works.push_back(list.students[index].row.work_at_deadline);
    }
    return works;
}

void name_players(std::vector<Grade>& grades, const Assignment& assignment, const ClassList& list,
                  bool has_same_key, const fs::path& out) {
    std::map<std::string, std::string> aliases;
    for (const Student& student : list.students) {
        const Submission& submission = student.row.submission;
        if (!submission.alias.empty()) {
            aliases[submission.student] = submission.alias;
        } else if (student.earlier != nullptr && has_same_key &&
                   student.earlier->gradebook_key.empty()) {
            aliases[submission.student] = student.earlier->alias;
        }
    }
    for (const Submission& played : list.submissions) { // A served group has an alias of its own.
        if (!played.alias.empty()) {
            aliases[played.student] = played.alias;
        }
    }
    give_aliases(grades, alias_key_for(assignment, out), aliases);
}

/// Writes the student's feedback too.
GradeRow new_row(const Assignment& assignment, Student student, const std::vector<Grade>& grades,
                 const std::vector<NearTwins>& near_twins, const fs::path& out) {
    Grade grade = student.work ? grades[*student.work] : Grade();
    grade.submission = student.row.submission;
    student.circumstances.has_doubtful_files =
        grade.submission.doubt != FilesDoubt::none && !grade.submission.flaw &&
        (grade.record().status == PlayerStatus::broken ||
         (grade.record().status == PlayerStatus::played &&
          total_score(grade.record()).unsolved() == total_score(grade.record()).games()));
    GradeRow row = graded_row(assignment, student, grade, near_twins);
    if (!assignment.is_contest()) {
        row.summary = write_feedback(assignment, grade, student.circumstances, out);
    }
    return row;
}

void write_leaderboards(const Assignment& assignment, const std::vector<Grade>& grades,
                        GradingState& state, const fs::path& out) {
    std::vector<std::size_t> all(assignment.trials.size());
    std::iota(all.begin(), all.end(), 0);
    write_atomically(
        out / "leaderboard.html",
        leaderboard_html(assignment, grades, assignment.public_trials(), state.public_ranks));
    write_atomically(out / "leaderboard-final.html",
                     leaderboard_html(assignment, grades, all, state.final_ranks));
}

void write_gradebook(const Assignment& assignment, const GradeRequest& request,
                     const std::vector<GradeRow>& rows, const fs::path& out,
                     const tournament::Log& log) {
    const fs::path file = out / "gradebook.csv";
    if (request.gradebook.empty()) {
        return;
    }
    const FilledGradebook filled =
        fill_gradebook(request.gradebook, request.column, assignment, rows);
    write_atomically(kept_gradebook(out), config::read_sheet_text(request.gradebook));
    write_atomically(file, filled.content);
    for (const std::string& warning : filled.warnings) {
        log.warn(warning);
    }
    log.notice("Upload " + file.string() + " when the grades are final");
}

/// A teacher may have forgotten a score that they gave for earlier work, or for none.
void warn_about_replaced_scores(const ClassList& list, const GradingState& earlier,
                                const tournament::Log& log) {
    for (const Student& student : list.students) {
        const Submission& submission = student.row.submission;
        const std::optional<double> score = student.circumstances.adjustment.score;
        const GradeRow* old = score ? student.earlier : nullptr;
        if (old != nullptr && !earlier.is_partial &&
            old->submission.files_hash != submission.files_hash) {
            log.warn(fmt::format("{} has new files, but the score of {} in your adjustments still "
                                 "replaces what they earn",
                                 submission.student, *score));
        }
    }
}

void warn_about_grades(const GradingState& state, const tournament::Log& log) {
    std::map<std::pair<std::string_view, std::string_view>, std::vector<std::string>> waiting;
    for (const GradeRow& row : state.rows) {
        const Submission& submission = row.submission;
        if (!row.final_score.is_final()) {
            const auto [cause, remedy] = why_pending(row.final_score.pending, submission.doubt);
            waiting[{cause, remedy}].push_back(submission.student);
        } else if (row.final_score.score > state.max_score) {
            log.warn(fmt::format("{} has {}, which is above the maximum of {}; a course system may "
                                 "skip such a grade",
                                 submission.student, row.final_score.score, state.max_score));
        }
        if (submission.identity.origin == NameOrigin::moodle && submission.identity.id.empty()) {
            log.warn(
                fmt::format("Moodle can't take feedback files for \"{}\", who are the students "
                            "in no group; send them their file from the feedback folder yourself",
                            submission.student));
        }
    }
    for (const auto& [reason, names] : waiting) {
        const auto& [cause, remedy] = reason;
        log.warn(fmt::format("no grade is filled in for {}, as {}; {} in the adjustments",
                             fmt::join(names, ", "), cause, remedy));
    }
}

void write_grades(const Assignment& assignment, const GradeRequest& request,
                  const GradingState& state, const fs::path& out, const tournament::Log& log) {
    for (const std::string& warning : pack_feedback(state.rows, out)) {
        log.warn(warning);
    }
    write_atomically(out / "grades.csv", grades_csv(state));
    write_gradebook(assignment, request, state.rows, out, log);
    warn_about_grades(state, log);
}

} // namespace

void require_own_folder(const Assignment& assignment, const GradingState& earlier,
                        const fs::path& out) {
    std::error_code is_gone;
    if (fs::exists(earlier.config, is_gone) &&
        !fs::equivalent(earlier.config, assignment.config.file)) {
        throw UsageError(printable(fmt::format(
            "{} holds the grades of {}; for another assignment, name a new folder with --out. If "
            "{} is a copy that replaces that file, remove or rename the old one",
            out.string(), earlier.config, assignment.config.file.string())));
    }
    const auto has_this_rubric = [hash = hash_of_rubric(assignment, earlier.trials_hash)](
                                     const GradeRow& row) { return row.rubric_hash == hash; };
    if (!earlier.config.empty() && earlier.config != fs::weakly_canonical(assignment.config.file) &&
        earlier.trials != describe_trials(assignment) &&
        (earlier.title.value_or(assignment.title()) != assignment.title() ||
         std::ranges::none_of(earlier.rows, has_this_rubric))) {
        throw UsageError(printable(fmt::format(
            "{} holds the grades of {}, which had other games and another title or rubric; for "
            "another assignment, name a new folder with --out. If you both moved and edited that "
            "file, grade it once from its old place",
            out.string(), earlier.config)));
    }
}

std::string run_grading(const Assignment& assignment, GradeRequest request,
                        const tournament::RunOptions& run_options, const tournament::Log& log) {
    tournament::RunOptions options = run_options;
    const fs::path& out = options.out;
    const GradingState earlier = read_grading_state(out);
    require_own_folder(assignment, earlier, out);
    reuse_adjustments(request, earlier, log);
    if (!assignment.is_contest()) {
        reuse_gradebook(request, earlier, out, log);
    }
    GradingState state = begin_state(assignment, request, earlier);
    if (request.only) {
        require_same_games(earlier, state);
    }
    if (assignment.ignores_alias_key) {
        log.warn("the alias_key is short enough to guess, so a random one is used in its place; to "
                 "keep the aliases across assignments, use at least 16 random characters");
    }
    const ClassList list = read_class_list(assignment, request, earlier, options, log);
    if (request.only && options.fresh) {
        play_afresh(assignment, list, options, log);
        options.fresh = false;
    }
    PlayedClass played = grade_class(assignment, list.submissions, options, log);
    if (options.shard) {
        return "";
    }

    const std::vector<WorkAtDeadline> at_deadline = class_at_deadline(list);
    add_rank_points(played.grades, at_deadline, assignment, options);
    state.class_hash = hash_of_class(at_deadline);
    name_players(played.grades, assignment, list, state.alias_key_hash == earlier.alias_key_hash,
                 out);
    state.near_twins = find_near_twins(assignment, played.records, list.submissions.size(), out);
    std::vector<GradeRow> new_rows;
    for (const Student& student : list.students) {
        state.rows.push_back(student.keeps_row
                                 ? *student.earlier
                                 : new_rows.emplace_back(new_row(assignment, student, played.grades,
                                                                 state.near_twins, out)));
    }
    for (std::vector<GradeRow>* rows : {&state.rows, &new_rows}) {
        std::ranges::sort(*rows, {}, [](const GradeRow& row) { return row.submission.student; });
    }

    write_leaderboards(assignment, played.grades, state, out);
    write_sources_to_compare(assignment, list.submissions, options.paths,
                             out / "source-comparison");
    write_atomically(out / "near-twins.csv", near_twins_csv(state.near_twins));
    if (!state.near_twins.empty()) {
        log.notice(fmt::format("Found {} of near-twins; near-twins.csv has the evidence",
                               counted(state.near_twins.size(), "pair")));
    }
    report::publish(played.first_results, out, log,
                    assignment.is_contest() ? "" : teacher_section(state));
    if (assignment.is_contest()) {
        write_grading_state(state, out);
        log.notice("The rankings and reports are in " + out.string());
        return ranking_table(assignment, played.grades);
    }
    warn_about_replaced_scores(list, earlier, log);
    write_grades(assignment, request, state, out, log);
    write_grading_state(state, out);
    log.notice("The grades, feedback and reports are in " + out.string());
    return grades_table(new_rows, state.max_score) + changed_grades(earlier, state);
}

} // namespace bullpen::course
