#include "server/class_server.hpp"

#include "course/gradebook/gradebook.hpp"
#include "server/classroom/counted_submission.hpp"
#include "server/classroom/enrolment.hpp"
#include "server/classroom/own_config.hpp"
#include "server/grades/class_seed.hpp"
#include "server/play/leaderboard_games.hpp"
#include "server/play/play_submission.hpp"
#include "support/errors.hpp"
#include "support/text.hpp"

#include <fmt/format.h>

namespace bullpen::server {
namespace {

/// A contest has no scores to fill in.
fs::path gradebook_of(const ServerSetup& setup) {
    return setup.roster.origin == course::NameOrigin::plain || setup.assignment.is_contest()
               ? fs::path()
               : setup.roster_file;
}

/// Nothing is stored before it is certain that the folder is this assignment's.
course::Assignment take_up_assignment(const ServerSetup& setup, ClassStore& store) {
    const fs::path& config = setup.assignment.config.file;
    require_own_config(config, setup.folder, store,
                       "for another assignment, name a new folder with --out");
    record_own_config(config, store);
    return with_class_seed(setup.assignment, setup.folder, store);
}

} // namespace

ClassServer::ClassServer(ServerSetup given)
    : setup(std::move(given)), folder_lock(claim_folder(setup.folder)),
      log(setup.folder.log(), setup.tell), store(setup.folder.sound_database()),
      graded_assignment(take_up_assignment(setup, store)),
      students_assignment(
          prepare_for_students(setup.assignment, setup.folder.scratch() / "students", setup.paths)),
      ranked_assignment(for_leaderboard(students_assignment, store)),
      links(store, setup.folder, setup.address),
      leaderboard(store, ranked_assignment, setup.assignment),
      adjustments(setup.folder.adjustments(), setup.assignment, store,
                  [this](const std::string& refusal) { after_import(refusal); }),
      feedback(graded_assignment, store, setup.folder.grades()),
      grading(graded_assignment, store, adjustments, feedback,
              {setup.folder, setup.roster_file, gradebook_of(setup), setup.paths, setup.jobs}),
      builder(setup.paths, sandbox::protection_for(sandbox::SandboxMode::required)),
      queue(setup.jobs, [this](const std::string& failure) {
          warn("a job failed through no fault of its student, and will be tried again: " + failure);
      }) {
    take_up_roster();
    adjustments.take_up();
    grading.take_up_earlier_feedback();
    warn_about_release();
    for (const std::string& warning : students_assignment.warnings) {
        warn(warning);
    }
    if (const auto warning = graded_assignment.seed_warning()) {
        warn(*warning);
    }
    if (const fs::path gradebook = gradebook_of(setup); !gradebook.empty()) {
        try {
            course::fill_gradebook(gradebook, std::nullopt, setup.assignment, {});
        } catch (const UsageError& error) {
            warn(std::string("grading will fail until you mend this: ") + error.what());
        }
    }
    queue_unplayed();
    queue_baselines();
}

void ClassServer::after_import(const std::string& refusal) {
    if (!refusal.empty()) {
        warn("the class can't be graded, and students see no released feedback, until you mend "
             "this: " +
             refusal);
    }
    for (const StoredStudent& student : store.students()) {
        recount(student.number);
    }
}

bool ClassServer::is_closed_before_deadline() {
    return feedback.is_released() && setup.assignment.late_policy.deadline >= current_time();
}

void ClassServer::warn_about_release() {
    if (const std::size_t students = feedback.count_withdrawn(); students > 0) {
        warn(fmt::format("the result of {} may have changed, so their feedback is no longer "
                         "released; grade the class, and release it again",
                         counted(students, "student")));
    }
    if (is_closed_before_deadline()) {
        warn("the deadline is still to come, but students can't submit, because you have released "
             "the feedback; you can reopen the class on the page Grades");
    }
}

void ClassServer::take_up_roster() {
    std::vector<StoredStudent> students = store.students();
    const std::vector<std::string> warnings = enrol(students, setup.roster);

    constexpr std::string_view key_setting = "alias key";
    const std::string old_key = store.setting(key_setting);
    const std::string key =
        setup.assignment.alias_key.value_or(old_key.empty() ? new_token() : old_key);
    for (StoredStudent& student : students) {
        student.alias = key == old_key ? student.alias : "";
    }
    give_missing_aliases(students, setup.roster.origin, key);
    store.save(students);
    store.set(key_setting, key);
    links.take_up_tokens();
    for (const std::string& warning : warnings) {
        warn(warning);
    }
}

/// After a change of the assignment, an old submission that doesn't count waits until it is opened.
void ClassServer::queue_unplayed() {
    for (const StoredStudent& student : store.students()) {
        for (const StoredSubmission& submission : store.submissions_of(student.number)) {
            if (submission.summary.empty()) {
                play_if_needed(submission);
            }
        }
    }
}

void ClassServer::queue_baselines() {
    // These jobs are the teacher's, so they too wait their turn.
    std::int64_t number = 0;
    for (const config::Entry& entry : setup.assignment.config.entries) {
        queue.add({the_teacher, ++number}, [this, &entry] {
            leaderboard.add_baseline(entry.name, play_baseline(entry, ranked_assignment, builder,
                                                               setup.folder.scratch()));
        });
    }
    queue.add({the_teacher, 0},
              [this] { prepare_cache(students_assignment, builder, setup.folder.scratch()); });
}

void ClassServer::play_if_needed(const StoredSubmission& submission) {
    if (submission.assignment_hash == ranked_assignment.hash) {
        return;
    }
    queue.add({submission.student, submission.id}, [this, id = submission.id,
                                                    files_hash = submission.files_hash] {
        // The same files may have been played for another submission meanwhile.
        if (store.submission(id).value().assignment_hash != ranked_assignment.hash) {
            store.save(files_hash, play_for_feedback_and_rank(
                                       store.files(files_hash), students_assignment,
                                       ranked_assignment, builder, setup.folder.scratch()));
        }
        leaderboard.update_all_with(files_hash);
    });
}

void ClassServer::recount(StudentNumber student) {
    leaderboard.update(student);
    const std::vector<StoredSubmission> submissions = store.submissions_of(student);
    if (const StoredSubmission* counted =
            counted_submission(store.student(student).value(), submissions, setup.assignment)) {
        play_if_needed(*counted);
    }
}

void ClassServer::note(std::string_view message) const {
    try {
        log.info(message);
    } catch (const std::runtime_error&) {
        setup.tell(printable(message));
    }
}

void ClassServer::warn(std::string_view message) const {
    try {
        log.warn(message);
    } catch (const std::runtime_error&) {
        setup.tell("warning: " + printable(message));
    }
}

} // namespace bullpen::server
