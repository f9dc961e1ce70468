// Gives the points of the criteria whose metric is "rank". They need the whole class.
#pragma once

#include "course/grading/grade.hpp"
#include "tournament/tournament.hpp"

namespace bullpen::course {

/// Returns for each record the share of the class that ranks ahead of it, or nothing if it didn't
/// play. The first `class_size` records are the class. The others are placed against it.
std::vector<std::optional<double>> shares_ahead(const std::vector<EntryRecord>& records,
                                                std::size_t class_size,
                                                const config::Settings& settings);

/// `at_deadline` has an item for each grade. Together they are the class. Work that is no longer
/// the graded one is played here.
void add_rank_points(std::vector<Grade>& grades, const std::vector<WorkAtDeadline>& at_deadline,
                     const Assignment& assignment, const tournament::RunOptions& options);

} // namespace bullpen::course
