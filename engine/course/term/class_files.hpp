// Which files count for each student: those of the download, or those that were given with --only.
#pragma once

#include "course/term/class_list.hpp"

#include <map>
#include <set>

namespace bullpen::course {

struct ClassFiles {
    /// Those of a served class include the students who have no work. The other fields use its
    /// indexes.
    std::vector<Submission> submissions{};
    std::map<std::size_t, std::optional<std::string>> replaced_hashes{};
    std::map<std::size_t, Submission> replaced_work{};
    std::optional<std::size_t> only{};
    std::set<std::size_t> ungraded{}; ///< their work waits for a run of the whole class
};

/// Unpacks the submissions into `staging`. Throws UsageError for a wrong request.
ClassFiles find_class_files(const Assignment& assignment, const GradeRequest& request,
                            const GradingState& earlier, const fs::path& staging,
                            const tournament::Log& log);

/// It is empty for a served class, as a server has the names and the times itself.
std::vector<EnrolledStudent> enrolled_students(const Assignment& assignment,
                                               const GradeRequest& request,
                                               const std::vector<Submission>& submissions);

} // namespace bullpen::course
