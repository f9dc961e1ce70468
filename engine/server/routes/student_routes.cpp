// Handing in work, and reading its feedback.
#include "server/classroom/decisions.hpp"
#include "server/classroom/upload.hpp"
#include "server/routes/body_budget.hpp"
#include "server/routes/route.hpp"
#include "server/routes/subject.hpp"
#include "server/routes/work_json.hpp"
#include "support/hash.hpp"
#include "support/text.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>

namespace bullpen::server {
namespace {

StoredSubmission submission_in_path(const Call& call) {
    return call.served->store.submission(call.number_in_path()).value();
}

void require_open(const Call& call, const Team& team, Instant time) {
    if (const std::optional<std::string> reason = call.served->why_closed(team, time)) {
        throw HttpError(Status::forbidden, *reason);
    }
}

/// Cancelling a run, or undoing that, changes which run counts for everyone who owns it.
void require_not_left_behind(const Call& call, const Team& team, const StoredSubmission& run) {
    const auto is_outside = [&](StudentNumber owner) {
        return std::ranges::count(team.members, owner, &Person::number) == 0;
    };
    if (run.group != team.group &&
        std::ranges::any_of(call.served->store.owners_of(run.id), is_outside)) {
        throw HttpError(Status::conflict, "This run is from another group, so only that group can "
                                          "cancel it or bring it back.");
    }
}

void require_within_daily_limit(const Call& call, const Team& team, Instant now) {
    constexpr std::chrono::days day(1);
    const std::size_t limit = call.served->assignment.submissions_a_day;
    const std::vector<Instant> times = team.arrivals_in_last_day(now);
    if (times.size() >= limit) {
        const auto wait =
            std::chrono::ceil<std::chrono::minutes>(times[times.size() - limit] + day - now);
        throw HttpError(Status::too_many_requests,
                        fmt::format("This was not saved, because you have reached the limit of {} "
                                    "in 24 hours. You can submit again in {} h {} min.",
                                    counted(limit, "submission"), wait.count() / 60,
                                    wait.count() % 60));
    }
}

Response post_submission(const Call& call) {
    ClassServer& server = call.server;
    const ServedAssignment& served = *call.served;
    StoredSubmission submission{.student = call.student, .received_at = current_time()};
    std::unique_lock lock(server.submitting);
    const Team team = call.team();
    require_open(call, team, submission.received_at);
    require_within_daily_limit(call, team, submission.received_at);
    const Upload upload = read_upload(call.request.form, served.students);
    submission.files_hash = hash_files(upload.files);
    submission.label = upload.label;
    submission.notes = upload.notes;
    submission.group = team.group;
    submission.id = served.store.add(submission, upload.files, team.members);
    lock.unlock();
    server.note(fmt::format("Received submission {} from student {}", submission.id, call.student));
    server.queue.play_if_needed(served, team, served.store.submission(submission.id).value(), true);
    call.recount();
    return json_response({{"id", submission.id}}, Status::created);
}

Response get_own_work(const Call& call) {
    ServedAssignment& served = *call.served;
    const StudentsWork work =
        work_of(call.student, std::make_shared<Team>(call.team()), served.assignment);
    Json json = work_json(call.server.queue, served, work);
    // A refused file may hold this student's extension, or change their score.
    const bool is_shown = json["is_released"] == true && served.adjustments.take_up().empty();
    json["final_feedback"] =
        is_shown ? served.feedback.text_for(work, FeedbackStage::released) : "";
    return json_response(json);
}

Response get_submission(const Call& call) {
    const StoredSubmission submission = submission_in_path(call);
    const Team team = call.team();
    call.server.queue.play_if_needed(*call.served, team, submission, true);
    Json json = submission_json(call.server.queue, *call.served, team, call.student, submission);
    if (json["status"] == "done") {
        json.update(Json::parse(call.served->store.details(submission.files_hash)));
    }
    return json_response(json);
}

Response get_submitted_files(const Call& call) {
    constexpr std::size_t most_bytes_shown = std::size_t{1} << 20;
    const StoredSubmission submission = submission_in_path(call);
    Json files = Json::array();
    std::size_t room = most_bytes_shown;
    for (const auto& [name, content] : call.server.store.files(submission.files_hash)) {
        const bool is_shown = content.size() <= room && content.find('\0') == std::string::npos;
        room -= is_shown ? content.size() : 0;
        files.push_back({{"name", printable(name.string())},
                         {"bytes", content.size()},
                         {"text", is_shown ? Json(content) : Json()}});
    }
    return json_response({{"files", files}});
}

Response post_cancel(const Call& call) {
    const StoredSubmission submission = submission_in_path(call);
    const Team team = call.team();
    require_open(call, team, current_time());
    require_not_left_behind(call, team, submission);
    if (!submission.summary.empty() && !submission.is_cancelled) {
        throw HttpError(Status::conflict,
                        "This run has a result already, so it can't be cancelled.");
    }
    call.served->store.set_cancelled(submission.id, true);
    call.server.queue.cancel(submission.id);
    call.server.note(
        fmt::format("Student {} cancelled submission {}", call.student, submission.id));
    call.recount();
    return get_submission(call);
}

Response put_choice(const Call& call) {
    const Team team = call.team();
    const std::optional<SubmissionId> id = submission_in_body(call, team);
    require_open(call, team, current_time());
    if (id && team.submission(*id)->is_cancelled) {
        require_not_left_behind(call, team, *team.submission(*id));
    }
    choose_submission(team, id, call.caller.name, call.served->assignment, call.served->store);
    call.recount();
    return get_own_work(call);
}

} // namespace

std::vector<Route> student_routes() {
    return {{"POST", "/api/submissions", Access::student, About::assignment, post_submission,
             max_upload_bytes},
            {"GET", "/api/submissions", Access::student, About::assignment, get_own_work},
            {"PUT", "/api/choice", Access::student, About::assignment, put_choice},
            {"POST", "/api/submissions/*/cancel", Access::student, About::submission, post_cancel},
            // The staff may read these two as well.
            {"GET", "/api/submissions/*", Access::signed_in, About::submission, get_submission},
            {"GET", "/api/submissions/*/files", Access::signed_in, About::submission,
             get_submitted_files}};
}

} // namespace bullpen::server
