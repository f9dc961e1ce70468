// Watching the class, helping one student, and grading.
#include "course/dates/written_date.hpp"
#include "server/classroom/counted_submission.hpp"
#include "server/classroom/enrolment.hpp"
#include "server/routes/route.hpp"
#include "server/routes/work_json.hpp"
#include "support/text.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <ranges>

namespace bullpen::server {
namespace {

StoredStudent student_in_path(const Call& call) {
    const std::optional<StoredStudent> student = call.server.store.student(call.number_in_path());
    if (!student) {
        throw HttpError(Status::not_found, "There is no student with this number.");
    }
    return *student;
}

/// Counts back from the latest submission, and skips those that are still waiting.
int failures_in_a_row(const std::vector<StoredSubmission>& submissions) {
    int failures = 0;
    for (const StoredSubmission& each : std::views::reverse(submissions)) {
        if (!each.summary.empty()) {
            if (Json::parse(each.summary).at("problem").is_null()) {
                break;
            }
            ++failures;
        }
    }
    return failures;
}

Json overview_of(ClassServer& server, const StoredStudent& student, const std::string& name) {
    const std::vector<StoredSubmission> submissions = server.store.submissions_of(student.number);
    const StoredSubmission* counted =
        counted_submission(student, submissions, server.setup.assignment);
    const auto described = [&](const StoredSubmission* submission) {
        return submission != nullptr ? submission_json(server, student, *submission) : Json();
    };
    return {{"number", student.number},
            {"name", name},
            {"alias", student.alias},
            {"is_enrolled", student.is_enrolled},
            {"extension", time_json(student.extension)},
            {"submissions", submissions.size()},
            {"failures_in_a_row", failures_in_a_row(submissions)},
            {"latest", described(submissions.empty() ? nullptr : &submissions.back())},
            {"counted", described(counted)}};
}

Response get_class(const Call& call) {
    ClassServer& server = call.server;
    const std::vector<StoredStudent> stored = server.store.students();
    const std::vector<std::string> names = distinct_names(stored);
    Json students = Json::array();
    for (const StoredStudent& student : stored) {
        students.push_back(overview_of(server, student, names[students.size()]));
    }
    Json queue = Json::array();
    for (const auto& [name, is_running, failure] : server.queue.states()) {
        queue.push_back({{"student", name.owner == the_teacher ? Json() : Json(name.owner)},
                         {"is_running", is_running},
                         {"failure", failure.empty() ? Json() : Json(printable(failure))}});
    }
    const std::string refusal = server.adjustments.take_up();
    const course::Assignment& assignment = server.setup.assignment;
    return json_response({{"is_contest", assignment.is_contest()},
                          {"deadline", time_json(assignment.late_policy.deadline)},
                          {"students", students},
                          {"queue", queue},
                          {"adjustments_refusal", refusal.empty() ? Json() : Json(refusal)},
                          {"grading", server.grading.state()},
                          {"released",
                           {{"feedback", server.feedback.is_released()},
                            {"withdrawn", server.feedback.count_withdrawn()},
                            {"unreleased", server.feedback.count_unreleased()},
                            {"is_closed_before_deadline", server.is_closed_before_deadline()},
                            {"names", server.leaderboard.shows_names()}}}});
}

Response get_student(const Call& call) {
    const StoredStudent student = student_in_path(call);
    Json json{{"number", student.number},
              {"name", printable(student.name)},
              {"alias", student.alias},
              {"is_enrolled", student.is_enrolled},
              {"link", call.server.links.link_with(student.token)},
              {"extension", time_json(student.extension)},
              {"final_feedback", call.server.feedback.text_for(student, FeedbackStage::graded)}};
    json.update(work_json(call.server, student));
    return json_response(json);
}

Instant read_extension(const std::string& text, const course::LatePolicy& policy) {
    if (!policy.deadline) {
        throw HttpError(Status::conflict, "The assignment has no deadline, so no work is late.");
    }
    try {
        const Instant extension = course::read_deadline(text, policy.zone);
        if (extension < *policy.deadline) {
            throw course::BadDate("is before the deadline of the class, so it is no extension");
        }
        return extension;
    } catch (const course::BadDate& bad) {
        throw HttpError(Status::unprocessable,
                        printable(fmt::format("The date \"{}\" {}.", text, bad.what())));
    }
}

Response put_extension(const Call& call) {
    const StoredStudent student = student_in_path(call);
    const Json text = call.body_object().value("deadline", Json(0));
    if (!text.is_null() && !text.is_string()) {
        throw HttpError(Status::bad_request,
                        R"(Send {"deadline": "2027-03-05T18:00:00+01:00"}, or )"
                        R"({"deadline": null} to remove the extension.)");
    }
    const std::optional<Instant> extension =
        text.is_null()
            ? std::nullopt
            : std::optional(read_extension(text, call.server.setup.assignment.late_policy));
    call.server.adjustments.set_extension(student.number, extension);
    call.server.note(fmt::format("Set the extension of student {} to {}", student.number,
                                 json_line(time_json(extension))));
    call.server.recount(student.number);
    return get_student(call);
}

Response post_link(const Call& call) {
    const StudentNumber student = student_in_path(call).number;
    call.server.links.replace(student);
    call.server.note(fmt::format("Replaced the link of student {}", student));
    return get_student(call);
}

Response post_grading(const Call& call) {
    call.server.grading.start();
    return json_response(call.server.grading.state(), Status::accepted);
}

Response get_download(const Call& call) {
    const ClassFolder& folder = call.server.setup.folder;
    const std::string& name = call.parameter;
    if (name == "links.csv") {
        return download_response(name, read_file(folder.links(), SIZE_MAX));
    }
    if (std::ranges::count(call.server.grading.downloads(), name) == 0) {
        throw HttpError(Status::not_found, "There is no such file. Grade the class first.");
    }
    return download_response(name, read_file(folder.grades() / name, SIZE_MAX));
}

Response put_release(const Call& call) {
    ClassServer& server = call.server;
    const Json body = call.body_object();
    const Json feedback = body.value("feedback", Json());
    const Json names = body.value("names", Json());
    const Json reopen = body.value("reopen", Json());
    const int changes = int(feedback.is_boolean()) + int(names.is_boolean());
    if (changes == 0 || std::cmp_not_equal(body.size(), changes + int(reopen.is_boolean()))) {
        throw HttpError(Status::bad_request, R"(Send "feedback" or "names", as true or false.)");
    }
    if (feedback == true && server.setup.assignment.is_contest()) {
        throw HttpError(Status::conflict, "A contest has no grades to release.");
    }
    if (feedback == true && !server.grading.is_current()) {
        throw HttpError(
            Status::conflict,
            "The grades are missing or out of date. Grade the class, and then release.");
    }
    if (feedback == false && server.is_closed_before_deadline() && reopen != true) {
        throw HttpError(Status::conflict,
                        "Students have seen the hidden criteria, and could now hand in new work "
                        R"(on time. To confirm that, also send "reopen": true.)");
    }
    if (feedback == true) {
        server.feedback.release();
    } else if (feedback == false) {
        server.feedback.take_back();
    }
    if (names.is_boolean()) {
        server.leaderboard.show_names(names);
    }
    server.note("Changed what is released: " + json_line(body));
    return get_class(call);
}

} // namespace

std::vector<Route> teacher_routes() {
    return {{"GET", "/api/class", Access::teacher, get_class},
            {"GET", "/api/students/*", Access::teacher, get_student},
            {"PUT", "/api/students/*/extension", Access::teacher, put_extension},
            {"POST", "/api/students/*/link", Access::teacher, post_link},
            {"POST", "/api/grading", Access::teacher, post_grading},
            {"GET", "/api/downloads/*", Access::teacher, get_download},
            {"PUT", "/api/release", Access::teacher, put_release}};
}

} // namespace bullpen::server
