#include "course/term/class_files.hpp"

#include "config/word_lists.hpp"
#include "course/term/one_student.hpp"
#include "support/errors.hpp"
#include "support/text.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace bullpen::course {
namespace {

class ClassFilesFinder {
public:
    ClassFilesFinder(const Assignment& assignment, const GradeRequest& request,
                     const GradingState& earlier, const fs::path& staging,
                     const tournament::Log& log)
        : assignment_(assignment), request_(request), earlier_(earlier), staging_(staging),
          log_(log) {}

    ClassFiles find() && {
        if (request_.only) {
            take_one_student();
        } else {
            take_whole_class();
        }
        return std::move(files_);
    }

private:
    void take_submissions() {
        ClassSubmissions handed_in;
        if (request_.served) {
            std::ranges::transform(request_.served->students,
                                   std::back_inserter(handed_in.submissions),
                                   &ServedStudent::submission);
            handed_in.warnings = request_.served->warnings;
        } else {
            handed_in =
                gather_submissions(request_.submissions, staging_, request_.code_page,
                                   assignment_.config.programs.choice, false,
                                   config::word_list_files(assignment_.config.text.value()));
        }
        for (const std::string& warning : handed_in.warnings) {
            log_.warn(warning);
        }
        files_.submissions = std::move(handed_in.submissions);
    }

    /// Files that were given with --only still count, until the student hands in others.
    void take_whole_class() {
        take_submissions();
        std::map<const GradeRow*, std::size_t> indexes;
        for (std::size_t index = 0; const GradeRow* old : earlier_.rows_of(files_.submissions)) {
            indexes[old] = index++;
        }
        for (const GradeRow& old : earlier_.rows) {
            if (old.replaced_hash && old.gradebook_key.empty()) {
                keep_replacement(old, indexes.contains(&old) ? indexes[&old]
                                                             : files_.submissions.size());
            }
        }
    }

    void keep_replacement(const GradeRow& old, std::size_t index) {
        const Submission& replacement = old.submission;
        // A student who isn't in this download keeps what the last run knew.
        Submission downloaded{.path = old.work_at_deadline.path,
                              .flaw = old.work_at_deadline.flaw,
                              .files_hash = old.work_at_deadline.files_hash};
        if (index < files_.submissions.size()) {
            downloaded = files_.submissions[index];
        }
        if (index == files_.submissions.size()) {
            if (request_.served) { // The student has left the class.
                return;
            }
            // A download of part of the class may lack the student, which changes nothing.
            files_.submissions.push_back(replacement);
        } else if (const std::string& hash = files_.submissions[index].files_hash;
                   hash != old.replaced_hash) {
            if (hash != replacement.files_hash) {
                log_.warn(fmt::format("the submission of {} has changed, so the files that you "
                                      "gave with --only no longer count",
                                      replacement.student));
            }
            return;
        }
        if (!fs::exists(replacement.path)) {
            throw UsageError(printable(fmt::format(
                "the files that you gave with --only for {} are gone from {}; give them again",
                replacement.student, staging_.string())));
        }
        log_.notice(fmt::format("For {}, the files that you gave with --only still count",
                                replacement.student));
        take_files(files_.submissions[index], replacement);
        files_.replaced_hashes[index] = old.replaced_hash;
        files_.replaced_work[index] = std::move(downloaded);
    }

    /// The class is that of the last run, with one student's files replaced.
    void take_one_student() {
        if (request_.served) {
            take_submissions();
        }
        for (const GradeRow& row : earlier_.rows) {
            if (!request_.served && row.gradebook_key.empty()) {
                files_.replaced_hashes[files_.submissions.size()] = row.replaced_hash;
                files_.submissions.push_back(row.submission);
            }
        }
        const fs::path place = request_.served ? fs::path() : request_.submissions;
        const auto [index, submission] =
            find_new_files(assignment_, request_, place, files_.submissions,
                           ClassMembers(files_.submissions, enrolled_students(assignment_, request_,
                                                                              files_.submissions)),
                           staging_);
        files_.only = request_.played_for(index);
        files_.submissions.resize(std::max(files_.submissions.size(), index + 1));
        const std::string exported_hash =
            files_.replaced_hashes[index].value_or(files_.submissions[index].files_hash);
        const bool is_from_class =
            !request_.served &&
            (earlier_.submissions.empty() || fs::canonical(place) == earlier_.submissions);
        files_.submissions[index] = submission;
        files_.replaced_hashes[index] = is_from_class || submission.files_hash == exported_hash
                                            ? std::nullopt
                                            : std::optional(exported_hash);
        if (request_.served) {
            go_back_to_graded_work();
        }
        for (const Submission& each : files_.submissions) {
            if (!each.is_missing() && !fs::exists(each.path)) {
                throw UsageError(printable(fmt::format(
                    "--only: the files of {} are gone from {}; grade the whole class first",
                    each.student, staging_.string())));
            }
        }
    }

    /// What the other students have submitted since the last run waits for a whole run.
    void go_back_to_graded_work() {
        const std::vector<const GradeRow*> old_rows = earlier_.rows_of(files_.submissions);
        for (std::size_t index = 0; index < files_.submissions.size(); ++index) {
            if (request_.played_for(index) == files_.only) {
                continue;
            }
            if (const GradeRow* old = old_rows[index]) {
                take_files(files_.submissions[index], old->submission);
                files_.submissions[index].received_at = old->submission.received_at;
                if (files_.submissions[index].student != old->submission.student) {
                    throw UsageError("--only: the names on the roster have changed since the last "
                                     "run; grade the whole class first");
                }
            } else if (!files_.submissions[index].is_missing()) {
                files_.ungraded.insert(index);
            }
        }
    }

    const Assignment& assignment_;
    const GradeRequest& request_;
    const GradingState& earlier_;
    const fs::path& staging_;
    const tournament::Log& log_;
    ClassFiles files_;
};

} // namespace

ClassFiles find_class_files(const Assignment& assignment, const GradeRequest& request,
                            const GradingState& earlier, const fs::path& staging,
                            const tournament::Log& log) {
    return ClassFilesFinder(assignment, request, earlier, staging, log).find();
}

std::vector<EnrolledStudent> enrolled_students(const Assignment& assignment,
                                               const GradeRequest& request,
                                               const std::vector<Submission>& submissions) {
    return request.served || request.gradebook.empty()
               ? std::vector<EnrolledStudent>()
               : read_gradebook(request.gradebook, request.column, assignment, submissions);
}

} // namespace bullpen::course
