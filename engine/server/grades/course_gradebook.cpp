#include "server/grades/course_gradebook.hpp"

#include "course/gradebook/gradebook.hpp"
#include "course/submissions/person_name.hpp"
#include "course/term/grading_state.hpp"
#include "server/classroom/roster.hpp"
#include "support/errors.hpp"
#include "support/text.hpp"

#include <fmt/format.h>

namespace bullpen::server {

std::string course_gradebook(const ServedCourse& served, ClassStore& store,
                             const fs::path& scratch) {
    if (stored_roster(store).origin != course::NameOrigin::canvas) {
        throw UsageError("The roster is not a Canvas gradebook. Upload one on the page Roster");
    }
    const TemporaryFolder work(scratch);
    const fs::path file = write_stored_roster(store, work.path());
    std::set<std::vector<std::string>> titles;
    for (const std::shared_ptr<ServedAssignment>& each : served.assignments) {
        const course::Assignment& assignment = each->assignment;
        if (assignment.is_contest() || !each->grading.has_run()) {
            continue;
        }
        const std::string title = printable(assignment.title());
        each->adjustments.take_up();
        if (!each->grading.has_current_scores(each->work())) {
            throw UsageError(
                fmt::format("The grades of \"{}\" are out of date. Grade it again", title));
        }
        if (!titles.insert(course::plain_words(title)).second) {
            throw UsageError(fmt::format("Two assignments have the title \"{}\", so they would "
                                         "share a column. Give each its own",
                                         title));
        }
        const course::GradingState graded = course::read_grading_state(each->folder.grades());
        write_atomically(
            file, course::fill_gradebook(file, std::nullopt, assignment, graded.rows).content);
    }
    if (titles.empty()) {
        throw UsageError("No assignment has been graded yet");
    }
    return read_file(file, SIZE_MAX);
}

} // namespace bullpen::server
