#include "server/served_assignment.hpp"

#include "course/gradebook/gradebook.hpp"
#include "server/classroom/roster.hpp"
#include "server/grades/class_seed.hpp"
#include "server/play/leaderboard_games.hpp"
#include "support/errors.hpp"
#include "support/hash.hpp"
#include "support/text.hpp"

#include <fmt/format.h>

namespace bullpen::server {
namespace {

/// The config's folder is among them, because its stamp changes when a file appears in it.
std::vector<fs::path> files_to_watch(const config::Config& config) {
    std::vector<fs::path> files = AssignmentFiles(config).paths();
    std::ranges::copy(handout_and_starters(config.file), std::back_inserter(files));
    files.push_back(fs::absolute(config.file).parent_path());
    return files;
}

} // namespace

std::string version_of(const config::Config& config) {
    std::string all = config.file.string() + ' ' + AssignmentFiles(config).hash("");
    for (const fs::path& file : handout_and_starters(config.file)) {
        all += file.filename().string() + hash_if_present(file);
    }
    return hex(hash_fields({all}));
}

ServedAssignment::ServedAssignment(const StoredAssignment& stored, const course::Assignment& given,
                                   ClassStore& whole, const GradingSetup& setup,
                                   AdjustmentsFile::Listener after_import)
    : name(stored.name.empty() ? printable(given.config.file.stem().string()) : stored.name),
      version(version_of(given.config)), store(whole, stored.number), folder(setup.folder),
      scratch(setup.class_folder.scratch()), assignment(with_class_seed(given, folder, store)),
      students(prepare_for_students(given, scratch.path(), setup.paths)),
      ranked(for_leaderboard(students, store)), watched_files(files_to_watch(given.config)),
      leaderboard(store, ranked, assignment),
      adjustments(folder.adjustments(), assignment, store, std::move(after_import)),
      feedback(assignment, store, folder.grades()),
      grading(assignment, store, adjustments, feedback, setup) {
    folder.prepare();
}

bool ServedAssignment::is_open() const {
    return assignment.opens <= current_time();
}

Team ServedAssignment::team_of(StudentNumber student) const {
    return read_team(student, store, assignment).value();
}

bool ServedAssignment::is_closed_before_deadline() {
    return feedback.is_released() && assignment.late_policy.deadline >= current_time();
}

bool ServedAssignment::is_released_to(const Team& team) {
    return feedback.is_released() && team.extension() < current_time();
}

std::optional<std::string> ServedAssignment::why_closed(const Team& team, Instant time) {
    if (is_too_late(time, team, assignment)) {
        return "The deadline has passed, so the contest is closed and your entry can't change any "
               "more.";
    }
    if (!is_released_to(team)) {
        return std::nullopt;
    }
    return is_closed_before_deadline()
               ? "The deadline is still to come, but your teacher has released the grades, so your "
                 "work can't change. Ask your teacher to reopen the class."
               : "Your teacher has released the grades, so your work can't change any more. If you "
                 "need more time, ask for an extension.";
}

std::vector<std::string> ServedAssignment::warnings() {
    std::vector<std::string> all = students.warnings;
    if (const std::size_t withdrawn = feedback.count_withdrawn(work()); withdrawn > 0) {
        all.push_back(
            fmt::format("the result of {} may have changed, so their feedback is no longer "
                        "released; grade the class, and release it again",
                        counted(withdrawn, "student")));
    }
    if (is_closed_before_deadline()) {
        all.emplace_back(
            "the deadline is still to come, but students can't submit, because you have "
            "released the feedback; you can reopen the class on the page Grades");
    }
    for (const auto& warning : {assignment.seed_warning(), gradebook_warning()}) {
        if (warning) {
            all.push_back(*warning);
        }
    }
    return all;
}

std::optional<std::string> ServedAssignment::gradebook_warning() const {
    try {
        if (grading.fills_gradebook()) {
            const TemporaryFolder copy(scratch.path());
            course::fill_gradebook(write_stored_roster(store.whole(), copy.path()), std::nullopt,
                                   assignment, {});
        }
        return std::nullopt;
    } catch (const UsageError& error) {
        return "grading will fail until you mend this: " + about_roster(error.what());
    }
}

std::shared_ptr<ServedAssignment> ServedCourse::find(AssignmentNumber number) const {
    const auto found = std::ranges::find(assignments, number,
                                         [](const auto& each) { return each->store.number(); });
    return found == assignments.end() ? nullptr : *found;
}

} // namespace bullpen::server
