// All that decides a student's grade, as it was at one moment.
#pragma once

#include "course/adjustments/final_score.hpp"
#include "server/grades/replacement.hpp"

namespace bullpen::server {

struct StudentsWork {
    StoredStudent student{};
    std::shared_ptr<const Team> team{};
    std::optional<StoredSubmission> counted{};
    course::Circumstances circumstances{};
    std::optional<Replacement> replacement{}; ///< it may have ceased to count
    /// Of the student's own work that is in the class for a criterion of rank. It may be empty.
    std::string files_hash_at_deadline{};

    /// Of the counted submission. It is empty if there is none.
    std::string own_files_hash() const { return counted ? counted->files_hash : ""; }
    /// The replacement, if it still counts, or else null.
    const Replacement* counted_replacement() const;
    /// Of the files that are graded. It is empty if there are none.
    std::string graded_files_hash() const;
};

StudentsWork work_of(StudentNumber member, std::shared_ptr<const Team> team,
                     const course::Assignment& assignment);

struct ClassWork {
    std::vector<StudentsWork> students{}; ///< in the order of their numbers
    std::vector<std::string> names{};     ///< theirs, as they are in the grades
};

ClassWork read_class_work(const AssignmentStore& store, const course::Assignment& assignment);

} // namespace bullpen::server
