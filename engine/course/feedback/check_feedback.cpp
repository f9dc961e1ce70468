#include "course/feedback/check_feedback.hpp"

#include "author/check/advice.hpp"
#include "author/check/explain_check.hpp"
#include "course/grading/grading.hpp"

#include <fmt/format.h>

namespace bullpen::course {
namespace {

/// What the public criteria's other trials add to the check of the first. `check` gains the first
/// inconsistent guess and the first advice on the dialogue, so that each is explained only once.
void add_later_trials(Feedback& feedback, author::CheckResult& check, const Assignment& assignment,
                      const Grade& grade) {
    for (std::size_t trial = 1; trial < grade.trial_results.size(); ++trial) {
        const TrialResult& result = grade.trial_results[trial];
        if (!assignment.has_criterion_for(trial, false) ||
            grade.record().status == PlayerStatus::broken) {
            continue;
        }
        if (!result.solved_every_game()) {
            feedback.add(trial_feedback(assignment, assignment.trials[trial], result));
        }
        feedback.add(author::advice_on_play(take_new(result.diagnosis, check.diagnosis),
                                            assignment.trials[trial].rules));
    }
}

void add_hidden_trials(Feedback& feedback, const Assignment& assignment, const Grade& grade) {
    for (std::size_t trial = 1; trial < grade.trial_results.size(); ++trial) {
        const TrialResult& result = grade.trial_results[trial];
        if (!assignment.has_criterion_for(trial, false) && !result.record.faults.empty()) {
            feedback.add(
                {.body =
                     "Only hidden criteria judge the next games, so they were left out above.\n"});
            feedback.add(trial_feedback(assignment, assignment.trials[trial], result));
        }
    }
}

void add_points(Feedback& feedback, const Assignment& assignment, const Grade& grade) {
    if (const std::optional<double> possible = assignment.max_score_without_rank()) {
        feedback.add({.kind = FeedbackPart::Kind::score,
                      .title = fmt::format("Score: {} of {}", grade.score, *possible)});
    }
    for (std::size_t index = 0; index < assignment.rubric.size(); ++index) {
        feedback.add(criterion_part(assignment, grade, index));
    }
    if (assignment.has_rank_criterion()) {
        feedback.add({.kind = FeedbackPart::Kind::remark,
                      .body = "The points for your place in the class are left out. They come with "
                              "the final grades.\n"});
    }
}

} // namespace

AssignmentCheck check_against(const Assignment& assignment, const config::Entry& entry,
                              languages::Builder& builder, const fs::path& folder,
                              const author::Progress& progress, const author::Warn& warn) {
    config::Config config = assignment.config;
    config.entries = {entry};
    const tournament::MatchStore store(folder);
    author::CheckResult check = author::check_strategy(config, builder, progress, warn, &store);
    Grade grade = grade_alone(assignment, entry,
                              {.paths = builder.paths(), .out = folder, .builder = &builder},
                              tournament::Log(folder / "log", [](const std::string&) {}));

    std::vector<std::string> failed_criteria;
    for (const Criterion& criterion : assignment.rubric) {
        const bool is_left_out =
            criterion.hidden || (criterion.metric == Metric::rank && criterion.trial == 0);
        if (!is_left_out && !grade.trial_results[criterion.trial].solved_every_game()) {
            failed_criteria.push_back(criterion.name);
        }
    }
    Feedback feedback = author::explain_check(check);
    add_later_trials(feedback, check, assignment, grade);
    if (!grade.trial_results.front().is_broken_at_once()) { // Or else its one cause is said above.
        feedback.add(author::conclusion(check, failed_criteria));
    }
    add_hidden_trials(feedback, assignment, grade);
    if (!assignment.rubric.empty()) {
        add_points(feedback, assignment, grade);
    }
    for (std::size_t trial = 0; trial < assignment.trials.size(); ++trial) {
        feedback.add(
            {.games = example_games(grade.trial_results[trial], assignment.trials[trial].rules)});
    }
    AssignmentCheck checked{.failed = check.at_fault() || !failed_criteria.empty()};
    checked.check = std::move(check);
    checked.grade = std::move(grade);
    checked.feedback.add(std::move(feedback), {Reader::command_line, Reader::editor});
    return checked;
}

} // namespace bullpen::course
