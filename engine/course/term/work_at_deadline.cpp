#include "course/term/work_at_deadline.hpp"

#include "support/errors.hpp"
#include "support/text.hpp"

#include <fmt/format.h>

namespace bullpen::course {

WorkAtDeadline find_work_at_deadline(const Student& student, const Submission& downloaded,
                                     const LatePolicy& policy) {
    const Circumstances& circumstances = student.circumstances;
    if (!calculate_final_score(0, policy, circumstances).is_late()) {
        return {downloaded.path, downloaded.files_hash, downloaded.flaw, circumstances.handed_in};
    }
    if (student.earlier == nullptr) {
        return {};
    }
    const WorkAtDeadline& earlier = student.earlier->work_at_deadline;
    const std::optional<Instant> deadline = deadline_of(circumstances, policy);
    const bool is_late_too = earlier.files_hash == student.row.submission.files_hash ||
                             (deadline && earlier.received_at > deadline);
    return is_late_too ? WorkAtDeadline() : earlier;
}

void require_work_at_deadline(const std::vector<Student>& students) {
    for (const Student& student : students) {
        const WorkAtDeadline& work = student.row.work_at_deadline;
        if (!work.is_missing() && !fs::exists(work.path)) {
            throw UsageError(printable(fmt::format(
                "the ranks depend on the work that {} had at the deadline, but {} is gone; grade "
                "the download from the deadline again first",
                student.row.submission.student, work.path.string())));
        }
    }
}

} // namespace bullpen::course
