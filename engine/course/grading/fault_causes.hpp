// Names the causes of a submission's faults, so that a class's faults can be counted by cause.
#pragma once

#include "course/grading/grade.hpp"

namespace bullpen::course {

/// The names are distinct and sorted. None holds a file's name, a line's number or a message.
std::vector<std::string> fault_causes(const Grade& grade);

} // namespace bullpen::course
