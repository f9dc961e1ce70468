// One Canvas gradebook with the scores of all the assignments of a course.
#pragma once

#include "server/served_assignment.hpp"

namespace bullpen::server {

/// It has a column for each assignment that has been graded. Throws UsageError if there is none,
/// if the roster isn't Canvas's, or if some of those grades are out of date.
std::string course_gradebook(const ServedCourse& served, ClassStore& store,
                             const fs::path& scratch);

} // namespace bullpen::server
