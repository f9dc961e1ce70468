#include "server/class_server.hpp"

#include "server/classroom/file_stamp.hpp"
#include "server/classroom/known_assignments.hpp"
#include "support/errors.hpp"
#include "support/text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace bullpen::server {
namespace {

/// A config that is empty or cut short may be a valid contest, which would be open at once.
void refuse_cut_configs(const LoadedCourse& edited, const ServedCourse& before) {
    for (const course::Assignment& now : edited.assignments) {
        const auto old =
            std::ranges::find(before.assignments, now.config.file,
                              [](const auto& each) { return each->assignment.config.file; });
        if (old == before.assignments.end()) {
            continue;
        }
        const course::Assignment& was = (*old)->assignment;
        const bool is_emptied =
            now.config.text->members().empty() && !was.config.text->members().empty();
        if (is_emptied || (now.is_contest() && !was.is_contest())) {
            throw UsageError(fmt::format("{} {}, so it may have been saved only in part; if you "
                                         "mean it to be like that, restart the server",
                                         now.config.file.string(),
                                         is_emptied ? "is empty" : "has lost all its criteria"));
        }
    }
}

} // namespace

LoadedCourse load_course(const fs::path& file, const InstallPaths& paths) {
    LoadedCourse loaded{read_course_file(file)};
    for (const ListedAssignment& listed : loaded.file.assignments) {
        loaded.assignments.push_back(read_served_assignment(listed, paths));
    }
    return loaded;
}

ClassServer::ClassServer(ServerSetup given, const LoadedCourse& loaded,
                         std::optional<RosterFile> roster)
    : setup(std::move(given)), folder_lock(claim_folder(setup.folder)),
      log(setup.folder.log(), setup.tell), store(setup.folder.sound_database()),
      links(store, setup.folder, setup.address),
      contest(setup.places, store, links, setup.folder, setup.address),
      queue(
          setup.jobs, setup.paths, setup.folder.scratch(),
          [this](AssignmentNumber number) { return served()->find(number); },
          [this](const std::string& failure) {
              warn("a job failed through no fault of its student, and will be tried again: " +
                   failure);
          }) {
    const std::shared_ptr<const ServedCourse> prepared = prepare(loaded);
    store.transaction([&] {
        if (roster) {
            take_up_roster_file(std::move(*roster));
        }
        give_aliases_and_groups(*prepared);
    });
    publish(prepared);
    const AssignmentFolder top{setup.folder.root};
    if (fs::exists(top.adjustments()) &&
        std::ranges::count(store.assignments(), fs::path(), &StoredAssignment::folder) == 0) {
        warn(fmt::format(
            "{} is ignored, because a course has a file for each assignment, such as {}",
            top.adjustments().string(),
            prepared->assignments.front()->folder.adjustments().string()));
    }
    watcher_ = std::jthread([this](const std::stop_token& stop) { watch_files(stop); });
}

std::shared_ptr<const ServedCourse> ClassServer::served() const {
    const std::scoped_lock lock(served_mutex_);
    return served_;
}

std::string ClassServer::edit_refusal() const {
    const std::scoped_lock lock(served_mutex_);
    return edit_refusal_;
}

/// An assignment whose files are as they were is kept.
std::shared_ptr<ServedCourse> ClassServer::prepare(const LoadedCourse& loaded) {
    std::vector<NamedAssignment> named;
    named.reserve(loaded.assignments.size());
    for (const course::Assignment& assignment : loaded.assignments) {
        named.push_back({loaded.file.assignments[named.size()].name, &assignment});
    }
    auto prepared = std::make_shared<ServedCourse>(ServedCourse{loaded.file.title});
    for (const StoredAssignment& stored : store_assignments(named, setup.folder, store)) {
        const course::Assignment& given = loaded.assignments[prepared->assignments.size()];
        std::shared_ptr<ServedAssignment> own = served()->find(stored.number);
        if (!own || own->version != version_of(given.config) ||
            (given.is_in_course && own->name != stored.name)) {
            own = std::make_shared<ServedAssignment>(
                stored, given, store,
                GradingSetup{setup.folder, folder_of(stored, setup.folder), setup.paths,
                             setup.jobs},
                [this, number = stored.number](const std::string& refusal) {
                    const std::shared_ptr<ServedAssignment> now = served()->find(number);
                    if (now && !refusal.empty()) {
                        warn_about(*now, "the class can't be graded, and students see no released "
                                         "feedback, until you mend this: " +
                                             refusal);
                    }
                    if (now) {
                        recount_all(*now);
                    }
                });
        }
        prepared->assignments.push_back(own);
    }
    return prepared;
}

