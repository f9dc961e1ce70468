// All that decides a student's grade, as it was at one moment.
#pragma once

#include "course/adjustments/final_score.hpp"
#include "server/storage/class_store.hpp"

namespace bullpen::server {

struct StudentsWork {
    StoredStudent student{};
    std::vector<StoredSubmission> submissions{}; ///< the oldest is first
    std::optional<StoredSubmission> counted{};
    course::Circumstances circumstances{};
};

StudentsWork read_work(const StoredStudent& student, ClassStore& store,
                       const course::Assignment& assignment);

struct ClassWork {
    std::vector<StudentsWork> students{}; ///< in the order of their numbers
    std::vector<std::string> names{};     ///< theirs, as they are in the grades
};

ClassWork read_class_work(ClassStore& store, const course::Assignment& assignment);

} // namespace bullpen::server
