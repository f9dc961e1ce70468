// The teacher grades the class, downloads the grades, and releases what students may see.
#include "server/grades/course_gradebook.hpp"
#include "server/routes/class_overview.hpp"
#include "server/routes/route.hpp"
#include "server/routes/subject.hpp"
#include "support/errors.hpp"

#include <nlohmann/json.hpp>

#include <algorithm>

namespace bullpen::server {
namespace {

Response post_grading(const Call& call) {
    call.server.start_grading(call.served->store.number());
    Call now = call; // The assignment may just have been replaced by an edited one.
    find_subject(now, About::assignment);
    return json_response(now.served->grading.state(now.served->work()), Status::accepted);
}

Response get_download(const Call& call) {
    const std::string name = fs::path(call.request.path).filename();
    if (std::ranges::count(call.served->grading.downloads(), name) == 0) {
        throw HttpError(Status::not_found, "There is no such file. Grade the class first.");
    }
    return download_response(name, read_file(call.served->folder.grades() / name, SIZE_MAX));
}

/// In a course, it has all the assignments unless the query names one.
Response get_gradebook(const Call& call) {
    const std::shared_ptr<const ServedCourse> served = call.server.served();
    if (!served->title || !call.request.argument("assignment").empty()) {
        Call one = call;
        find_subject(one, About::assignment);
        return get_download(one);
    }
    try {
        return download_response(
            "gradebook.csv",
            course_gradebook(*served, call.server.store, call.server.setup.folder.scratch()));
    } catch (const UsageError& refusal) {
        throw HttpError(Status::conflict, about_roster(refusal.what()) + '.');
    }
}

void require_possible_release(ServedAssignment& served, const Json& body) {
    const auto is_known = [&](const char* field) { return body.value(field, Json()).is_boolean(); };
    const int changes =
        int(is_known("feedback")) + int(is_known("names")) + int(is_known("public"));
    if (changes == 0 || std::cmp_not_equal(body.size(), changes + int(is_known("reopen")))) {
        throw HttpError(Status::bad_request,
                        R"(Send "feedback", "names" or "public", as true or false.)");
    }
    const Json feedback = body.value("feedback", Json());
    if (feedback == true && served.assignment.is_contest()) {
        throw HttpError(Status::conflict, "A contest has no grades to release.");
    }
    if (feedback == true && !served.grading.is_current(served.work())) {
        throw HttpError(
            Status::conflict,
            "The grades are missing or out of date. Grade the class, and then release.");
    }
    if (feedback == false && served.is_closed_before_deadline() && !body.value("reopen", false)) {
        throw HttpError(Status::conflict,
                        "Students have seen the hidden criteria, and could now hand in new work "
                        R"(on time. To confirm that, also send "reopen": true.)");
    }
}

Response put_release(const Call& call) {
    ServedAssignment& served = *call.served;
    const Json body = call.body_object();
    require_possible_release(served, body);
    // Records the change, if the body asks for one.
    const auto asks_for = [&](const char* field, const std::string& what) {
        if (body.contains(field)) {
            served.store.record(whole_class, call.caller.name,
                                (body.at(field) == true ? "Released " : "Took back ") + what);
        }
        return body.contains(field);
    };
    call.server.store.transaction([&] {
        if (asks_for("feedback", "the feedback")) {
            body.at("feedback") == true ? served.feedback.release() : served.feedback.take_back();
        }
        if (asks_for("names", "the real names")) {
            served.leaderboard.show_names(body.at("names"));
        }
        if (asks_for("public", "the leaderboard for anyone to see")) {
            served.leaderboard.set_public(body.at("public"));
        }
    });
    call.server.note("Changed what is released of " + served.name + ": " + json_line(body));
    return json_response(class_overview(call));
}

} // namespace

std::vector<Route> grade_routes() {
    return {{"POST", "/api/grading", Access::teacher, About::assignment, post_grading},
            {"GET", "/api/downloads/gradebook.csv", Access::teacher, About::course, get_gradebook},
            {"GET", "/api/downloads/*", Access::teacher, About::assignment, get_download},
            {"PUT", "/api/release", Access::teacher, About::assignment, put_release}};
}

} // namespace bullpen::server