void ClassServer::publish(const std::shared_ptr<const ServedCourse>& prepared) {
    const std::shared_ptr<const ServedCourse> before = served();
    {
        const std::scoped_lock lock(served_mutex_);
        served_ = prepared;
    }
    take_up_people();
    for (const std::shared_ptr<ServedAssignment>& each : prepared->assignments) {
        if (before->find(each->store.number()) != each) {
            each->grading.take_up_earlier_feedback();
            for (const std::string& warning : each->warnings()) {
                warn_about(*each, warning);
            }
            queue.play_baselines(each);
        }
    }
}

void ClassServer::take_up_people() {
    const std::shared_ptr<const ServedCourse> current = served();
    links.take_up_tokens();
    std::vector<std::string> reserved;
    for (const std::shared_ptr<ServedAssignment>& each : current->assignments) {
        each->adjustments.read_again(); // This also counts each team's work again.
        std::ranges::transform(each->assignment.config.entries, std::back_inserter(reserved),
                               &config::Entry::name);
        if (each->assignment.has_groups) {
            std::ranges::transform(each->store.students(), std::back_inserter(reserved),
                                   &StoredStudent::group_alias);
        }
    }
    contest.take_up_names(std::move(reserved));
}

/// Returns false if it must be tried again, because a file is being saved or a grading is running.
bool ClassServer::take_up_edits() {
    const std::scoped_lock changing(changing_);
    std::string refusal;
    try {
        const std::string stamps_before = stamps();
        const std::shared_ptr<const ServedCourse> before = served();
        const LoadedCourse loaded = load_course(setup.course_file, setup.paths);
        refuse_cut_configs(loaded, *before);
        const std::shared_ptr<const ServedCourse> prepared = prepare(loaded);
        const auto is_cut_off = [&](const std::shared_ptr<ServedAssignment>& old) {
            return prepared->find(old->store.number()) != old && old->grading.is_running();
        };
        if (stamps() != stamps_before || std::ranges::any_of(before->assignments, is_cut_off)) {
            return false;
        }
        if (prepared->assignments != before->assignments || prepared->title != before->title) {
            give_aliases_and_groups(*prepared);
            publish(prepared);
            note("Took up an edit of " + setup.course_file.string() +
                 " or of a file that it names");
        }
    } catch (const std::exception& error) {
        refusal = printable_lines(error.what());
    }
    if (!refusal.empty() && refusal != edit_refusal()) {
        warn("the class goes on as it was, because the edit can't be used: " + refusal);
    }
    const std::scoped_lock lock(served_mutex_);
    edit_refusal_ = refusal;
    return true;
}

std::string ClassServer::stamps() const {
    const std::shared_ptr<const ServedCourse> current = served();
    std::string all = stamp_of(setup.course_file);
    for (const std::shared_ptr<ServedAssignment>& each : current->assignments) {
        for (const fs::path& file : each->watched_files) {
            all += '\n' + stamp_of(file);
        }
    }
    return all;
}

/// An edit is taken up only after the files have rested, so that half of a file is never served.
void ClassServer::watch_files(const std::stop_token& stop) {
    constexpr int ticks_between_retries = 20; // The cause may be in a file that isn't watched yet.
    std::string taken;
    std::string last;
    for (std::int64_t tick = 1; !stop.stop_requested(); ++tick) {
        std::this_thread::sleep_for(std::chrono::milliseconds(250));
        const std::string now = stamps();
        const bool is_retry = tick % ticks_between_retries == 0 && !edit_refusal().empty();
        if (std::exchange(last, now) == now && (now != taken || is_retry) && take_up_edits()) {
            taken = now;
        }
    }
}

void ClassServer::start_grading(AssignmentNumber assignment) {
    const std::scoped_lock changing(changing_);
    take_up_edits();
    if (const std::shared_ptr<ServedAssignment> own = served()->find(assignment)) {
        own->grading.start();
    }
}

void ClassServer::recount(AssignmentNumber assignment, StudentNumber student) {
    if (const std::shared_ptr<ServedAssignment> own = served()->find(assignment)) {
        own->leaderboard.update(student);
        const Team team = own->team_of(student);
        if (const StoredSubmission* counted = counted_submission(team, own->assignment)) {
            queue.play_if_needed(*own, team, *counted);
        }
    }
}

/// After an edit of the assignment, an old submission that doesn't count waits until it is opened.
void ClassServer::recount_all(ServedAssignment& assignment) {
    assignment.leaderboard.update_all();
    for (const Team& team : read_teams(assignment.store, assignment.assignment)) {
        const StoredSubmission* counted = counted_submission(team, assignment.assignment);
        for (const StoredSubmission& submission : team.submissions) {
            if (&submission == counted || submission.summary.empty()) {
                queue.play_if_needed(assignment, team, submission);
            }
        }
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

void ClassServer::warn_about(const ServedAssignment& assignment, const std::string& message) const {
    warn(assignment.assignment.is_in_course ? assignment.name + ": " + message : message);
}

} // namespace bullpen::server
