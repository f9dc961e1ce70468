#include "course/term/class_list.hpp"

#include "config/word_lists.hpp"
#include "course/submissions/file_name.hpp"
#include "course/term/class_members.hpp"
#include "course/term/lateness.hpp"
#include "course/term/one_student.hpp"
#include "course/term/work_at_deadline.hpp"
#include "support/errors.hpp"
#include "support/text.hpp"
#include <algorithm>
#include <fmt/format.h>

namespace bullpen::course {
namespace {

class ClassListReader {
public:
    ClassListReader(const Assignment& assignment, const GradeRequest& request,
                    const GradingState& earlier, const tournament::RunOptions& options,
                    const tournament::Log& log)
        : assignment_(assignment), request_(request), earlier_(earlier),
          staging_(options.out / "submissions"), is_shard_(options.shard.has_value()), log_(log) {}

    ClassList read() && {
        if (request_.only) {
            take_one_student();
        } else {
            take_whole_class();
        }
        const std::vector<EnrolledStudent> enrolled = enrolled_students();
        if (!request_.only) {
            use_true_names(enrolled);
        }
        ClassMembers members(submissions_, enrolled);
        share_served_work(members.students);
        describe(members.students);
        apply_moodle_records(members, enrolled, log_);
        const bool lists_late_work = apply_adjustments(members);
        if (request_.reuses_gradebook && !request_.served && !request_.only && !is_shard_) {
            require_current_times(members.students, assignment_.late_policy);
        }
        if (assignment_.has_rank_criterion() && !is_shard_) {
            add_work_at_deadline(members.students);
        }
        ClassList list = those_with_rows(members.students);
        if (!is_shard_) { // A shard only plays.
            mark_unknown_times(list.students, assignment_.late_policy, lists_late_work);
        }
        if (request_.only) {
            require_current_rows(assignment_, list, earlier_);
        }
        return list;
    }

private:
    const ServedGroup* served_group(std::size_t index) const {
        return request_.served && request_.served->students.at(index).group
                   ? &*request_.served->students[index].group
                   : nullptr;
    }

    /// The index of the submission that is played for this student.
    std::size_t played_for(std::size_t index) const {
        const ServedGroup* group = served_group(index);
        return group != nullptr ? group->first_member : index;
    }

    void share_served_work(std::vector<Student>& members) const {
        for (std::size_t number = 0; number < submissions_.size(); ++number) {
            if (Student& member = members[number]; played_for(number) != number) {
                member.work = members[played_for(number)].work;
                member.row.gradebook_key = member.row.submission.student;
            }
        }
    }

    /// A server has the names and the times itself.
    std::vector<EnrolledStudent> enrolled_students() const {
        return request_.served || request_.gradebook.empty()
                   ? std::vector<EnrolledStudent>()
                   : read_gradebook(request_.gradebook, request_.column, assignment_, submissions_);
    }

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
        submissions_ = std::move(handed_in.submissions);
    }

    /// Files that were given with --only still count, until the student hands in others.
    void take_whole_class() {
        take_submissions();
        std::map<const GradeRow*, std::size_t> indexes;
        for (std::size_t index = 0; const GradeRow* old : earlier_.rows_of(submissions_)) {
            indexes[old] = index++;
        }
        for (const GradeRow& old : earlier_.rows) {
            if (old.replaced_hash && old.gradebook_key.empty()) {
                keep_replacement(old, indexes.contains(&old) ? indexes[&old] : submissions_.size());
            }
        }
    }

