// What the staff see of a whole class.
#pragma once

#include "server/routes/route.hpp"

namespace bullpen::server {

/// The query chooses the students, and how many of them. An assistant gets only their own
/// students, and nothing of the grading.
Json class_overview(const Call& call);

} // namespace bullpen::server
