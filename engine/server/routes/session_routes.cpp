// Signing in and out, and what everyone who is signed in may see.
#include "course/rubric/figures.hpp"
#include "game/json.hpp"
#include "server/routes/credentials.hpp"
#include "server/routes/route.hpp"
#include "server/routes/subject.hpp"
#include "server/routes/work_json.hpp"
#include "support/hash.hpp"
#include "support/text.hpp"

#include <nlohmann/json.hpp>

namespace bullpen::server {
namespace {

Response get_session(const Call& call) {
    const Caller& caller = call.caller;
    return json_response(
        {{"role", course::role_names.at(std::size_t(caller.role))},
         {"number", caller.number},
         {"draft_name", call.server.store.draft_name(caller.number)},
         {"alias",
          caller.is_staff() ? Json() : Json(call.server.store.person(caller.number).value().alias)},
         {"name", caller.is_staff() ? Json(caller.name) : Json()}});
}

Response post_session(const Call& call) {
    Response response = get_session(call);
    if (const std::string token = bearer_token(call.request); !token.empty()) {
        response.headers["Set-Cookie"] =
            cookie_header(call.server.setup.address, cookie_for(token));
    }
    return response;
}

Response delete_session(const Call& call) {
    return {.body = "{}",
            .headers = {{"Set-Cookie", cookie_header(call.server.setup.address, "")}}};
}

/// It changes when the handout's page would. It depends on nothing that students may not know.
std::string handout_version(const StudentsAssignment& students) {
    return hex(hash_fields({students.hash, students.handout}));
}

Response get_course(const Call& call) {
    const std::shared_ptr<const ServedCourse> served = call.server.served();
    Json assignments = Json::array();
    for (const std::shared_ptr<ServedAssignment>& each : served->assignments) {
        if (may_see(call.caller, *each)) {
            assignments.push_back({{"name", each->name},
                                   {"title", printable(each->assignment.title())},
                                   {"opens", time_json(each->assignment.opens)},
                                   {"is_open", each->is_open()},
                                   {"deadline", time_json(each->assignment.late_policy.deadline)},
                                   {"version", handout_version(each->students)}});
        }
    }
    return json_response({{"title", served->title ? Json(printable(*served->title)) : Json()},
                          {"assignments", assignments}});
}

Json trials_of(const course::Assignment& assignment) {
    Json trials = Json::array();
    for (const config::Settings& trial : assignment.trials) {
        trials.push_back(course::describe_trial(assignment, trial));
    }
    return trials;
}

/// Returns null if the assignment takes no console programs.
Json console_of(const config::Config& config) {
    const players::ConsoleKeys& keys = config.programs.console;
    return config.programs.choice.admits_programs
               ? Json{{"input", keys.input},
                      {"reply", keys.reply_in(config.settings.rules)},
                      {"guess", keys.guess},
                      {"driver", config.submission_rules.driver.string()}}
               : Json();
}

Json criteria_of(const course::Assignment& assignment) {
    Json criteria = Json::array();
    for (const course::Criterion& criterion : assignment.rubric) {
        if (criterion.metric == course::Metric::rank) {
            continue;
        }
        const auto figure = [&](double value) { return exact_figure(criterion.metric, value); };
        criteria.push_back(
            {{"name", printable(criterion.name)},
             {"metric", course::metric_names.at(std::size_t(criterion.metric))},
             {"game_score", criterion.game_score ? Json(criterion.game_score->formula) : Json()},
             {"full", figure(criterion.full)},
             {"zero", criterion.zero ? Json(figure(*criterion.zero)) : Json()},
             {"max_score", criterion.points},
             {"require_solved", criterion.require_solved},
             {"trial", criterion.trial}});
    }
    return criteria;
}

/// Each list stands once, under its fingerprint. Only Play by hand needs a list of guesses.
Json word_lists_of(const StudentsAssignment& students) {
    Json lists = Json::object();
    for (const config::Settings& trial : students.assignment.trials) {
        if (trial.rules.has_words()) {
            lists[trial.rules.list()->secrets_fingerprint()] = trial.rules.list()->secrets_text();
        }
    }
    if (const GameRules& rules = students.assignment.config.settings.rules; rules.has_words()) {
        lists[rules.list()->guesses_fingerprint()] = rules.list()->guesses_text();
    }
    return lists;
}

Response get_assignment(const Call& call) {
    const StudentsAssignment& students = call.served->students;
    const course::Assignment& assignment = students.assignment;
    Json languages = Json::array();
    for (const auto& [language, starter] : students.languages) {
        languages.push_back({{"name", language.name},
                             {"title", language.title},
                             {"extension", language.extensions.front()},
                             {"starter", starter}});
    }
    Json files = Json::array({{{"name", students_config_name}, {"text", students.config_text}}});
    for (const auto& [name, content] : assignment.config.submission_rules.provided) {
        files.push_back({{"name", name.string()}, {"text", content}});
    }
    const auto& packages = assignment.config.submission_rules.packages;
    const sandbox::Limits& limits = assignment.config.settings.limits;
    return json_response(
        {{"name", call.served->name},
         {"draft_name", call.server.store.draft_name(-call.served->store.number())},
         {"title", printable(assignment.title())},
         {"version", handout_version(students)},
         {"handout", students.handout},
         {"handout_html", students.handout_html},
         {"rules", rules_for_page(assignment.config.settings.rules)},
         {"word_lists", word_lists_of(students)},
         {"trials", trials_of(assignment)},
         {"console", console_of(assignment.config)},
         {"criteria", criteria_of(assignment)},
         {"limits",
          {{"guesses", limits.guesses},
           {"move_seconds", limits.move_seconds},
           {"match_seconds", limits.match_seconds},
           {"memory_mib", limits.memory_mib}}},
         {"late_penalty", assignment.late_policy.penalty},
         {"submissions_a_day", assignment.submissions_a_day},
         {"languages", languages},
         {"packages", packages ? Json(*packages) : Json()},
         {"files", files}});
}

/// The text is shared by the whole class, so the other fields are put in front of it.
Response leaderboard_response(const Json& fields, const std::string& text) {
    std::string body = json_line(fields);
    body.back() = ',';
    return {.body = body.append(text, 1)};
}

Response get_leaderboard(const Call& call) {
    Json alias;
    if (const auto student = call.served->store.student(call.student)) {
        const bool is_in_group = call.served->assignment.has_groups && !student->group.empty();
        alias = is_in_group ? student->group_alias : student->alias;
    }
    return leaderboard_response({{"you", alias}}, call.served->leaderboard.text());
}

Response get_public_leaderboard(const Call& call) {
    const std::shared_ptr<const ServedCourse> served = call.server.served();
    const std::string name = call.request.argument("assignment");
    for (const std::shared_ptr<ServedAssignment>& each : served->assignments) {
        if ((name.empty() ? served->assignments.size() == 1 : each->name == name) &&
            each->is_open() && each->leaderboard.is_public()) {
            return leaderboard_response({{"you", nullptr},
                                         {"title", printable(each->assignment.title())},
                                         {"trials", trials_of(each->students.assignment)}},
                                        each->leaderboard.public_text());
        }
    }
    throw HttpError(Status::not_found, "No leaderboard is published at this address.");
}

} // namespace

std::vector<Route> session_routes() {
    return {
        {"GET", "/api/session", Access::signed_in, About::course, get_session},
        {"POST", "/api/session", Access::signed_in, About::course, post_session},
        {"DELETE", "/api/session", Access::signed_in, About::course, delete_session},
        {"GET", "/api/course", Access::signed_in, About::course, get_course},
        {"GET", "/api/assignment", Access::signed_in, About::assignment, get_assignment},
        {"GET", "/api/leaderboard", Access::signed_in, About::assignment, get_leaderboard},
        {"GET", "/api/public/leaderboard", Access::anyone, About::course, get_public_leaderboard}};
}

} // namespace bullpen::server
