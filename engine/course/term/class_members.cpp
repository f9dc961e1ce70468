#include "course/term/class_members.hpp"

#include "course/submissions/file_name.hpp"
#include "course/submissions/person_name.hpp"
#include "support/text.hpp"
#include <fmt/format.h>

namespace bullpen::course {

ClassMembers::ClassMembers(const std::vector<Submission>& submissions,
                           const std::vector<EnrolledStudent>& enrolled) {
    std::set<std::string> names;
    const auto add = [&](const Submission& submission, std::optional<std::size_t> work,
                         bool is_own) {
        const Identity& identity = submission.identity;
        matcher.add(students.size(), {submission.student, identity.id});
        matcher.add(students.size(), identity);
        names.insert(submission.student);
        const std::string& key = identity.id.empty() ? submission.student : identity.id;
        students.push_back(
            {.row = {.submission = submission, .gradebook_key = is_own ? "" : key}, .work = work});
    };
    for (const Submission& submission : submissions) {
        const bool has_work = !submission.is_missing();
        add(submission, has_work ? std::optional(students.size()) : std::nullopt, has_work);
    }
    std::map<std::optional<std::size_t>, std::size_t> sharers;
    std::map<std::string, std::size_t> namesakes;
    for (const EnrolledStudent& student : enrolled) {
        ++sharers[student.submission];
        ++namesakes[as_it_looks(student.identity.name)];
    }
    for (const EnrolledStudent& student : enrolled) {
        const Identity& identity = student.identity;
        if (student.submission && sharers[student.submission] == 1) {
            numbers.push_back(*student.submission);
            matcher.add(*student.submission, identity);
            continue;
        }
        Submission submission{.student = printable(composed(identity.name)), .identity = identity};
        for (bool is_shared = namesakes[as_it_looks(identity.name)] > 1;
             is_shared || names.contains(submission.student); is_shared = false) {
            submission.student += fmt::format(" ({})", printable(identity.id));
        }
        if (student.submission) {
            take_files(submission, submissions[*student.submission]);
        }
        numbers.push_back(students.size());
        add(submission, student.submission, false);
    }
}

} // namespace bullpen::course
