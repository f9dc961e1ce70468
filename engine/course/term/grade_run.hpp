// One run of `bullpen grade`, from the submissions to all the files in the output folder.
#pragma once

#include "course/term/class_list.hpp"

namespace bullpen::course {

/// Throws UsageError if the folder was graded by another config that still exists, or that has
/// little in common with this one. Many configs have the same name, and so the same default folder.
void require_own_folder(const Assignment& assignment, const GradingState& earlier,
                        const fs::path& out);

/// Returns the text for the terminal, which ends with the grades that changed. A shard only plays
/// its share of the matches, and returns nothing.
std::string run_grading(const Assignment& assignment, GradeRequest request,
                        const tournament::RunOptions& options, const tournament::Log& log);

} // namespace bullpen::course
