#include "server/routes/subject.hpp"

#include <nlohmann/json.hpp>

#include <algorithm>

namespace bullpen::server {
namespace {

[[noreturn]] void refuse_submission() {
    throw HttpError(Status::not_found, "You have no submission with this id.");
}

/// A submission's id is enough to tell its assignment.
std::shared_ptr<ServedAssignment> assignment_of(const Call& call, About about) {
    const std::shared_ptr<const ServedCourse> served = call.server.served();
    const std::string name = call.request.argument("assignment");
    const bool is_by_id = name.empty() && about == About::submission;
    if (name.empty() && !is_by_id && served->assignments.size() > 1) {
        throw HttpError(Status::bad_request, "This is a course, so add ?assignment=NAME to the "
                                             "address. GET /api/course gives the names.");
    }
    for (const std::shared_ptr<ServedAssignment>& each : served->assignments) {
        if (may_see(call.caller, *each) &&
            (is_by_id ? each->store.submission(call.number_in_path()).has_value()
                      : name.empty() || name == each->name)) {
            return each;
        }
    }
    if (is_by_id) {
        refuse_submission();
    }
    throw HttpError(Status::not_found, "There is no such assignment, or it hasn't opened yet.");
}

StudentNumber student_in_path(const Call& call) {
    const std::optional<StoredStudent> student = call.served->store.student(call.number_in_path());
    if (!student || !call.caller.looks_after(*student)) {
        throw HttpError(Status::not_found, "You have no student with this number.");
    }
    return student->number;
}

/// A student through whom the caller may see the submission.
StudentNumber holder_of_submission(const Call& call) {
    const ServedAssignment& served = *call.served;
    const SubmissionId id = call.number_in_path();
    for (const StudentNumber owner :
         call.caller.is_staff() ? served.store.owners_of(id) : std::vector{call.caller.number}) {
        const std::optional<Team> team = read_team(owner, served.store, served.assignment);
        if (!team || team->submission(id) == nullptr) {
            continue;
        }
        for (const StoredStudent& member : team->members) {
            if (member.number == call.caller.number || call.caller.looks_after(member)) {
                return member.number;
            }
        }
    }
    refuse_submission();
}

} // namespace

bool may_see(const Caller& caller, const ServedAssignment& assignment) {
    return caller.is_staff() || assignment.is_open();
}

void find_subject(Call& call, About about) {
    if (about == About::course) {
        return;
    }
    call.served = assignment_of(call, about);
    call.served->adjustments.take_up();
    call.student = about == About::student      ? student_in_path(call)
                   : about == About::submission ? holder_of_submission(call)
                                                : call.caller.number;
}

std::optional<SubmissionId> submission_in_body(const Call& call, const Team& team) {
    const Json id = call.body_object().value("id", Json(""));
    if (id.is_null()) {
        return std::nullopt;
    }
    if (!id.is_number_integer()) {
        throw HttpError(Status::bad_request,
                        R"(Send {"id": NUMBER}, or {"id": null} to let the usual run count.)");
    }
    if (team.submission(id) == nullptr) {
        refuse_submission();
    }
    return id.get<SubmissionId>();
}

} // namespace bullpen::server
