#include "server/routes/class_overview.hpp"

#include "course/submissions/person_name.hpp"
#include "server/routes/work_json.hpp"
#include "support/text.hpp"

#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <ranges>

namespace bullpen::server {
namespace {

/// A student is stuck when this many of their latest runs all had a fault.
constexpr int stuck_after = 3;
constexpr std::size_t usual_page_size = 500;
constexpr std::size_t most_jobs_listed = 20;

struct ClassRow {
    const StudentsWork* work = nullptr;
    std::string name{};
    int failures_in_a_row = 0;
    std::set<std::string> kinds{}; ///< the values of `show` that it fits
    std::string sort_key{};
};

bool has_problem(const StoredSubmission& submission) {
    return !submission.summary.empty() && !Json::parse(submission.summary).at("problem").is_null();
}

ClassRow class_row(const StudentsWork& work, const std::string& name,
                   const course::LatePolicy& policy) {
    ClassRow row{.work = &work, .name = name, .kinds = {"all"}};
    for (const StoredSubmission& each : std::views::reverse(work.team->submissions)) {
        if (!each.summary.empty() && !has_problem(each)) {
            break;
        }
        row.failures_in_a_row += each.summary.empty() ? 0 : 1;
    }
    if (!work.student.is_enrolled) {
        return row;
    }
    row.kinds.emplace(work.team->submissions.empty() ? "nothing" : "submitted");
    // A fault in the run that counts matters at once, because it costs the grade.
    if (row.failures_in_a_row >= stuck_after || (work.counted && has_problem(*work.counted))) {
        row.kinds.emplace("stuck");
    }
    if (work.counted &&
        course::calculate_final_score(0, policy, work.circumstances).days_late > 0) {
        row.kinds.emplace("late");
    }
    return row;
}

std::string plain_text(const std::string& text) {
    return fmt::format("{}", fmt::join(course::plain_words(text), " "));
}

/// Each word must be somewhere in the row, so "Ada Quill" finds "Quill, Ada".
bool is_found(const ClassRow& row, const std::string& search) {
    const StoredStudent& student = row.work->student;
    const std::string text =
        plain_text(fmt::format("{} {} {} {} {}", student.name, student.roster_id,
                               row.work->team->alias(), row.work->team->group, student.section));
    const std::vector<std::string> words = course::plain_words(search);
    return words.empty() ? student.name.find(search) != std::string::npos
                         : std::ranges::all_of(words, [&](const std::string& word) {
                               return text.find(word) != std::string::npos;
                           });
}

std::size_t count_in_query(const Request& request, const std::string& name, std::size_t usual) {
    constexpr std::size_t most_digits = 9;
    const std::string text = request.argument(name);
    if (!text.empty() && (!is_number(text) || text.size() > most_digits)) {
        throw HttpError(Status::bad_request, fmt::format("\"{}\" must be a whole number.", name));
    }
    return text.empty() ? usual : std::stoul(text);
}

Json row_json(const Call& call, const ClassRow& row) {
    const StoredStudent& student = row.work->student;
    const Team& team = *row.work->team;
    const auto described = [&](const StoredSubmission& submission) {
        return submission_json(call.server.queue, *call.served, team, student.number, submission);
    };
    return {{"number", student.number},
            {"name", row.name},
            {"alias", team.alias()},
            {"group", printable(team.group)},
            {"section", printable(student.section)},
            {"is_enrolled", student.is_enrolled},
            {"extension", time_json(team.extension())},
            {"submissions", team.submissions.size()},
            {"failures_in_a_row", row.failures_in_a_row},
            {"is_stuck", row.kinds.contains("stuck")},
            {"is_corrected", row.work->counted_replacement() != nullptr},
            {"latest", team.submissions.empty() ? Json() : described(team.submissions.back())},
            {"counted", row.work->counted ? described(*row.work->counted) : Json()}};
}

Json students_json(const Call& call, const ClassWork& work) {
    const std::string show = call.request.argument("show");
    const std::string search = call.request.argument("find");
    const bool is_by_name = call.request.argument("sort") == "name";
    std::map<std::string, int> counts{{"submitted", 0}, {"nothing", 0}, {"stuck", 0}, {"late", 0}};
    if (!show.empty() && show != "all" && !counts.contains(show)) {
        throw HttpError(Status::bad_request,
                        R"("show" must be all, submitted, nothing, stuck or late.)");
    }
    std::vector<ClassRow> rows;
    for (std::size_t place = 0; place < work.students.size(); ++place) {
        const StudentsWork& own = work.students[place];
        if (!call.caller.looks_after(own.student) ||
            (!own.student.is_enrolled && own.team->submissions.empty())) {
            continue;
        }
        ClassRow row = class_row(own, work.names[place], call.served->assignment.late_policy);
        for (auto& [kind, count] : counts) {
            count += row.kinds.contains(kind) ? 1 : 0;
        }
        if ((show.empty() || row.kinds.contains(show)) &&
            (search.empty() || is_found(row, search))) {
            row.sort_key = is_by_name ? plain_text(row.name) : "";
            rows.push_back(std::move(row));
        }
    }
    std::ranges::stable_sort(rows, {}, &ClassRow::sort_key);
    const std::size_t first = count_in_query(call.request, "skip", 0);
    const std::size_t end = first + count_in_query(call.request, "count", usual_page_size);
    Json students = Json::array();
    for (std::size_t place = first; place < std::min(end, rows.size()); ++place) {
        students.push_back(row_json(call, rows[place]));
    }
    return {{"counts", counts}, {"found", rows.size()}, {"students", students}};
}

Json queue_json(const Call& call) {
    std::vector<JobState> jobs = call.server.queue.jobs();
    std::ranges::stable_sort(jobs, {}, [](const JobState& job) {
        return std::pair(!job.is_running, job.failure.empty());
    });
    Json listed = Json::array();
    for (const auto& [name, is_running, failure] : jobs | std::views::take(most_jobs_listed)) {
        const std::optional<Person> owner =
            call.server.store.person(name.owner % SubmissionQueue::first_group_owner);
        const bool is_named = owner && call.caller.looks_after(*owner);
        listed.push_back({{"student", is_named ? Json(owner->number) : Json()},
                          {"name", is_named          ? printable(owner->name)
                                   : owner           ? "a student of another section"
                                   : name.owner == 0 ? "the baselines"
                                                     : "earlier runs"},
                          {"is_running", is_running},
                          {"failure", failure.empty() ? Json() : Json(printable(failure))}});
    }
    return {{"queue", listed}, {"queue_length", jobs.size()}};
}

Json refusal_json(const Call& call, const std::string& refusal) {
    // The cause may name a student of another section.
    return refusal.empty()
               ? Json()
               : Json(call.caller.sections ? "The teacher's page has the cause" : refusal);
}

} // namespace

Json class_overview(const Call& call) {
    ServedAssignment& served = *call.served;
    const ClassWork work = served.work();
    const bool is_teacher = call.caller.role == Role::teacher;
    Json json{{"is_contest", served.assignment.is_contest()},
              {"deadline", time_json(served.assignment.late_policy.deadline)}};
    json.update(students_json(call, work));
    json.update(queue_json(call));
    json.update({{"adjustments_refusal", refusal_json(call, served.adjustments.take_up())},
                 {"edit_refusal", refusal_json(call, call.server.edit_refusal())},
                 {"released",
                  {{"feedback", served.feedback.is_released()},
                   {"withdrawn", served.feedback.count_withdrawn(work)},
                   {"unreleased", served.feedback.count_unreleased()},
                   {"is_closed_before_deadline", served.is_closed_before_deadline()},
                   {"names", served.leaderboard.shows_names()},
                   {"public", served.leaderboard.is_public()}}}});
    if (is_teacher) {
        json["has_proposed_roster"] = call.server.has_proposed_roster();
        json["adjustments_file"] = printable(served.folder.adjustments().string());
        json["has_course_gradebook"] =
            served.assignment.is_in_course &&
            stored_roster(call.server.store).origin == course::NameOrigin::canvas;
    }
    if (is_teacher && call.request.argument("grading") != "no") {
        json["grading"] = served.grading.state(work);
    }
    return json;
}

} // namespace bullpen::server
