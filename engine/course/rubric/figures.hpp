// Writes a criterion's numbers for a student. A share is written as a percentage.
#pragma once

#include "course/rubric/assignment.hpp"

namespace bullpen::course {

/// Writes exactly this number, in as few digits as possible, and never with an exponent.
std::string exact_figure(Metric metric, double value);

/// Rounds the value, but keeps enough digits that it stays on the same side of `full` and `zero`,
/// and gives the same points to within a hundredth.
std::string measured_figure(const Criterion& criterion, double value);

} // namespace bullpen::course
