// Joins the students who handed something in with those that the gradebook or the server lists.
#pragma once

#include "course/term/class_list.hpp"

namespace bullpen::course {

/// Everyone whom the teacher can name. Those who have no submission to themselves have a
/// `gradebook_key`.
struct ClassMembers {
    /// Each submission is a member, with its own index as its number. Each student of the gradebook
    /// who has no submission to themselves is a further member.
    ClassMembers(const std::vector<Submission>& submissions,
                 const std::vector<EnrolledStudent>& enrolled);

    std::vector<Student> students;
    StudentMatcher matcher;
    /// For each student of the gradebook, the number of the member who is that student.
    std::vector<std::size_t> numbers;
};

} // namespace bullpen::course
