#include "server/grades/background_grading.hpp"

#include "course/term/grade_run.hpp"
#include "server/classroom/roster.hpp"
#include "server/grades/served_class.hpp"
#include "support/errors.hpp"
#include "support/hash.hpp"
#include "support/text.hpp"

#include <nlohmann/json.hpp>

namespace bullpen::server {
namespace {

constexpr std::string_view last_run_setting = "last grading";

/// The database has decided that these are the assignment's grades, wherever its config is now.
void claim_grades(const fs::path& out, const fs::path& config) {
    course::GradingState state = course::read_grading_state(out);
    const std::string own = fs::weakly_canonical(config);
    if (!state.config.empty() && state.config != own) {
        state.config = own;
        course::write_grading_state(std::move(state), out);
    }
}

} // namespace

BackgroundGrading::BackgroundGrading(const course::Assignment& assignment,
                                     const AssignmentStore& store, AdjustmentsFile& adjustments,
                                     FinalFeedback& feedback, GradingSetup setup)
    : assignment_(assignment), files_(assignment.config), store_(store), adjustments_(adjustments),
      feedback_(feedback), setup_(std::move(setup)) {}

void BackgroundGrading::take_up_earlier_feedback() {
    Json last = last_run();
    if (!last.contains("students")) {
        return;
    }
    std::map<StudentNumber, std::string> names;
    for (const auto& [number, graded] : last.at("students").items()) {
        names[std::stoll(number)] = graded.at("name");
    }
    take_up_earlier_replacements(setup_.folder.grades(), store_, assignment_);
    feedback_.collect_earlier(names);
    last.erase("students");
    store_.set(last_run_setting, json_line(last));
}

void BackgroundGrading::start() {
    const std::scoped_lock lock(mutex_);
    if (is_running_) {
        return;
    }
    progress_ = 0;
    failure_.clear();
    thread_ = std::jthread([this] {
        std::string failure;
        try {
            run();
        } catch (const std::exception& error) {
            failure = printable_lines(about_roster(error.what()));
        }
        const std::scoped_lock ending(mutex_);
        failure_ = failure;
        is_running_ = false;
    });
    is_running_ = true;
}

void BackgroundGrading::run() {
    if (const std::optional<fs::path> changed = files_.changed_file()) {
        throw UsageError(
            changed->string() +
            " has changed, and the server can't use the new version; mend what the warning "
            "names, and then grade again");
    }
    if (const std::string refusal = adjustments_.take_up(); !refusal.empty()) {
        throw UsageError(refusal);
    }
    const Json last = last_run();
    const std::vector<std::string> files = hashes_of_downloads();
    if (Json cut_short = last; !cut_short.is_null()) {
        cut_short["inputs"] = ""; // A run that is cut short may leave old and new files mixed.
        store_.set(last_run_setting, json_line(cut_short));
    }
    try {
        take_up_earlier_replacements(setup_.folder.grades(), store_, assignment_);
        const ClassWork work = read_class_work(store_, assignment_);
        const Json record = grade_work(work);
        feedback_.collect(work);
        store_.set(last_run_setting, json_line(record));
    } catch (const std::exception&) {
        if (!last.is_null() && files == hashes_of_downloads()) {
            store_.set(last_run_setting, json_line(last));
        }
        throw;
    }
}

/// Returns what is kept of the run.
Json BackgroundGrading::grade_work(const ClassWork& work) {
    const fs::path out = setup_.folder.grades();
    Json record{{"inputs", hash_of_inputs(work)},
                {"scores", hash_of_scores(work)},
                {"graded_at", assignment_.late_policy.shown_zone.text_of(current_time())}};
    make_folder(out);
    claim_grades(out, assignment_.config.file);
    const TemporaryFolder scratch(setup_.class_folder.scratch());
    const fs::path gradebook =
        fills_gradebook() ? write_stored_roster(store_.whole(), scratch.path()) : fs::path();
    std::mutex warnings_mutex;
    std::vector<std::string> warnings;
    const tournament::Log log(
        out / "tournament.log", [](const std::string&) {},
        [&](const std::string& warning) {
            const std::scoped_lock lock(warnings_mutex);
            warnings.push_back(warning);
        });
    record["table"] = course::run_grading(assignment_,
                                          {.submissions = setup_.class_folder.root,
                                           .gradebook = gradebook,
                                           .served = served_class(work, store_, out)},
                                          {.paths = setup_.paths,
                                           .out = out,
                                           .jobs = setup_.jobs,
                                           .progress = [this](double share) { progress_ = share; }},
                                          log);
    record["warnings"] = warnings;
    record["grades"] = hash_if_present(out / "grades.csv"); // The command may write here too.
    return record;
}

std::string BackgroundGrading::hash_of_inputs(const ClassWork& work) const {
    Json inputs =
        Json::array({files_.hash(stored_roster(store_.whole()).hash), !fills_gradebook()});
    for (const StudentsWork& each : work.students) {
        const StoredStudent& student = each.student;
        inputs.push_back(Json::array(
            {feedback_.basis_of(each), student.roster_id, student.other_ids, student.is_enrolled}));
    }
    return hex(hash_fields({json_line(inputs)}));
}

std::string BackgroundGrading::hash_of_scores(const ClassWork& work) const {
    std::string bases = files_.hash("");
    for (const StudentsWork& each : work.students) {
        const course::Adjustment& adjustment = each.circumstances.adjustment;
        if (!each.graded_files_hash().empty() || adjustment.score || adjustment.add != 0) {
            bases += feedback_.basis_of(each);
        }
    }
    return hex(hash_fields({bases}));
}

/// Moodle has a worksheet for each assignment, so one can't serve a course.
bool BackgroundGrading::fills_gradebook() const {
    const course::NameOrigin origin = stored_roster(store_.whole()).origin;
    return !assignment_.is_contest() && origin != course::NameOrigin::plain &&
           (origin != course::NameOrigin::moodle || !assignment_.is_in_course);
}

Json BackgroundGrading::last_run() {
    const std::string text = store_.setting(last_run_setting);
    return text.empty() ? Json() : Json::parse(text);
}

bool BackgroundGrading::is_running() {
    const std::scoped_lock lock(mutex_);
    return is_running_;
}

bool BackgroundGrading::has_run() {
    return !last_run().is_null();
}

bool BackgroundGrading::is_intact(const Json& last) {
    return !last.is_null() && !last.at("inputs").get<std::string>().empty() &&
           !files_.changed_file() && adjustments_.take_up().empty() &&
           last.value("grades", "") == hash_if_present(setup_.folder.grades() / "grades.csv");
}

bool BackgroundGrading::is_current(const ClassWork& work) {
    const Json last = last_run();
    return is_intact(last) && downloads() == expected_downloads() &&
           last.at("inputs") == hash_of_inputs(work);
}

bool BackgroundGrading::has_current_scores(const ClassWork& work) {
    const Json last = last_run();
    return is_intact(last) &&
           (last.value("scores", "") == hash_of_scores(work) || is_current(work));
}

Json BackgroundGrading::state(const ClassWork& work) {
    std::unique_lock lock(mutex_);
    Json state{{"is_running", is_running_},
               {"progress", progress_.load()},
               {"failure", failure_.empty() ? Json() : Json(failure_)}};
    lock.unlock();
    Json last = last_run();
    if (!last.is_null()) {
        last.erase("inputs");
        last.erase("grades");
        last.erase("scores");
        last["is_current"] = is_current(work);
        last["downloads"] = downloads();
    }
    state["last_run"] = last;
    return state;
}

std::vector<std::string> BackgroundGrading::expected_downloads() const {
    if (assignment_.is_contest()) {
        return {"report.html", "leaderboard-final.html", "standings.csv", "near-twins.csv"};
    }
    std::vector<std::string> names{"grades.csv", "feedback.zip", "report.html",
                                   "leaderboard-final.html", "near-twins.csv"};
    if (fills_gradebook()) {
        names.insert(names.begin() + 1, "gradebook.csv");
    }
    return names;
}

std::vector<std::string> BackgroundGrading::hashes_of_downloads() const {
    std::vector<std::string> hashes = expected_downloads();
    for (std::string& name : hashes) {
        name = hash_if_present(setup_.folder.grades() / name);
    }
    return hashes;
}

std::vector<std::string> BackgroundGrading::downloads() {
    std::vector<std::string> names = expected_downloads();
    const bool is_graded = has_run();
    std::erase_if(names, [&](const std::string& name) {
        return !is_graded || !fs::is_regular_file(setup_.folder.grades() / name);
    });
    return names;
}

} // namespace bullpen::server
