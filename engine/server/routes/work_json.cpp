#include "server/routes/work_json.hpp"

#include "course/adjustments/final_score.hpp"
#include "support/text.hpp"

#include <fmt/chrono.h>
#include <nlohmann/json.hpp>

namespace bullpen::server {
namespace {

Json id_json(const StoredSubmission* submission) {
    return submission != nullptr ? Json(submission->id) : Json();
}

Json group_json(const Team& team) {
    Json members = Json::array();
    for (const StoredStudent& member : team.members) {
        members.push_back({{"number", member.number}, {"name", printable(member.name)}});
    }
    return {{"name", printable(team.group)}, {"alias", team.alias()}, {"members", members}};
}

} // namespace

Json time_json(std::optional<Instant> time) {
    return time ? Json(fmt::format("{:%Y-%m-%dT%H:%M:%SZ}",
                                   fmt::gmtime(std::chrono::system_clock::to_time_t(*time))))
                : Json();
}

Json submission_json(const SubmissionQueue& queue, const ServedAssignment& served, const Team& team,
                     StudentNumber member, const StoredSubmission& submission) {
    Json json{{"id", submission.id},
              {"received_at", time_json(submission.received_at)},
              {"label", submission.label},
              {"notes", submission.notes}};
    if (!team.group.empty()) {
        json["sent_by"] = submission.student;
    }
    const std::optional<RunState> queued = queue.state_of(submission.id);
    const RunState run = queued.value_or(RunState());
    double points = 0;
    if (submission.is_cancelled) {
        json["status"] = "cancelled";
    } else if (submission.assignment_hash == served.ranked.hash && !run.is_running) {
        // A job that is running may have stored its result, but not yet updated the leaderboard.
        json["status"] = "done";
        json.update(Json::parse(submission.summary));
        points = json["score"].is_null() ? 0 : json["score"].get<double>();
    } else {
        json.update({{"status", run.is_running ? "running" : "queued"},
                     {"is_outdated", !queued && !submission.summary.empty()},
                     {"is_delayed", run.is_delayed},
                     {"can_cancel", submission.summary.empty()},
                     {"students_ahead", run.students_ahead},
                     {"held_up_by", run.held_up_by ? Json(*run.held_up_by) : Json()},
                     {"progress", run.progress},
                     {"seconds", run.playing_for.count()}});
    }
    const course::FinalScore score = course::calculate_final_score(
        points, served.assignment.late_policy,
        {.handed_in = submission.received_at,
         .adjustment = {.deadline = team.extension(),
                        .days_late = team.member(member).adjustment.days_late}});
    json["days_late"] = score.days_late;
    json["late_penalty"] = score.late_penalty;
    return json;
}

Json work_json(const SubmissionQueue& queue, ServedAssignment& served, const StudentsWork& work) {
    const course::Assignment& assignment = served.assignment;
    const Team& team = *work.team;
    Json list = Json::array();
    for (const StoredSubmission& submission : team.submissions) {
        list.push_back(submission_json(queue, served, team, work.student.number, submission));
    }
    const auto today = std::ssize(team.arrivals_in_last_day(current_time()));
    const std::optional<std::string> closed = served.why_closed(team, current_time());
    return {{"submissions", list},
            {"counted", id_json(counted_submission(team, assignment))},
            {"chosen", id_json(team.submission(team.chosen().value_or(0)))},
            {"usual", id_json(usual_submission(team, assignment))},
            {"group", team.group.empty() ? Json() : group_json(team)},
            {"deadline", time_json(deadline_for(team, assignment.late_policy))},
            {"left_today", std::max<std::ptrdiff_t>(0, assignment.submissions_a_day - today)},
            {"is_released", served.is_released_to(team)},
            {"is_closed", closed.has_value()},
            {"why_closed", closed ? Json(*closed) : Json()}};
}

} // namespace bullpen::server
