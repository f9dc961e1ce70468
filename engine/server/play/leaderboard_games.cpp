#include "server/play/leaderboard_games.hpp"

#include "course/grading/grading.hpp"
#include "course/rubric/seed.hpp"
#include "course/submissions/submission_files.hpp"
#include "server/grades/class_seed.hpp"
#include "server/play/play_submission.hpp"
#include "server/play/result_json.hpp"
#include "support/hash.hpp"

#include <nlohmann/json.hpp>

namespace bullpen::server {

StudentsAssignment for_leaderboard(StudentsAssignment students, const AssignmentStore& store) {
    if (students.assignment.is_sampled()) {
        const std::string seed = leaderboard_seed(store);
        course::set_seed(students.assignment, seed);
        students.hash = hex(hash_fields({students.hash, seed}));
    }
    return students;
}

StoredResult play_for_feedback_and_rank(const languages::FileMap& files,
                                        const StudentsAssignment& students,
                                        const StudentsAssignment& ranked,
                                        languages::Builder& builder, const fs::path& scratch,
                                        const std::function<void(double)>& progress) {
    StoredResult result = play_submission(files, students, builder, scratch, progress);
    if (ranked.hash != students.hash) {
        const TemporaryFolder work(scratch);
        course::Submission submission{.student = "submission"};
        course::stage_files(files, work.path(), submission);
        const config::Entry entry = course::entry_for(submission, ranked.assignment.config);
        result.figures = json_line(figures_json(play_baseline(entry, ranked, builder, scratch)));
        result.assignment_hash = ranked.hash;
    }
    return result;
}

} // namespace bullpen::server
