#include "server/classroom/counted_submission.hpp"

#include <algorithm>

namespace bullpen::server {

Instant current_time() {
    return std::chrono::floor<std::chrono::seconds>(std::chrono::system_clock::now());
}

std::optional<Instant> deadline_for(const StoredStudent& student,
                                    const course::LatePolicy& policy) {
    return std::max(policy.deadline, student.extension);
}

bool is_too_late(Instant time, const StoredStudent& student, const course::Assignment& assignment) {
    return assignment.is_contest() &&
           time > deadline_for(student, assignment.late_policy).value_or(Instant::max());
}

const StoredSubmission* counted_submission(const StoredStudent& student,
                                           const std::vector<StoredSubmission>& submissions,
                                           const course::Assignment& assignment) {
    const Instant deadline = deadline_for(student, assignment.late_policy).value_or(Instant::max());
    const auto may_count = [&](const StoredSubmission& each) {
        return !is_too_late(each.received_at, student, assignment);
    };
    const auto best = std::ranges::max_element(submissions, {}, [&](const StoredSubmission& each) {
        return std::tuple(may_count(each), each.id == student.chosen, each.received_at <= deadline,
                          each.id);
    });
    return best != submissions.end() && may_count(*best) ? &*best : nullptr;
}

} // namespace bullpen::server
