#include "server/routes/site.hpp"

#include "server/routes/body_budget.hpp"
#include "server/routes/credentials.hpp"
#include "server/routes/subject.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace bullpen::server {
namespace {

const Headers safety_headers{
    {"Content-Security-Policy",
     "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
     "base-uri 'none'; form-action 'none'; frame-ancestors 'none'"},
    {"X-Content-Type-Options", "nosniff"},
    {"Referrer-Policy", "same-origin"},
    {"Cross-Origin-Opener-Policy", "same-origin"},
    {"Cross-Origin-Resource-Policy", "same-origin"},
    {"Cache-Control", "no-store"}};

/// If the path fits the pattern, returns the text that stands for its `*`, which has no slash.
std::optional<std::string> match_path(std::string_view pattern, std::string_view path) {
    const std::size_t star = pattern.find('*');
    if (star == std::string_view::npos) {
        return pattern == path ? std::optional("") : std::nullopt;
    }
    const std::size_t end = std::min(path.find('/', star), path.size());
    if (end <= star || !path.starts_with(pattern.substr(0, star)) ||
        path.substr(end) != pattern.substr(star + 1)) {
        return std::nullopt;
    }
    return std::string(path.substr(star, end - star));
}

std::pair<Route, std::string> find_route(const Request& request) {
    static const std::vector<Route> routes = all_routes();
    const std::string_view method =
        request.method == "HEAD" ? "GET" : std::string_view(request.method);
    bool has_other_method = false;
    for (const Route& route : routes) {
        if (const std::optional<std::string> parameter = match_path(route.path, request.path)) {
            if (route.method == method) {
                return {route, *parameter};
            }
            has_other_method = true;
        }
    }
    throw has_other_method
        ? HttpError(Status::method_not_allowed, "This address takes another method.")
        : HttpError(Status::not_found, "There is nothing at this address. Open your link again.");
}

Caller permitted_caller(const ClassServer& server, const Request& request, Access access) {
    if (access == Access::anyone) {
        return {};
    }
    refuse_other_sites(server.setup.address, request);
    if (access == Access::joiner) {
        if (!server.contest.admits(bearer_token(request))) {
            throw HttpError(Status::unauthorized, "This join link doesn't work. It may have been "
                                                  "replaced or closed, so ask the organiser.");
        }
        return {};
    }
    Caller caller = identify(server, request);
    if (access == Access::teacher && caller.role != Role::teacher) {
        throw HttpError(Status::forbidden, "Only the teacher's link can do this.");
    }
    if (access == Access::staff && !caller.is_staff()) {
        throw HttpError(Status::forbidden,
                        "Only the link of a teacher or an assistant can do this.");
    }
    if (access == Access::student && caller.is_staff()) {
        throw HttpError(Status::forbidden, "Only a student's link can do this.");
    }
    return caller;
}

Responder admit(ClassServer& server, BodyBudget& budget, const Request& request) {
    const auto [route, parameter] = find_route(request);
    const Caller caller = permitted_caller(server, request, route.access);
    if (request.body_bytes > route.max_body_bytes) {
        throw HttpError(Status::too_large,
                        fmt::format("This request is over the limit of {} KiB.{}",
                                    route.max_body_bytes >> 10,
                                    route.access == Access::student
                                        ? " Send only the files that your strategy needs."
                                        : ""));
    }
    // The responder holds the share until the request has been answered or abandoned.
    return [&server, route = route, caller, parameter = parameter,
            share = budget.reserve(caller.number, request.body_bytes)](const Request& whole) {
        Call call{server, whole, caller, parameter};
        find_subject(call, route.about);
        return route.respond(call);
    };
}

Response error_response(Status status, const std::string& message) {
    Response response = json_response({{"error", message}}, status);
    if (status == Status::unauthorized) {
        response.headers["WWW-Authenticate"] = "Bearer";
    }
    return response;
}

/// The cause of our own failure may name the teacher's files, so it goes only to the log.
Response explain_failure(const ClassServer& server) {
    try {
        throw;
    } catch (const HttpError& refusal) {
        return error_response(refusal.status(), refusal.what());
    } catch (const StorageFailure& failure) {
        server.warn(failure.what());
        return error_response(Status::insufficient_storage,
                              "This was not saved, because the server's disk is full or failing. "
                              "Keep your work, tell your teacher, and try again later.");
    } catch (const std::exception& failure) {
        server.warn(std::string("a request failed: ") + failure.what());
        return error_response(Status::server_error,
                              "The server failed. Tell your teacher, whose log has the cause.");
    }
}

} // namespace

/// The first route that fits is used, so the one for all the other downloads is in the last table.
std::vector<Route> all_routes() {
    std::vector<Route> routes;
    for (const auto& table : {page_routes(), session_routes(), student_routes(), class_routes(),
                              decision_routes(), people_routes(), grade_routes()}) {
        routes.insert(routes.end(), table.begin(), table.end());
    }
    return routes;
}

Site site_of(ClassServer& server) {
    return {.admit = [&server, budget = std::make_shared<BodyBudget>()](
                         const Request& request) { return admit(server, *budget, request); },
            .explain_failure = [&server] { return explain_failure(server); },
            .headers = safety_headers};
}

} // namespace bullpen::server
