#include "server/routes/work_json.hpp"

#include "course/adjustments/final_score.hpp"
#include "server/classroom/counted_submission.hpp"

#include <fmt/chrono.h>
#include <nlohmann/json.hpp>

namespace bullpen::server {

Json time_json(std::optional<Instant> time) {
    return time ? Json(fmt::format("{:%Y-%m-%dT%H:%M:%SZ}",
                                   fmt::gmtime(std::chrono::system_clock::to_time_t(*time))))
                : Json();
}

Json submission_json(ClassServer& server, const StoredStudent& student,
                     const StoredSubmission& submission) {
    Json json{{"id", submission.id},
              {"received_at", time_json(submission.received_at)},
              {"label", submission.label},
              {"notes", submission.notes}};
    const std::optional<JobState> job = server.queue.state_of({student.number, submission.id});
    const bool is_running = job && job->is_running;
    double points = 0;
    // A job that is running may have stored its result, but not yet updated the leaderboard.
    if (submission.assignment_hash == server.ranked_assignment.hash && !is_running) {
        json["status"] = "done";
        json.update(Json::parse(submission.summary));
        points = json["score"].is_null() ? 0 : json["score"].get<double>();
    } else {
        json["status"] = is_running ? "running" : "queued";
        json["is_outdated"] = !job && !submission.summary.empty();
        json["is_delayed"] = job && !job->failure.empty();
        json["students_ahead"] =
            job && !is_running ? server.queue.owners_before(student.number) : 0;
    }
    const course::FinalScore score = course::calculate_final_score(
        points, server.setup.assignment.late_policy,
        {.handed_in = submission.received_at,
         .adjustment = {.deadline = student.extension, .days_late = student.imported.days_late}});
    json["days_late"] = score.days_late;
    json["late_penalty"] = score.late_penalty;
    return json;
}

Json work_json(ClassServer& server, const StoredStudent& student) {
    const course::Assignment& assignment = server.setup.assignment;
    const std::vector<StoredSubmission> submissions = server.store.submissions_of(student.number);
    const StoredSubmission* counted = counted_submission(student, submissions, assignment);
    Json list = Json::array();
    for (const StoredSubmission& submission : submissions) {
        list.push_back(submission_json(server, student, submission));
    }
    const auto today = std::ssize(
        server.store.arrivals_after(student.number, current_time() - std::chrono::days(1)));
    const std::optional<std::string> closed = why_closed(server, student, current_time());
    return {{"submissions", list},
            {"counted", counted != nullptr ? Json(counted->id) : Json()},
            {"chosen", student.chosen ? Json(*student.chosen) : Json()},
            {"deadline", time_json(deadline_for(student, assignment.late_policy))},
            {"left_today", std::max<std::ptrdiff_t>(0, assignment.submissions_a_day - today)},
            {"is_released", is_released_to(server, student)},
            {"is_closed", closed.has_value()},
            {"why_closed", closed ? Json(*closed) : Json()}};
}

bool is_released_to(ClassServer& server, const StoredStudent& student) {
    return server.feedback.is_released() && student.extension < current_time();
}

std::optional<std::string> why_closed(ClassServer& server, const StoredStudent& student,
                                      Instant time) {
    if (is_too_late(time, student, server.setup.assignment)) {
        return "The deadline has passed, so the contest is closed and your entry can't change any "
               "more.";
    }
    if (!is_released_to(server, student)) {
        return std::nullopt;
    }
    return server.is_closed_before_deadline()
               ? "The deadline is still to come, but your teacher has released the grades, so your "
                 "work can't change. Ask your teacher to reopen the class."
               : "Your teacher has released the grades, so your work can't change any more. If you "
                 "need more time, ask for an extension.";
}

} // namespace bullpen::server
