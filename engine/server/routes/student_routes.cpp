// Handing in work, and reading its feedback.
#include "server/classroom/counted_submission.hpp"
#include "server/classroom/upload.hpp"
#include "server/routes/body_budget.hpp"
#include "server/routes/route.hpp"
#include "server/routes/work_json.hpp"
#include "support/hash.hpp"
#include "support/text.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace bullpen::server {
namespace {

/// Another student's submission gets the same answer as one that doesn't exist.
StoredSubmission visible_submission(const Call& call, SubmissionId id) {
    const std::optional<StoredSubmission> submission = call.server.store.submission(id);
    if (!submission || (call.caller != the_teacher && call.caller != submission->student)) {
        throw HttpError(Status::not_found, "You have no submission with this id.");
    }
    return *submission;
}

void require_open(const Call& call, Instant time) {
    const StoredStudent student = call.server.store.student(call.caller).value();
    if (const std::optional<std::string> reason = why_closed(call.server, student, time)) {
        throw HttpError(Status::forbidden, *reason);
    }
}

void require_within_daily_limit(const Call& call, Instant now) {
    constexpr std::chrono::days day(1);
    const std::size_t limit = call.server.setup.assignment.submissions_a_day;
    const std::vector<Instant> times = call.server.store.arrivals_after(call.caller, now - day);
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
    StoredSubmission submission{.student = call.caller, .received_at = current_time()};
    require_open(call, submission.received_at);
    {
        const std::scoped_lock lock(server.submitting);
        require_within_daily_limit(call, submission.received_at);
        const Upload upload = read_upload(call.request.form, server.students_assignment);
        submission.files_hash = hash_files(upload.files);
        submission.label = upload.label;
        submission.notes = upload.notes;
        submission.id = server.store.add(submission, upload.files);
    }
    server.note(fmt::format("Received submission {} from student {}", submission.id, call.caller));
    server.play_if_needed(server.store.submission(submission.id).value());
    server.recount(call.caller);
    return json_response({{"id", submission.id}}, Status::created);
}

Response get_own_work(const Call& call) {
    const StoredStudent student = call.server.store.student(call.caller).value();
    Json json = work_json(call.server, student);
    // A refused file may hold this student's extension, or change their score.
    const bool is_shown = json["is_released"] == true && call.server.adjustments.take_up().empty();
    json["final_feedback"] =
        is_shown ? call.server.feedback.text_for(student, FeedbackStage::released) : "";
    return json_response(json);
}

Response get_submission(const Call& call) {
    ClassServer& server = call.server;
    const StoredSubmission submission = visible_submission(call, call.number_in_path());
    server.play_if_needed(submission);
    Json json =
        submission_json(server, server.store.student(submission.student).value(), submission);
    if (json["status"] == "done") {
        json.update(Json::parse(server.store.result(submission.files_hash).value().details));
    }
    return json_response(json);
}

Response get_submitted_files(const Call& call) {
    constexpr std::size_t most_bytes_shown = std::size_t{1} << 20;
    const StoredSubmission submission = visible_submission(call, call.number_in_path());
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

Response put_choice(const Call& call) {
    const Json id = call.body_object().value("id", Json(""));
    if (!id.is_null() && !id.is_number_integer()) {
        throw HttpError(Status::bad_request,
                        R"(Send {"id": NUMBER}, or {"id": null} to let your latest work count.)");
    }
    require_open(call, current_time());
    const std::optional<SubmissionId> chosen =
        id.is_null() ? std::nullopt : std::optional(visible_submission(call, id).id);
    call.server.store.change(call.caller, [&](StoredStudent& student) { student.chosen = chosen; });
    call.server.recount(call.caller);
    return get_own_work(call);
}

} // namespace

std::vector<Route> student_routes() {
    return {{"POST", "/api/submissions", Access::student, post_submission, max_upload_bytes},
            {"GET", "/api/submissions", Access::student, get_own_work},
            {"PUT", "/api/choice", Access::student, put_choice},
            // The teacher may read these two as well.
            {"GET", "/api/submissions/*", Access::signed_in, get_submission},
            {"GET", "/api/submissions/*/files", Access::signed_in, get_submitted_files}};
}

} // namespace bullpen::server