    void keep_replacement(const GradeRow& old, std::size_t index) {
        const Submission& replacement = old.submission;
        // A student who isn't in this download keeps what the last run knew.
        Submission downloaded{.path = old.work_at_deadline.path,
                              .flaw = old.work_at_deadline.flaw,
                              .files_hash = old.work_at_deadline.files_hash};
        if (index < submissions_.size()) {
            downloaded = submissions_[index];
        }
        if (index == submissions_.size()) {
            if (request_.served) { // The student has left the class.
                return;
            }
            // A download of part of the class may lack the student, which changes nothing.
            submissions_.push_back(replacement);
        } else if (const std::string& hash = submissions_[index].files_hash;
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
        take_files(submissions_[index], replacement);
        replaced_hashes_[index] = old.replaced_hash;
        replaced_work_[index] = std::move(downloaded);
    }

    /// The class is that of the last run, with one student's files replaced.
    void take_one_student() {
        if (request_.served) {
            take_submissions();
        }
        for (const GradeRow& row : earlier_.rows) {
            if (!request_.served && row.gradebook_key.empty()) {
                replaced_hashes_[submissions_.size()] = row.replaced_hash;
                submissions_.push_back(row.submission);
            }
        }
        const fs::path place = request_.served ? fs::path() : request_.submissions;
        const auto [index, submission] =
            find_new_files(assignment_, request_, place, submissions_,
                           ClassMembers(submissions_, enrolled_students()), staging_);
        only_ = played_for(index);
        submissions_.resize(std::max(submissions_.size(), index + 1));
        const std::string exported_hash =
            replaced_hashes_[index].value_or(submissions_[index].files_hash);
        const bool is_from_class =
            !request_.served &&
            (earlier_.submissions.empty() || fs::canonical(place) == earlier_.submissions);
        submissions_[index] = submission;
        replaced_hashes_[index] = is_from_class || submission.files_hash == exported_hash
                                      ? std::nullopt
                                      : std::optional(exported_hash);
        if (request_.served) {
            go_back_to_graded_work();
        }
        for (const Submission& each : submissions_) {
            if (!each.is_missing() && !fs::exists(each.path)) {
                throw UsageError(printable(fmt::format(
                    "--only: the files of {} are gone from {}; grade the whole class first",
                    each.student, staging_.string())));
            }
        }
    }

    /// What the other students have submitted since the last run waits for a whole run.
    void go_back_to_graded_work() {
        const std::vector<const GradeRow*> old_rows = earlier_.rows_of(submissions_);
        for (std::size_t index = 0; index < submissions_.size(); ++index) {
            if (played_for(index) == only_) {
                continue;
            }
            if (const GradeRow* old = old_rows[index]) {
                take_files(submissions_[index], old->submission);
                submissions_[index].received_at = old->submission.received_at;
                if (submissions_[index].student != old->submission.student) {
                    throw UsageError("--only: the names on the roster have changed since the last "
                                     "run; grade the whole class first");
                }
            } else if (!submissions_[index].is_missing()) {
                ungraded_.insert(index);
            }
        }
    }

    /// Moodle's zip has "Late amp; Co" for "Late & Co".
    void use_true_names(const std::vector<EnrolledStudent>& enrolled) {
        std::set<std::string> names;
        for (const Submission& submission : submissions_) {
            names.insert(submission.student);
        }
        for (const EnrolledStudent& student : enrolled) {
            if (student.true_name.empty()) {
                continue;
            }
            Submission& submission = submissions_[*student.submission];
            const std::string id = " (" + submission.identity.id + ")";
            const std::string name = printable(composed(student.true_name)) +
                                     (submission.student.ends_with(id) ? id : "");
            if (names.insert(name).second) {
                submission.student = name;
            }
        }
    }

    /// Adds what the submissions themselves and the last run say about the members.
    void describe(std::vector<Student>& members) {
        std::vector<Submission> named;
        std::ranges::transform(members, std::back_inserter(named),
                               [](const Student& member) { return member.row.submission; });
        const std::vector<const GradeRow*> old_rows = earlier_.rows_of(named);
        for (std::size_t number = 0; number < members.size(); ++number) {
            Student& member = members[number];
            member.earlier = old_rows[number];
            member.keeps_row = only_ && member.work != only_;
            member.row.replaced_hash = replaced_hashes_[number];
            member.circumstances.is_marked_late = member.row.submission.late;
            member.circumstances.handed_in = member.row.submission.received_at;
        }
    }

    /// Returns whether the adjustments have a column for the days late.
    bool apply_adjustments(ClassMembers& members) const {
        Adjustments adjustments;
        if (request_.served) {
            for (std::size_t index = 0; const ServedStudent& student : request_.served->students) {
                adjustments.by_student[index++] = student.adjustment;
            }
        } else if (!request_.adjustments.empty()) {
            adjustments = read_adjustments(request_.adjustments, assignment_, members.matcher);
        }
        for (const std::string& warning : adjustments.warnings) {
            log_.warn(warning);
        }
        for (std::size_t number = 0; number < members.students.size(); ++number) {
            Student& member = members.students[number];
            Adjustment& adjustment = member.circumstances.adjustment;
            if (member.work && member.work != number && !request_.served) {
                adjustment = adjustments.by_student[*member.work];
            }
            add_to(adjustment, adjustments.by_student[number]);
        }
        return adjustments.has_days_late_column;
    }

    /// With --only the class stays as it was, because the other students keep their rows.
    void add_work_at_deadline(std::vector<Student>& members) const {
        for (std::size_t number = 0; number < submissions_.size(); ++number) {
            Student& member = members[number];
            WorkAtDeadline& work = member.row.work_at_deadline;
            if (request_.only) {
                work =
                    member.earlier != nullptr ? member.earlier->work_at_deadline : WorkAtDeadline();
            } else if (request_.served) {
                work = request_.served->students[number].work_at_deadline;
            } else {
                const auto replaced = replaced_work_.find(number);
                work = find_work_at_deadline(
                    member,
                    replaced != replaced_work_.end() ? replaced->second : submissions_[number],
                    assignment_.late_policy);
            }
        }
        require_work_at_deadline(members);
    }

    /// A member's own adjustment comes on top of their group's.
    static void add_to(Adjustment& adjustment, const Adjustment& own) {
        adjustment.add = in_hundredths(own.add + (own.score ? 0 : adjustment.add));
        adjustment.score = own.score ? own.score : adjustment.score;
        adjustment.deadline = std::max(adjustment.deadline, own.deadline);
        adjustment.days_late = own.days_late || own.deadline ? own.days_late : adjustment.days_late;
        adjustment.comment +=
            (adjustment.comment.empty() || own.comment.empty() ? "" : "\n") + own.comment;
    }

    /// For a member who has no submission to themselves.
    bool needs_row(const Student& member, const std::vector<Student>& members) const {
        const Circumstances& own = member.circumstances;
        if (member.work && request_.served) {
            return !ungraded_.contains(*member.work);
        }
        if (member.work) {
            const Student& group = members[*member.work];
            return hash_of_adjustment(own.adjustment) !=
                       hash_of_adjustment(group.circumstances.adjustment) ||
                   (own.handed_in && own.own_deadline != group.circumstances.own_deadline) ||
                   member.is_never_due != group.is_never_due;
        }
        // An extension or a comment is no reason to enter a grade of 0.
        const bool has_points = own.adjustment.score || own.adjustment.add != 0;
        if (!has_points && !own.adjustment.comment.empty()) {
            log_.warn(fmt::format("{} handed in nothing, so gets no feedback with your comment; "
                                  "give a score, such as 0, to change that",
                                  member.row.submission.student));
        }
        return has_points && !assignment_.is_contest();
    }

    ClassList those_with_rows(const std::vector<Student>& members) const {
        ClassList list;
        std::map<std::size_t, std::size_t> indexes; // of the submissions, by member
        for (std::size_t number = 0; number < members.size(); ++number) {
            if (members[number].work == number && !ungraded_.contains(number)) {
                indexes[number] = list.submissions.size();
                list.students.emplace_back(members[number]).work = indexes[number];
                list.submissions.push_back(members[number].row.submission);
                if (const ServedGroup* group = served_group(number)) {
                    list.submissions.back().student = group->name;
                    list.submissions.back().alias = group->alias;
                }
            }
        }
        for (const Student& member : members) {
            if (!member.row.gradebook_key.empty() && needs_row(member, members)) {
                Student& student = list.students.emplace_back(member);
                if (member.work) {
                    student.work = indexes.at(*member.work);
                } else {
                    student.circumstances.adjustment.days_late.reset();
                }
            }
        }
        return list;
    }

    const Assignment& assignment_;
    const GradeRequest& request_;
    const GradingState& earlier_;
    fs::path staging_;
    bool is_shard_;
    const tournament::Log& log_;

    /// Those of a served class include the students who have no work. The four below use its
    /// indexes.
    std::vector<Submission> submissions_;
    std::map<std::size_t, std::optional<std::string>> replaced_hashes_;
    std::map<std::size_t, Submission> replaced_work_;
    std::optional<std::size_t> only_;
    std::set<std::size_t> ungraded_;
};

} // namespace

ClassList read_class_list(const Assignment& assignment, const GradeRequest& request,
                          const GradingState& earlier, const tournament::RunOptions& options,
                          const tournament::Log& log) {
    return ClassListReader(assignment, request, earlier, options, log).read();
}

} // namespace bullpen::course
