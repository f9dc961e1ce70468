// The staff read one student's work, and decide about it.
#include "course/dates/written_date.hpp"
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
#include <cmath>

namespace bullpen::server {
namespace {

constexpr std::size_t longest_comment_bytes = 10'000;
constexpr std::size_t max_adjustment_bytes = std::size_t{64} << 10;

StudentsWork work_in_path(const Call& call) {
    return work_of(call.student, std::make_shared<Team>(call.team()), call.served->assignment);
}

Json history_of_student(const Call& call) {
    Json history = Json::array();
    for (const HistoryEntry& entry :
         call.server.store.history(call.served->store.number(), call.student)) {
        history.push_back({{"at", time_json(entry.made_at)},
                           {"by", printable(entry.author)},
                           {"text", printable_lines(entry.text)}});
    }
    return history;
}

Json correction_json(const Call& call, const StudentsWork& work) {
    Json names = Json::array();
    for (const auto& [name, content] : call.server.store.files(work.replacement->files_hash)) {
        names.push_back(printable(name.string()));
    }
    return {{"files", names}, {"counts", work.counted_replacement() != nullptr}};
}

Response get_student(const Call& call) {
    const StudentsWork work = work_in_path(call);
    const StoredStudent& student = work.student;
    const course::Adjustment& adjustment = student.adjustment;
    Json json{{"number", student.number},
              {"name", printable(student.name)},
              {"id", printable(student.roster_id)},
              {"section", printable(student.section)},
              {"alias", work.team->alias()},
              {"is_enrolled", student.is_enrolled},
              {"has_joined", student.has_joined},
              {"is_contest", call.served->assignment.is_contest()},
              {"extension", time_json(student.extension)},
              {"adjustment",
               {{"score", adjustment.score ? Json(*adjustment.score) : Json()},
                {"add", adjustment.add},
                {"days_late", adjustment.days_late ? Json(*adjustment.days_late) : Json()},
                {"comment", adjustment.comment}}},
              {"correction", work.replacement ? correction_json(call, work) : Json()},
              {"history", history_of_student(call)},
              {"final_feedback", call.served->feedback.text_for(work, FeedbackStage::graded)}};
    if (call.caller.role == Role::teacher) {
        json["link"] = call.server.links.link_with(student.token);
    }
    json.update(work_json(call.server.queue, *call.served, work));
    return json_response(json);
}

/// The history has the details. The log shows only that something was decided.
Response after_decision(const Call& call) {
    call.server.note(fmt::format("Person {} sent {} {} for {}", call.caller.number,
                                 call.request.method, call.request.path, call.served->name));
    call.recount();
    return get_student(call);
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
    const Json text = call.body_object().value("deadline", Json(0));
    if (!text.is_null() && !text.is_string()) {
        throw HttpError(Status::bad_request,
                        R"(Send {"deadline": "2027-03-05T18:00:00+01:00"}, or )"
                        R"({"deadline": null} to remove the extension.)");
    }
    const std::optional<Instant> extension =
        text.is_null() ? std::nullopt
                       : std::optional(read_extension(text, call.served->assignment.late_policy));
    call.served->adjustments.set_extension(call.student, extension, call.caller.name);
    return after_decision(call);
}

std::optional<double> number_between(const std::string& field, const Json& value, double lowest,
                                     double highest) {
    if (!value.is_null() && (!value.is_number() || value < lowest || value > highest)) {
        throw HttpError(
            Status::unprocessable,
            fmt::format("\"{}\" must be a number from {} to {}, or null.", field, lowest, highest));
    }
    return value.is_null() ? std::nullopt : std::optional(course::in_hundredths(value));
}

std::string comment_in(const Json& value) {
    std::string comment = value.is_string() ? value.get<std::string>() : "";
    if ((!value.is_null() && !value.is_string()) || comment.size() > longest_comment_bytes) {
        throw HttpError(
            Status::unprocessable,
            fmt::format("A comment must be text of at most {} bytes.", longest_comment_bytes));
    }
    std::erase(comment, '\r');
    return comment;
}

void set_field(course::Adjustment& adjustment, const std::string& field, const Json& value) {
    constexpr double most_points = 1'000'000;
    constexpr double most_days = 9999;
    if (field == "score") {
        adjustment.score = number_between(field, value, 0, most_points);
    } else if (field == "add") {
        adjustment.add = number_between(field, value, -most_points, most_points).value_or(0);
    } else if (field == "comment") {
        adjustment.comment = comment_in(value);
    } else if (field == "days_late") {
        const std::optional<double> days = number_between(field, value, 0, most_days);
        adjustment.days_late = days ? std::optional(int(std::ceil(*days))) : std::nullopt;
    } else if (field != "group" || !value.is_boolean()) {
        throw HttpError(Status::bad_request,
                        R"(Send any of "score", "add", "comment" and "days_late". )"
                        R"(To adjust every member, also send "group": true.)");
    }
}

Response put_adjustment(const Call& call) {
    const ServedAssignment& served = *call.served;
    const Json body = call.body_object();
    if (served.assignment.is_contest()) {
        throw HttpError(Status::conflict, "A contest has no scores to adjust.");
    }
    const Team team = call.team();
    const bool is_for_group = body.value("group", Json()) == true;
    call.server.store.transaction([&] {
        for (const StoredStudent& member :
             is_for_group ? team.members : std::vector{team.member(call.student)}) {
            if (!call.caller.looks_after(member)) {
                throw HttpError(Status::forbidden,
                                "A member of this group is in another section, so "
                                "you can't adjust the whole group.");
            }
            decide(member.number, call.caller.name, served.assignment, served.store,
                   [&](StoredStudent& stored) {
                       for (const auto& field : body.items()) {
                           set_field(stored.adjustment, field.key(), field.value());
                       }
                   });
        }
    });
    return after_decision(call);
}

Response put_staff_choice(const Call& call) {
    const Team team = call.team();
    const std::optional<SubmissionId> id = submission_in_body(call, team);
    if (id && is_too_late(team.submission(*id)->received_at, team, call.served->assignment)) {
        throw HttpError(Status::conflict,
                        "In a contest a late run can't count. Extend the deadline first.");
    }
    choose_submission(team, id, call.caller.name, call.served->assignment, call.served->store);
    return after_decision(call);
}

Response post_correction(const Call& call) {
    {
        const std::scoped_lock lock(call.server.submitting);
        const Upload upload = read_upload(call.request.form, call.served->students);
        const StudentsWork work = work_in_path(call);
        const Replacement replacement{.files_hash = hash_files(upload.files),
                                      .replaced_hash = work.own_files_hash(),
                                      .notes = upload.notes};
        call.server.store.add_files(replacement.files_hash, upload.files);
        set_replacement(*work.team, replacement, call.caller.name, call.served->store);
    }
    return after_decision(call);
}

Response delete_correction(const Call& call) {
    set_replacement(call.team(), std::nullopt, call.caller.name, call.served->store);
    return after_decision(call);
}

} // namespace

std::vector<Route> decision_routes() {
    return {
        {"GET", "/api/students/*", Access::staff, About::student, get_student},
        {"PUT", "/api/students/*/extension", Access::staff, About::student, put_extension},
        {"PUT", "/api/students/*/adjustment", Access::staff, About::student, put_adjustment,
         max_adjustment_bytes},
        {"PUT", "/api/students/*/choice", Access::staff, About::student, put_staff_choice},
        {"POST", "/api/students/*/correction", Access::staff, About::student, post_correction,
         max_upload_bytes},
        {"DELETE", "/api/students/*/correction", Access::staff, About::student, delete_correction}};
}

} // namespace bullpen::server
