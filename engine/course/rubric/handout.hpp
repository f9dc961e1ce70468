#pragma once

#include "course/rubric/assignment.hpp"

namespace bullpen::course {

/// This ends the line that takes the place of a file of secrets that the teacher doesn't provide.
constexpr std::string_view private_secrets_note =
    " # Grading uses a private list, in which some secrets count more.\n";

/// How many secrets to draw in place of a trial's private ones, if all of them would be too many.
std::uint32_t public_sample_size(const config::Settings& trial);

/// Returns the assignment's file for the students. It leaves out hidden criteria, secrets that
/// only they use, comments, baselines that aren't bundled, and the teacher's seed if a sample
/// depends on it. It holds the words of the teacher's own lists.
std::string students_copy(const Assignment& assignment);

} // namespace bullpen::course
