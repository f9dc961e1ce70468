// The seed decides the sample of secrets, so an assignment that names none gets a random one.
#pragma once

#include "course/rubric/assignment.hpp"

namespace bullpen::course {

/// Whether the assignment plays a sample, and its file has no `seed`.
bool needs_random_seed(const Assignment& assignment);

std::string random_seed();

/// The public seed with which the students' copy draws its sample. It is never the graded one.
std::string students_seed(const Assignment& assignment);

/// Gives the seed to all the trials.
void set_seed(Assignment& assignment, const std::string& seed);

/// The seed that drew the sample for the grades in this folder, if it has such grades.
std::optional<std::string> seed_of_grades(const fs::path& out);

/// The seed in an earlier autograder with the same title, if this file is one.
std::optional<std::string> seed_of_autograder(const fs::path& zip, const Assignment& assignment);

/// If the assignment needs a seed, gives it that of the output folder. The first run makes it, and
/// several runs that start at once all get the same one.
void use_folder_seed(Assignment& assignment, const fs::path& out);

} // namespace bullpen::course
