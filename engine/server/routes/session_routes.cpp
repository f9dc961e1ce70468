// Signing in and out, and what everyone who is signed in may see.
#include "course/rubric/figures.hpp"
#include "game/json.hpp"
#include "server/routes/credentials.hpp"
#include "server/routes/route.hpp"
#include "support/text.hpp"

#include <nlohmann/json.hpp>

namespace bullpen::server {
namespace {

Json alias_of_caller(const Call& call) {
    return call.caller == the_teacher ? Json()
                                      : Json(call.server.store.student(call.caller).value().alias);
}

Response get_session(const Call& call) {
    return json_response({{"role", call.caller == the_teacher ? "teacher" : "student"},
                          {"number", call.caller},
                          {"alias", alias_of_caller(call)}});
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
    const StudentsAssignment& students = call.server.students_assignment;
    const course::Assignment& assignment = students.assignment;
    Json trials = Json::array();
    for (const config::Settings& trial : assignment.trials) {
        trials.push_back(course::describe_trial(assignment, trial));
    }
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
    return json_response({{"title", printable(assignment.title())},
                          {"handout", students.handout},
                          {"handout_html", students.handout_html},
                          {"rules", rules_for_page(assignment.config.settings.rules)},
                          {"word_lists", word_lists_of(students)},
                          {"trials", trials},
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

Response get_leaderboard(const Call& call) {
    // The text is shared by the whole class, so the caller's own field is put in front of it.
    return {.body = R"({"you":)" + json_line(alias_of_caller(call)) + ',' +
                    call.server.leaderboard.text().substr(1)};
}

} // namespace

std::vector<Route> session_routes() {
    return {{"GET", "/api/session", Access::signed_in, get_session},
            {"POST", "/api/session", Access::signed_in, post_session},
            {"DELETE", "/api/session", Access::signed_in, delete_session},
            {"GET", "/api/assignment", Access::signed_in, get_assignment},
            {"GET", "/api/leaderboard", Access::signed_in, get_leaderboard}};
}

} // namespace bullpen::server
