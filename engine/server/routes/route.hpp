// What a route is. Each file beside this one has a table of them.
#pragma once

#include "server/class_server.hpp"
#include "server/http/message.hpp"

namespace bullpen::server {

/// Who may use a route. The site checks this before it reads the body of a request.
enum class Access : std::uint8_t {
    anyone,
    joiner, ///< has the join link, which opens nothing else
    signed_in,
    student,
    staff,
    teacher,
};

/// What a route is about. The site finds that for it, and answers 404 if the caller may not see it.
enum class About : std::uint8_t {
    course,
    assignment, ///< the one that the query names
    student,    ///< the one in the path, in that assignment
    submission, ///< the one in the path
};

struct Call {
    ClassServer& server;
    const Request& request;
    Caller caller;         ///< It has no meaning unless they have signed in.
    std::string parameter; ///< the part of the path that stands for the route's `*`

    std::shared_ptr<ServedAssignment> served{}; ///< null if the route is about the course
    /// The student whom the route is about, or who owns its submission. If the route is about an
    /// assignment, it is the caller.
    StudentNumber student = 0;

    Team team() const { return served->team_of(student); }
    void recount() const { server.recount(served->store.number(), student); }

    /// These two throw HttpError if the request is wrong.
    std::int64_t number_in_path() const;
    Json body_object() const;
};

struct Route {
    std::string_view method;
    std::string_view path;
    Access access;
    About about;
    Response (*respond)(const Call&);
    std::size_t max_body_bytes = 1024;
};

std::vector<Route> page_routes();
std::vector<Route> session_routes();
std::vector<Route> student_routes();
std::vector<Route> class_routes();
std::vector<Route> decision_routes();
std::vector<Route> grade_routes();
std::vector<Route> people_routes();

Response json_response(const Json& json, Status status = Status::ok);
/// The browser saves it under this name, which must be plain ASCII, and never shows it as a page.
Response download_response(const std::string& name, std::string content);

} // namespace bullpen::server
