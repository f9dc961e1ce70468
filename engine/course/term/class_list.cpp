#include "course/term/class_list.hpp"

#include "course/submissions/file_name.hpp"
#include "course/term/class_files.hpp"
#include "course/term/class_members.hpp"
#include "course/term/lateness.hpp"
#include "course/term/one_student.hpp"
#include "course/term/work_at_deadline.hpp"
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
          is_shard_(options.shard.has_value()), log_(log),
          files_(find_class_files(assignment, request, earlier, options.out / "submissions", log)) {
    }

    ClassList read() && {
        const std::vector<EnrolledStudent> enrolled =
            enrolled_students(assignment_, request_, files_.submissions);
        if (!request_.only) {
            use_true_names(enrolled);
        }
        ClassMembers members(files_.submissions, enrolled);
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
    void share_served_work(std::vector<Student>& members) const {
        for (std::size_t number = 0; number < files_.submissions.size(); ++number) {
            if (Student& member = members[number]; request_.played_for(number) != number) {
                member.work = members[request_.played_for(number)].work;
                member.row.gradebook_key = member.row.submission.student;
            }
        }
    }

    /// Moodle's zip has "Late amp; Co" for "Late & Co".
    void use_true_names(const std::vector<EnrolledStudent>& enrolled) {
        std::set<std::string> names;
        for (const Submission& submission : files_.submissions) {
            names.insert(submission.student);
        }
        for (const EnrolledStudent& student : enrolled) {
            if (student.true_name.empty()) {
                continue;
            }
            Submission& submission = files_.submissions[*student.submission];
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
            member.keeps_row = files_.only && member.work != files_.only;
            member.row.replaced_hash = files_.replaced_hashes[number];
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
        for (std::size_t number = 0; number < files_.submissions.size(); ++number) {
            Student& member = members[number];
            WorkAtDeadline& work = member.row.work_at_deadline;
            if (request_.only) {
                work =
                    member.earlier != nullptr ? member.earlier->work_at_deadline : WorkAtDeadline();
            } else if (request_.served) {
                work = request_.served->students[number].work_at_deadline;
            } else {
                const auto replaced = files_.replaced_work.find(number);
                work = find_work_at_deadline(member,
                                             replaced != files_.replaced_work.end()
                                                 ? replaced->second
                                                 : files_.submissions[number],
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
            return !files_.ungraded.contains(*member.work);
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
            if (members[number].work == number && !files_.ungraded.contains(number)) {
                indexes[number] = list.submissions.size();
                list.students.emplace_back(members[number]).work = indexes[number];
                list.submissions.push_back(members[number].row.submission);
                if (const ServedGroup* group = request_.served_group(number)) {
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
    bool is_shard_;
    const tournament::Log& log_;
    ClassFiles files_;
};

} // namespace

ClassList read_class_list(const Assignment& assignment, const GradeRequest& request,
                          const GradingState& earlier, const tournament::RunOptions& options,
                          const tournament::Log& log) {
    return ClassListReader(assignment, request, earlier, options, log).read();
}

} // namespace bullpen::course
