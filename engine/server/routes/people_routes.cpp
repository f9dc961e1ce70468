// Who is in the class: the roster, the links, and the players of an open contest.
#include "server/routes/body_budget.hpp"
#include "server/routes/route.hpp"
#include "support/errors.hpp"
#include "support/text.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace bullpen::server {
namespace {

Person person_in_path(const Call& call) {
    const std::optional<Person> person = call.server.store.person(call.number_in_path());
    if (!person) {
        throw HttpError(Status::not_found, "There is nobody with this number.");
    }
    return *person;
}

Json person_json(const Call& call, const Person& person) {
    return {{"number", person.number},
            {"name", printable(person.name)},
            {"role", course::role_names.at(std::size_t(person.role))},
            {"section", printable(person.section)},
            {"link", call.server.links.link_with(person.token)}};
}

Response post_link(const Call& call) {
    const StudentNumber number = person_in_path(call).number;
    call.server.links.replace(number, call.caller.name);
    call.server.note(fmt::format("Replaced the link of person {}", number));
    return json_response(person_json(call, person_in_path(call)));
}

Response get_links(const Call& call) {
    // Without a byte order mark, Excel and Word misread every name that isn't ASCII.
    const char* mark = call.request.argument("for") == "excel" ? "\xef\xbb\xbf" : "";
    return download_response("links.csv",
                             mark + read_file(call.server.setup.folder.links(), SIZE_MAX));
}

Response get_roster(const Call& call) {
    Json json{
        {"students", 0}, {"staff", Json::array()}, {"proposal", nullptr}, {"refusal", nullptr}};
    int students = 0;
    for (const Person& person : call.server.store.people()) {
        if (person.is_enrolled && person.role != Role::student) {
            json["staff"].push_back(person_json(call, person));
        } else if (person.is_enrolled) {
            ++students;
        }
    }
    json["students"] = students;
    try {
        if (const std::optional<RosterPlan> plan = call.server.proposed_roster()) {
            json["proposal"] = {{"id", plan->id()},
                                {"grants", plan->grants},
                                {"changes", plan->changes},
                                {"warnings", plan->warnings}};
        }
    } catch (const UsageError& refusal) {
        json["refusal"] = refusal.what();
    }
    return json_response(json);
}

Response post_roster(const Call& call) {
    if (call.request.form.size() != 1) {
        throw HttpError(Status::bad_request,
                        "Send a multipart form with one file, as in: curl -F file=@roster.csv");
    }
    const TemporaryFolder scratch(call.server.setup.folder.scratch());
    const fs::path file = scratch.path() / "roster.csv";
    write_atomically(file, call.request.form.front().content);
    try {
        call.server.propose_roster(read_roster_file(file));
    } catch (const UsageError& refusal) {
        throw HttpError(
            Status::unprocessable,
            fmt::format("The class stays as it was, because this file can't be used: {}.",
                        about_roster(refusal.what())));
    }
    return get_roster(call);
}

Response put_roster(const Call& call) {
    const Json id = call.body_object().value("id", Json());
    if (!id.is_string()) {
        throw HttpError(Status::bad_request, R"(Send the "id" of the proposal that you confirm.)");
    }
    try {
        if (call.server.confirm_roster(id, call.caller.name)) {
            return get_roster(call);
        }
    } catch (const UsageError& refusal) {
        throw HttpError(Status::conflict, refusal.what());
    }
    throw HttpError(Status::conflict, "The roster or the class has changed since you saw these "
                                      "changes. Read them again, and then confirm.");
}

Response delete_roster(const Call& call) {
    call.server.discard_proposed_roster();
    return get_roster(call);
}

std::string name_in_body(const Call& call) {
    const Json name = call.body_object().value("name", Json());
    if (!name.is_string()) {
        throw HttpError(Status::bad_request, R"(Send {"name": "A name"}.)");
    }
    return name;
}

Response get_join(const Call& call) {
    const std::shared_ptr<const ServedCourse> served = call.server.served();
    const bool has_title = served->title || served->assignments.front()->is_open();
    return json_response({{"title", has_title ? Json(printable(served->shown_title())) : Json()}});
}

Response post_join(const Call& call) {
    const Person player = call.server.contest.join(name_in_body(call));
    call.server.note(fmt::format("Player {} has joined", player.number));
    return json_response({{"number", player.number},
                          {"name", player.name},
                          {"token", player.token},
                          {"link", call.server.links.link_with(player.token)}},
                         Status::created);
}

Response get_joining(const Call& call) {
    const OpenContest& contest = call.server.contest;
    const std::string link = contest.link();
    return json_response({{"places", contest.places()},
                          {"players", contest.players()},
                          {"link", link.empty() ? Json() : Json(link)}});
}

Response post_joining(const Call& call) {
    call.server.contest.set_open(true, call.caller.name);
    return get_joining(call);
}

Response delete_joining(const Call& call) {
    call.server.contest.set_open(false, call.caller.name);
    return get_joining(call);
}

Response put_player(const Call& call) {
    call.server.contest.rename(person_in_path(call).number, name_in_body(call), call.caller.name);
    call.server.take_up_people();
    return json_response(person_json(call, person_in_path(call)));
}

Response delete_player(const Call& call) {
    call.server.contest.remove(person_in_path(call).number, call.caller.name);
    call.server.take_up_people();
    return get_joining(call);
}

} // namespace

std::vector<Route> people_routes() {
    return {{"POST", "/api/students/*/link", Access::teacher, About::course, post_link},
            {"GET", "/api/downloads/links.csv", Access::teacher, About::course, get_links},
            {"GET", "/api/roster", Access::teacher, About::course, get_roster},
            {"POST", "/api/roster", Access::teacher, About::course, post_roster, max_upload_bytes},
            {"PUT", "/api/roster", Access::teacher, About::course, put_roster},
            {"DELETE", "/api/roster", Access::teacher, About::course, delete_roster},
            {"GET", "/api/join", Access::joiner, About::course, get_join},
            {"POST", "/api/join", Access::joiner, About::course, post_join},
            {"GET", "/api/joining", Access::teacher, About::course, get_joining},
            {"POST", "/api/joining", Access::teacher, About::course, post_joining},
            {"DELETE", "/api/joining", Access::teacher, About::course, delete_joining},
            {"PUT", "/api/players/*", Access::teacher, About::course, put_player},
            {"DELETE", "/api/players/*", Access::teacher, About::course, delete_player}};
}

} // namespace bullpen::server
