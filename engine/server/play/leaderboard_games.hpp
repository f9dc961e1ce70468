// The games that the live leaderboard ranks. A sample there is neither the students', which they
// can work out, nor the one that is graded, on which they would then get figures all the time.
#pragma once

#include "languages/builder.hpp"
#include "server/classroom/students_assignment.hpp"
#include "server/storage/assignment_store.hpp"

namespace bullpen::server {

/// The students' assignment, with the leaderboard's own seed if it plays a sample. Its hash covers
/// all that can change a stored result.
StudentsAssignment for_leaderboard(StudentsAssignment students, const AssignmentStore& store);

/// Plays a submission for its feedback, and again if the leaderboard has other games. The result
/// has nothing of those but their figures.
StoredResult play_for_feedback_and_rank(const languages::FileMap& files,
                                        const StudentsAssignment& students,
                                        const StudentsAssignment& ranked,
                                        languages::Builder& builder, const fs::path& scratch,
                                        const std::function<void(double)>& progress);

} // namespace bullpen::server
