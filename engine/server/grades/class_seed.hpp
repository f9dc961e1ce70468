// A class keeps its random seeds in its database, so that a backup has them too.
#pragma once

#include "course/rubric/assignment.hpp"
#include "server/storage/assignment_store.hpp"
#include "server/storage/class_folder.hpp"

namespace bullpen::server {

/// The assignment as it is graded. If it needs a seed, it gets that of the class.
course::Assignment with_class_seed(course::Assignment assignment, const AssignmentFolder& folder,
                                   const AssignmentStore& store);

/// The same for `grade`. If `out` has grades already, it keeps the seed of those.
void use_class_seed(course::Assignment& assignment, const AssignmentFolder& folder,
                    const AssignmentStore& store, const fs::path& out);

/// This seed draws the sample of the live leaderboard, and is used for nothing else.
std::string leaderboard_seed(const AssignmentStore& store);

} // namespace bullpen::server
