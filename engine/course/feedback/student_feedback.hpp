// The parts of feedback that explain a grade. They name no other student.
#pragma once

#include "course/feedback/feedback_formats.hpp"
#include "course/grading/grade.hpp"

namespace bullpen::course {

/// Says what one criterion asked for, what was measured, and how many points that gave.
FeedbackPart criterion_part(const Assignment& assignment, const Grade& grade, std::size_t index);

/// Says why it didn't play in a trial, or shows a failed game of each kind, or its longest game.
/// The caller must limit its readers.
Feedback trial_feedback(const Assignment& assignment, const config::Settings& trial,
                        const TrialResult& result);

/// A failed game for each verdict, or else one of the longest games.
std::vector<author::ExampleGame> example_games(const TrialResult& result, const GameRules& rules);

/// The games of each trial, with advice and the review, for students before and after the release.
Feedback games_feedback(const Assignment& assignment, const Grade& grade);

} // namespace bullpen::course
