#include "course/feedback/feedback_document.hpp"

#include "support/text.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace bullpen::course {
namespace {

/// The score adds up the criteria that the reader may see, so it gives away no other.
void add_score(Feedback& feedback, const Feedback& criteria, Reader reader,
               const LatePolicy& policy, Circumstances circumstances) {
    const bool is_final = reader == Reader::after_release;
    if (!is_final) { // The teacher's scores and comments may depend on the hidden criteria.
        circumstances.adjustment = circumstances.adjustment.on_lateness();
    }
    double earned = 0;
    double possible = 0;
    for (const FeedbackPart& part : criteria.seen_by(reader)) {
        earned = in_hundredths(earned + part.points->earned);
        possible = in_hundredths(possible + part.points->possible);
    }
    const FinalScore score = calculate_final_score(earned, policy, circumstances);
    feedback.add(
        {.kind = FeedbackPart::Kind::score,
         .title = fmt::format("Score{}{}: {} of {}", score.is_final() ? "" : " so far",
                              is_final ? "" : " on the public criteria", score.score, possible),
         .readers = {reader}});
    for (const std::string& sentence : explain_final_score(score, policy, circumstances)) {
        feedback.add({.kind = FeedbackPart::Kind::explanation,
                      .body = sentence + '\n',
                      .readers = {reader}});
    }
}

} // namespace

Feedback feedback_document(const Assignment& assignment, const Grade& grade,
                           const Circumstances& circumstances) {
    Feedback criteria;
    for (std::size_t index = 0; index < assignment.rubric.size(); ++index) {
        criteria.add(criterion_part(assignment, grade, index));
    }
    Feedback feedback;
    feedback.add(
        {.kind = FeedbackPart::Kind::heading,
         .title = printable(assignment.title()),
         .body = std::string(feedback_heading) + printable(grade.submission.student) + '\n'});
    for (const Reader reader : {Reader::before_release, Reader::after_release}) {
        add_score(feedback, criteria, reader, assignment.late_policy, circumstances);
    }
    if (grade.submission.is_missing()) {
        feedback.add(
            {.kind = FeedbackPart::Kind::remark, .body = "No submission of yours was found.\n"});
        return feedback;
    }
    feedback.add(std::move(criteria));
    feedback.add(games_feedback(assignment, grade));
    FeedbackPart alias{.kind = FeedbackPart::Kind::remark,
                       .body =
                           fmt::format("On the class leaderboard you are \"{}\".\n", grade.alias),
                       .readers = {}};
    const std::vector<std::size_t> on_public_leaderboard = assignment.public_trials();
    for (std::size_t trial = 0; trial < grade.trial_results.size(); ++trial) {
        if (grade.trial_results[trial].record.status == PlayerStatus::played) {
            alias.readers.insert(Reader::after_release);
            if (std::ranges::count(on_public_leaderboard, trial) > 0) {
                alias.readers.insert(Reader::before_release);
            }
        }
    }
    feedback.add(std::move(alias));
    return feedback;
}

} // namespace bullpen::course
