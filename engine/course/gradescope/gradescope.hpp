// Makes an autograder for Gradescope, and grades a submission inside it.
#pragma once

#include "course/rubric/assignment.hpp"
#include "course/submissions/zip.hpp"

namespace bullpen::course {

/// Where the autograder's zip has the files that the teacher provides.
constexpr std::string_view provided_folder = "provided";

struct GradescopeAssignment {
    std::string text{}; ///< as TOML, without baselines
    std::vector<ZipEntry> secrets_files{};
    std::vector<std::string> changes{}; ///< warnings for the teacher
};

/// Gradescope grades each submission alone, so this throws UsageError for a criterion of rank.
void refuse_rank_criteria(const Assignment& assignment);

/// Fits an assignment into what Gradescope gives by default: half a CPU, 768 MB and 10 minutes.
/// Throws UsageError if it has too many matches for that.
GradescopeAssignment fit_to_gradescope(const Assignment& assignment);

/// Returns the autograder's scripts, and an installation under bullpen/. Gradescope's system is
/// older than the one that built Bullpen, so this includes every library that Bullpen loads.
std::vector<ZipEntry> gradescope_bundle(const InstallPaths& paths, const config::Config& config);

/// Grades the strategy in a folder, and returns Gradescope's results.json. The student sees the
/// hidden criteria only after the grades are published.
std::string gradescope_results(const Assignment& assignment, const fs::path& submission,
                               const InstallPaths& paths);

} // namespace bullpen::course
