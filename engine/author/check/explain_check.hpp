// Turns what a check found into feedback.
#pragma once

#include "author/check/check.hpp"
#include "author/check/feedback.hpp"

namespace bullpen::author {

/// A line that says how many games were solved, and how many were abandoned.
std::string games_solved(const Score& score);

/// The verdict and the first line of the message.
std::string problem_of(const Fault& fault);

FeedbackPart review_part(const ShortReview& review);

/// Has all but the conclusion.
Feedback explain_check(const CheckResult& result);

/// Sums up the result. `failed_criteria` names an assignment's public criteria with unsolved games.
FeedbackPart conclusion(const CheckResult& result, const std::vector<std::string>& failed_criteria);

} // namespace bullpen::author
